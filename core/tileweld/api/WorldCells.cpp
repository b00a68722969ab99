#include "tileweld/api/WorldState.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {
namespace {

bool isCellWithinLimit(const Grid& grid, Cell cell)
{
    // The first test keeps the arithmetic of the second in range.
    return isWithinCoordinateLimit(Bounds{1.0 * cell.x, 1.0 * cell.y, 1.0 * cell.x, 1.0 * cell.y}) &&
           isWithinCoordinateLimit(grid.boundsOf(CellRect::of(cell)));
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
    const auto found = std::ranges::find(m_state->layers, name, &State::EditableLayer::name);
    if (found != m_state->layers.end()) {
        return static_cast<int>(found - m_state->layers.begin());
    }
    const std::string known = listed(layerNames(), inQuotes);
    throw m_state->error("", "no tile layer is called " + inQuotes(name) + "; " +
                                 (known.empty() ? "the map has none" : "the tile layers are " + known));
}

CellPosition World::cellAt(int layer, Vector point) const
{
    const Vec2 offset = m_state->layerAt(layer).offset;
    if (!isWithinCoordinateLimit(Bounds::at(fromPublic(point)))) {
        throw m_state->error("", "the point is in no cell; " + coordinateLimitText());
    }
    const Cell cell = m_state->map.grid.cellAt(fromPublic(point) - offset);
    return {cell.x, cell.y};
}

Vector World::cellCentre(int layer, CellPosition cell) const
{
    const Vec2 offset = m_state->layerAt(layer).offset;
    const Grid& grid = m_state->map.grid;
    if (!isCellWithinLimit(grid, {cell.x, cell.y})) {
        throw m_state->error("", "the cell is too far away; " + coordinateLimitText());
    }
    const Bounds bounds = grid.boundsOf(CellRect::of({cell.x, cell.y}));
    return toPublic(Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5 + offset);
}

TileId World::tile(int layer, CellPosition cell) const
{
    return m_state->layerAt(layer).cells->at({cell.x, cell.y});
}

void World::setTile(int layer, CellPosition cell, TileId tile)
{
    const State::EditableLayer& target = m_state->layerAt(layer);
    const Map& map = m_state->map;
    const Cell position{cell.x, cell.y};
    const Gid gid = withoutFlags(tile) == 0 ? 0 : tile;
    if (gid == target.cells->at(position)) {
        return;
    }
    const auto refusal = [&](const std::string& cause) {
        return m_state->error("layer " + inQuotes(target.name) + ", cell (" + std::to_string(cell.x) + ", " +
                                  std::to_string(cell.y) + ')',
                              cause);
    };
    if (gid != 0 && !map.grid.contains(position)) {
        throw refusal("it is outside the map");
    }
    if (gid != 0 && !isCellWithinLimit(map.grid, position)) {
        throw refusal("it is too far away; " + coordinateLimitText());
    }
    if (const TileRef shown = map.tileOf(gid);
        gid != 0 && (shown.tileset == nullptr || !shown.tileset->hasTile(shown.id))) {
        throw refusal("no tileset has the tile " + std::to_string(withoutFlags(gid)));
    }
    target.cells->set(position, gid);
}

} // namespace tileweld
