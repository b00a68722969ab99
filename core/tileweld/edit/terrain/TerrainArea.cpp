#include "tileweld/edit/terrain/TerrainArea.h"

#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/WeightedChoice.h"
#include <span>

namespace tileweld {
namespace {

/// The tiles that show nothing but the terrain.
WeightedChoice<Gid> plainTilesOf(const TerrainInk& ink)
{
    WangId labels{};
    for (std::size_t place = 0; place < labels.size(); ++place) {
        labels[place] = static_cast<std::uint8_t>(ink.rules->usesPlace(place) ? ink.color : 0);
    }
    WeightedChoice<Gid> tiles;
    if (const auto found = ink.rules->patterns().find(labels); found != ink.rules->patterns().end()) {
        for (const TerrainRules::Choice& choice : found->second) {
            tiles.add(choice.gid, choice.weight);
        }
    }
    return tiles;
}

/// Those whose tiles have to be worked out: the region's border or, without plain tiles to lay inside, all.
std::vector<Cell> cellsToSettle(const CellRegion& region, const Grid& grid, bool hasPlainTiles)
{
    if (hasPlainTiles && !isStaggered(grid)) {
        return region.rim();
    }
    const std::vector<Cell> steps = sideSteps(grid);
    std::vector<Cell> cells;
    for (const CellRun& run : region.runs()) {
        for (Cell cell{run.left, run.y}; cell.x < run.right; ++cell.x) {
            const auto isOutside = [&](Cell step) {
                return !region.contains(cellAtDoubledPoint(grid, doubledPointOf(grid, cell) + step));
            };
            if (!hasPlainTiles || std::ranges::any_of(steps, isOutside)) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

} // namespace

bool coverWithTerrain(TileGrid& cells, const Grid& grid, const CellRegion& region, const TerrainInk& ink,
                      const TileGrid* mask)
{
    const WeightedChoice<Gid> plain = plainTilesOf(ink);
    std::vector<Gid> row;
    for (const CellRun& run : plain.isEmpty() ? std::span<const CellRun>() : std::span(region.runs())) {
        row.clear();
        for (int x = run.left; x < run.right; ++x) {
            row.push_back(plain.at({x, run.y}, ink.seed));
        }
        cells.setRow({run.left, run.y}, row);
    }

    const TerrainSpots spots(grid);
    TerrainDab dab{{}, ink.color, ink.seed};
    for (const Cell cell : cellsToSettle(region, grid, !plain.isEmpty())) {
        const Spot centre = spots.nearestCentre(centreOfCell(grid, cell));
        for (std::size_t place = 0; place < wangSpots.size(); ++place) {
            if (place % 2 == 1 ? ink.rules->isOnCorners(ink.color) : ink.rules->isOnEdges(ink.color)) {
                dab.spots.insert(centre + wangSpots[place]);
            }
        }
    }
    const TerrainResult result = fillTerrain(*ink.rules, grid, cells, dab);
    const CellRect allowed = paintableArea(grid);
    for (const auto& [cell, gid] : result.changes) {
        const bool isForeign = cells.at(cell) != 0 && ink.rules->labelsOf(cells.at(cell)) == WangId{};
        if (allowed.contains(cell) && (mask == nullptr || mask->at(cell) != 0) &&
            (!isForeign || region.contains(cell))) {
            cells.set(cell, gid);
        }
    }
    return result.lacksTile;
}

} // namespace tileweld
