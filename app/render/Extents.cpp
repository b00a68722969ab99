#include "render/Extents.h"

#include "render/PlainObjects.h"
#include "render/QtTypes.h"
#include "tileweld/model/Placement.h"
#include "tileweld/model/ldtk/Fields.h"

namespace tileweld {

Bounds tileReach(const Map& map)
{
    const Grid& grid = map.grid;
    Bounds reach{0, -1.0 * grid.tileHeight, 1.0 * grid.tileWidth, 0};
    for (const MapTileset& entry : map.tilesets) {
        const Tileset& tileset = *entry.tileset;
        int side = std::max(tileset.tileWidth, tileset.tileHeight);
        if (tileset.isCollection()) {
            for (const auto& [id, tile] : tileset.tiles) {
                side = std::max({side, tile.image.width, tile.image.height});
            }
        }
        Bounds own{0, -1.0 * side, 1.0 * side, 0};
        if (tileset.rendersAtGridSize) {
            const double cellSide = std::max(grid.tileWidth, grid.tileHeight);
            // The offset is scaled with the tile.
            const double offset = std::hypot(tileset.tileOffset.x, tileset.tileOffset.y) * cellSide /
                                  std::max(std::min(tileset.tileWidth, tileset.tileHeight), 1);
            own = grown({0, -cellSide, cellSide, 0}, offset);
        }
        const bool turnsBySixths = grid.orientation == Orientation::Hexagonal;
        reach.include(grown(moved(own, tileset.tileOffset), turnsBySixths ? own.width() * 0.75 : 0));
    }
    return reach;
}

Bounds drawnBounds(const Grid& grid, const CellRect& cells, const Bounds& reach)
{
    // An anchor lies within the bounds of its cell's shape.
    const Bounds shapes = grid.boundsOf(cells);
    return {shapes.left + reach.left, shapes.top + reach.top, shapes.right + reach.right,
            shapes.bottom + reach.bottom};
}

Bounds drawnBounds(const Map& map, const MapObject& object)
{
    if (object.shape == ObjectShape::Tile) {
        const TileRef tile = map.tileOf(object.gid);
        const ImageRect own = tile.tileset != nullptr ? tile.tileset->imageRectOf(tile.id) : ImageRect();
        if (own.width > 0 && own.height > 0) {
            return tileInObject(map.grid, tile, object)(Bounds{0, 0, 1.0 * own.width, 1.0 * own.height});
        }
        return unknownTileBox(map.grid, object)(Bounds{0, 0, 1, 1});
    }
    Bounds own;
    own.include(Vec2{});
    own.include(object.size);
    for (const Vec2 point : object.points) {
        own.include(point);
    }
    Bounds bounds = objectTransform(object, map.grid.projection())(own);
    if (const PropertyType* type =
            object.iid.empty() ? nullptr : findClass(map.types(), object.className, "object");
        type != nullptr && type->entity && type->entity->fit == EntityDefinition::Fit::Uncropped) {
        const ImageRect picture = pictureOfEntity(object, *type, map.types()).value_or(SheetPart()).rect;
        bounds = grown(bounds, std::max(picture.width, picture.height));
    }
    if (object.shape == ObjectShape::Text) {
        bounds.include(textTransform(map.grid, object)(own));
    }
    return own.width() == 0 && own.height() == 0 ? grown(bounds, markerReach) : bounds;
}

Bounds mapBounds(const Map& map)
{
    CellRect cells = map.cellBounds();
    if (cells.isEmpty()) {
        cells = {0, 0, std::max(map.grid.width, 1), std::max(map.grid.height, 1)};
    }
    return map.grid.boundsOf(cells);
}

Bounds pictureBounds(const Map& map)
{
    if (map.isWorld()) {
        Bounds all;
        for (const Shared<Map>& level : map.levels) {
            all.include(pictureBounds(*level));
        }
        return all;
    }
    CellRect cells = map.cellBounds();
    if (map.grid.infinite) {
        constexpr int chunk = 16;
        const auto down = [](int value) { return floorDiv(value, chunk) * chunk; };
        cells = cells.isEmpty() ? CellRect{0, 0, 1, 1}
                                : CellRect{down(cells.left), down(cells.top), down(cells.right + chunk - 1),
                                           down(cells.bottom + chunk - 1)};
    }
    const Bounds plain = map.grid.boundsOf(cells);
    Bounds bounds = moved(plain, map.origin);
    for (const PlacedLayer& placed : map.allLayers()) {
        if (placed.layer->as<GroupLayer>() == nullptr) {
            bounds.include(moved(plain, placed.offset));
        }
    }
    return bounds;
}

} // namespace tileweld
