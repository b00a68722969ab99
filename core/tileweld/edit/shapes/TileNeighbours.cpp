#include "tileweld/edit/shapes/TileNeighbours.h"

#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/model/Placement.h"

namespace tileweld {
namespace {

constexpr std::array<Cell, 8> stepsToNeighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

} // namespace

std::vector<TileNeighbour> neighboursInSheet(const Tileset& tileset, int id)
{
    const Vec2 size = tileSizeOf(tileset, id);
    const int columns = std::max(tileset.columns, 1);
    std::vector<TileNeighbour> neighbours;
    for (const Cell step : stepsToNeighbours) {
        const Transform beside = Transform::translation({step.x * size.x, step.y * size.y});
        const int column = id % columns + step.x;
        const int other = id + step.y * columns + step.x;
        if (tileset.isCollection()) {
            neighbours.push_back({&tileset, id, beside});
        } else if (column >= 0 && column < columns && tileset.hasTile(other)) {
            neighbours.push_back({&tileset, other, beside});
        }
    }
    return neighbours;
}

std::vector<TileNeighbour> neighboursOnMap(const Map& map, const TileGrid& cells, Cell cell)
{
    const auto toMap = [&](Cell at) {
        const Gid gid = cells.at(at);
        return tileInCell(map.grid, map.tileOf(gid), gid).then(Transform::translation(map.grid.anchor(at)));
    };
    std::vector<TileNeighbour> neighbours;
    for (const Cell step : stepsToNeighbours) {
        if (const TileRef tile = map.tileOf(cells.at(cell + step)); tile.tileset != nullptr) {
            neighbours.push_back({tile.tileset, tile.id, toMap(cell + step).then(toMap(cell).inverted())});
        }
    }
    return neighbours;
}

} // namespace tileweld
