#include "tileweld/api/WorldState.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/Placement.h"
#include "tileweld/model/ldtk/Levels.h"

#include <climits>

namespace tileweld {
namespace {

Gid gidOfValue(const LdtkLayer& layer, std::size_t value)
{
    return layer.parts.firstValueGid + static_cast<Gid>(value);
}

Gid gidOfStacked(const StackedTile& tile, const Map& map, const LdtkLayer& layer)
{
    return layer.parts.firstTileGid != 0 ? gidOf(tile, layer, *tilesetOf(map, layer)->tiles) : 0;
}

/// Nothing if the layer cannot hold that tile.
std::optional<StackedTile> stackedTileOf(Gid gid, Cell cell, const Map& map, const LdtkLayer& layer)
{
    const StackedTile tile{.cell = cell,
                           .id = static_cast<int>(withoutFlags(gid) - layer.parts.firstTileGid),
                           .flips = static_cast<std::uint8_t>(((gid & flipHorizontal) != 0 ? 1 : 0) |
                                                              ((gid & flipVertical) != 0 ? 2 : 0))};
    return gidOfStacked(tile, map, layer) == gid ? std::optional(tile) : std::nullopt;
}

/// Of a large area only what is stored, since the cells of an infinite map may lie far apart.
std::vector<CellRect> partsToRead(const TileGrid& grid, const CellRect& area)
{
    constexpr double fewCells = 1 << 16;
    if (std::max(1.0 * area.right - area.left, 1.0) * std::max(1.0 * area.bottom - area.top, 1.0) <=
        fewCells) {
        return {area};
    }
    std::vector<CellRect> parts;
    std::ranges::transform(grid.chunks(), std::back_inserter(parts),
                           [&](Cell chunk) { return cellsOfChunk(chunk).intersected(area); });
    return parts;
}

} // namespace

const World::State::EditableLayer& World::State::layerAt(int index) const
{
    if (index < 0 || index >= std::ssize(layers)) {
        throw error("", "there is no tile layer " + std::to_string(index) + "; the map has " +
                            std::to_string(layers.size()));
    }
    return layers[index];
}

std::vector<std::string> World::layerNames() const
{
    std::vector<std::string> names;
    std::ranges::transform(m_state->layers, std::back_inserter(names), &State::EditableLayer::name);
    return names;
}

int World::findLayer(std::string_view name) const
{
    return findLayer(name, {});
}

int World::findLayer(std::string_view name, std::string_view level) const
{
    const int wanted = level.empty() ? -1 : m_state->levelCalled(level);
    std::vector<std::string_view> names;
    for (const State::EditableLayer& layer : m_state->layers) {
        if (wanted >= 0 && layer.level != wanted) {
            continue;
        }
        if (layer.name == name) {
            return static_cast<int>(&layer - m_state->layers.data());
        }
        if (std::ranges::count(names, layer.name) == 0) {
            names.push_back(layer.name);
        }
    }
    throw m_state->error(
        "", "no tile layer is called " + inQuotes(name) + "; " +
                (names.empty() ? "the map has none" : "the tile layers are " + listed(names, inQuotes)));
}

LayerInfo World::layerInfo(int layer) const
{
    const State::EditableLayer& own = m_state->layerAt(layer);
    const Grid& grid = own.grid;
    return {own.name,
            own.level,
            grid.infinite ? 0 : grid.width,
            grid.infinite ? 0 : grid.height,
            {1.0 * grid.tileWidth, 1.0 * grid.tileHeight},
            own.value.has_value()};
}

CellPosition World::cellAt(int layer, Vector point) const
{
    const Vec2 offset = m_state->layerAt(layer).offset;
    if (!isWithinCoordinateLimit(Bounds::at(fromPublic(point)))) {
        throw m_state->error("", "the point is in no cell; " + coordinateLimitText());
    }
    const Cell cell = m_state->layerAt(layer).grid.cellAt(fromPublic(point) - offset);
    return {cell.x, cell.y};
}

Vector World::cellCentre(int layer, CellPosition cell) const
{
    const Vec2 offset = m_state->layerAt(layer).offset;
    const Grid& grid = m_state->layerAt(layer).grid;
    if (!grid.isWithinLimit({cell.x, cell.y})) {
        throw m_state->error("", "the cell is too far away; " + coordinateLimitText());
    }
    const Bounds bounds = grid.boundsOf(CellRect::of({cell.x, cell.y}));
    return toPublic(Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5 + offset);
}

TileId World::tile(int layer, CellPosition cell) const
{
    const State::EditableLayer& own = m_state->layerAt(layer);
    const Map& map = m_state->mapOf(own);
    const Layer& source = *map.findLayer(own.id);
    const Cell position{cell.x, cell.y};
    if (!source.ldtk) {
        return source.as<TileLayer>()->cells.at(position);
    }
    const LdtkLayer& ldtk = *source.ldtk;
    if (own.value) {
        const bool isSet =
            std::cmp_equal(ldtk.values.at(position), ldtk.definition->values[*own.value].number);
        return isSet ? gidOfValue(ldtk, *own.value) : 0;
    }
    const auto stack = own.grid.contains(position) ? ldtk.tiles.at(position) : std::span<const StackedTile>();
    return stack.empty() ? 0 : gidOfStacked(stack.back(), map, ldtk);
}

void World::setTile(int layer, CellPosition cell, TileId tile)
{
    const State::EditableLayer& target = m_state->layerAt(layer);
    const Map& map = m_state->mapOf(target);
    const Cell position{cell.x, cell.y};
    const Gid gid = withoutFlags(tile) == 0 ? 0 : tile;
    if (gid == this->tile(layer, cell)) {
        return;
    }
    const auto refusal = [&](const std::string& cause) {
        return m_state->error("layer " + inQuotes(target.name) + ", cell (" + std::to_string(cell.x) + ", " +
                                  std::to_string(cell.y) + ')',
                              cause);
    };
    if (gid != 0 && !target.grid.contains(position)) {
        throw refusal("it is outside the map");
    }
    if (gid != 0 && !target.grid.isWithinLimit(position)) {
        throw refusal("it is too far away; " + coordinateLimitText());
    }
    if (const TileRef shown = map.tileOf(gid);
        gid != 0 && !target.value && (shown.tileset == nullptr || !shown.tileset->hasTile(shown.id))) {
        throw refusal("no tileset has the tile " + std::to_string(withoutFlags(gid)));
    }
    TileStacks::Tiles stack;
    if (const std::optional<LdtkLayer>& ldtk = map.findLayer(target.id)->ldtk;
        ldtk && gid != 0 && !target.value) {
        const std::optional<StackedTile> stacked = stackedTileOf(gid, position, map, *ldtk);
        stack.push_back(
            stacked ? *stacked
                    : throw refusal("an LDtk layer takes only tiles of its own tileset, and turns none"));
    }
    m_state->mayHaveNewBounds |= target.grid.infinite;
    Layer& edited = *m_state->levels[target.level].map.edit().findLayer(target.id);
    if (!edited.ldtk) {
        edited.as<TileLayer>()->cells.set(position, gid);
    } else if (target.value) {
        edited.ldtk->values.set(position,
                                gid != 0 ? edited.ldtk->definition->values[*target.value].number : 0);
    } else {
        edited.ldtk->tiles.replace(CellRect::of(position), std::move(stack));
    }
}

std::vector<DrawnTile> World::tilesIn(const CellArea& area) const
{
    const State::EditableLayer& own = m_state->layerAt(area.layer);
    const Map& map = m_state->mapOf(own);
    const Layer& source = *map.findLayer(own.id);
    const auto after = [](int last) { return std::min(last, INT_MAX - 1) + 1; };
    CellRect cells{area.first.x, area.first.y, after(area.last.x), after(area.last.y)};
    cells = own.grid.infinite ? cells : cells.intersected(own.grid.cells());
    std::vector<DrawnTile> drawn;
    if (source.ldtk && !own.value) {
        const LdtkLayer& ldtk = *source.ldtk;
        TileStacks::Tiles stacked = cells.isEmpty() ? TileStacks::Tiles() : ldtk.tiles.tilesIn(cells);
        sortForDrawing(stacked, *ldtk.definition);
        for (const StackedTile& each : stacked) {
            if (const Gid gid = gidOfStacked(each, map, ldtk); gid != 0) {
                const Vec2 corner = topLeftOf(each, *ldtk.definition, map.tileOf(gid).tileset->tileWidth);
                drawn.push_back({{each.cell.x, each.cell.y}, gid, toPublic(corner + own.offset), each.alpha});
            }
        }
        return drawn;
    }
    for (const CellRect& part :
         partsToRead(own.value ? source.ldtk->values : source.as<TileLayer>()->cells, cells)) {
        for (int y = part.top; y < part.bottom; ++y) {
            for (int x = part.left; x < part.right; ++x) {
                const Gid gid = tile(area.layer, {x, y});
                if (const TileRef shown = map.tileOf(gid); shown.tileset != nullptr) {
                    const Bounds box = tileInCell(own.grid, shown, gid)(boundsBetween({}, tileSize(shown)));
                    drawn.push_back(
                        {{x, y},
                         gid,
                         toPublic(Vec2{box.left, box.top} + own.grid.anchor({x, y}) + own.offset)});
                }
            }
        }
    }
    std::ranges::sort(drawn, {}, [](const DrawnTile& each) { return Cell{each.cell.x, each.cell.y}; });
    return drawn;
}

} // namespace tileweld
