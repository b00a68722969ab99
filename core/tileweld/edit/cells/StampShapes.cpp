#include "tileweld/edit/cells/StampShapes.h"

#include "tileweld/edit/cells/CellSteps.h"

namespace tileweld {

namespace {

Cell turnedDoubledPoint(Cell point, Turn turn, const Grid& grid)
{
    if (turn == Turn::FlipHorizontally || turn == Turn::FlipVertically) {
        return turn == Turn::FlipHorizontally ? Cell{-point.x, point.y} : Cell{point.x, -point.y};
    }
    const int sense = turn == Turn::Clockwise ? 1 : -1;
    if (grid.orientation != Orientation::Hexagonal) {
        return {-sense * point.y, sense * point.x};
    }
    // A lattice step across the staggered lines is √3 times as long as one along them.
    const Cell weight = grid.staggersColumns ? Cell{1, 3} : Cell{3, 1};
    return {(point.x - sense * weight.x * point.y) / 2, (point.y + sense * weight.y * point.x) / 2};
}

} // namespace

Stamp captureStamp(const Map& map, const TileGrid& cells, const CellRegion& region)
{
    const CellRect bounds = region.bounds();
    Stamp stamp{
        bounds.width(), bounds.height(), {}, map.tilesets, isShifted(map.grid, {bounds.left, bounds.top})};
    region.copy(cells, stamp.cells, {-bounds.left, -bounds.top});
    return stamp;
}

Stamp captureStamp(const Map& map, const std::vector<int>& layerIds, const CellRegion& region)
{
    Stamp stamp;
    std::vector<StampLayer> layers;
    for (const int id : layerIds) {
        const Layer& layer = *map.findLayer(id);
        stamp = captureStamp(map, layer.as<TileLayer>()->cells, region);
        if (layerIds.size() > 1 && hasAnyTile(stamp.cells)) {
            layers.push_back({layer.name, stamp.cells});
        }
    }
    if (!layers.empty()) {
        setStampLayers(stamp, std::move(layers));
    }
    return stamp;
}

void setStampLayers(Stamp& stamp, std::vector<StampLayer> layers)
{
    stamp.layers = std::move(layers);
    stamp.cells = {};
    for (const StampLayer& layer : stamp.layers) {
        CellRegion::usedIn(layer.cells).copy(layer.cells, stamp.cells);
    }
}

Stamp turnedStamp(const Stamp& stamp, Turn turn, const Grid& grid)
{
    const Grid own = gridOfStamp(stamp, grid);
    const auto turnedCell = [&](Cell cell) {
        return cellAtDoubledPoint(own, turnedDoubledPoint(doubledPointOf(own, cell), turn, own));
    };
    const auto turnedCells = [&](const TileGrid& cells, Cell corner) {
        TileGrid turned;
        cells.forEachTile([&](Cell cell, Gid gid) {
            turned.set(turnedCell(cell) - corner,
                       turnedGid(gid, turn, grid.orientation == Orientation::Hexagonal));
        });
        return turned;
    };
    // Empty margins are kept where they stay a rectangle, since they space a repeated stamp.
    const CellRect bounds =
        isStaggered(grid) && hasAnyTile(stamp.cells)
            ? turnedCells(stamp.cells, {}).usedCells()
            : cellsBetween(turnedCell({}), turnedCell({stamp.width - 1, stamp.height - 1}));
    const Cell corner{bounds.left, bounds.top};
    Stamp result = stamp;
    result.width = bounds.width();
    result.height = bounds.height();
    result.startsShifted = isShifted(own, corner);
    result.cells = turnedCells(stamp.cells, corner);
    for (StampLayer& layer : result.layers) {
        layer.cells = turnedCells(layer.cells, corner);
    }
    for (Stamp& variation : result.variations) {
        variation = turnedStamp(variation, turn, grid);
    }
    return result;
}

Grid gridOfStamp(const Stamp& stamp, Grid mapGrid)
{
    mapGrid.staggersEven = stamp.startsShifted;
    return mapGrid;
}

TileGrid shiftedCells(const TileGrid& cells, const Grid& grid, Cell from, Cell to)
{
    const Cell step = doubledPointOf(grid, to) - doubledPointOf(grid, from);
    TileGrid shifted;
    if (!isStaggered(grid)) {
        CellRegion::usedIn(cells).copy(cells, shifted, step);
        return shifted;
    }
    cells.forEachTile([&](Cell cell, Gid gid) {
        shifted.set(cellAtDoubledPoint(grid, doubledPointOf(grid, cell) + step), gid);
    });
    return shifted;
}

} // namespace tileweld
