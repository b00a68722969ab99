#include "Limits.h"
#include "Text.h"
#include "WorldState.h"

namespace tileweld {
namespace {

bool isWithinCoordinateLimit(double x, double y)
{
    return std::abs(x) <= limits::coordinatePx && std::abs(y) <= limits::coordinatePx;
}

bool canHoldTile(const Grid& grid, Cell cell)
{
    // The first test keeps the arithmetic of the second in range.
    if (!grid.contains(cell) || !isWithinCoordinateLimit(cell.x, cell.y)) {
        return false;
    }
    const Bounds bounds = grid.boundsOf(CellRect::of(cell));
    return isWithinCoordinateLimit(bounds.left, bounds.top) &&
           isWithinCoordinateLimit(bounds.right, bounds.bottom);
}

bool hasTile(const Map& map, Gid gid)
{
    const TileRef tile = map.tileOf(gid);
    if (tile.tileset == nullptr) {
        return false;
    }
    return tile.tileset->isCollection() ? tile.tileset->findTile(tile.id) != nullptr
                                        : tile.id < tile.tileset->idCount();
}

std::string coordinateLimitText()
{
    return "the limit is " + std::to_string(limits::coordinatePx) + " px from the origin";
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
    std::string known;
    for (const State::EditableLayer& layer : m_state->layers) {
        known += (known.empty() ? "the tile layers are " : ", ") + inQuotes(layer.name);
    }
    throw m_state->error("", "no tile layer is called " + inQuotes(name) + "; " +
                                 (known.empty() ? "the map has none" : known));
}

CellPosition World::cellAt(int layer, Vector point) const
{
    const Vec2 offset = m_state->layerAt(layer).offset;
    if (!isWithinCoordinateLimit(point.x, point.y)) {
        throw m_state->error("", "the point is in no cell; " + coordinateLimitText());
    }
    const Cell cell = m_state->map.grid.cellAt(fromPublic(point) - offset);
    return {cell.x, cell.y};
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
    if (gid != 0 && !canHoldTile(map.grid, position)) {
        throw refusal(map.grid.contains(position) ? "it is too far away; " + coordinateLimitText()
                                                  : "it is outside the map");
    }
    if (gid != 0 && !hasTile(map, gid)) {
        throw refusal("no tileset has the tile " + std::to_string(withoutFlags(gid)));
    }
    target.cells->set(position, gid);
}

} // namespace tileweld
