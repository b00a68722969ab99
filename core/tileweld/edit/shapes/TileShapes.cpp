#include "tileweld/edit/shapes/TileShapes.h"

#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/model/Placement.h"

#include <set>

namespace tileweld {

std::span<const MapObject> shapesOf(const Tileset& tileset, int id)
{
    const Tile* tile = tileset.findTile(id);
    return tile != nullptr ? std::span(tile->shapes) : std::span<const MapObject>();
}

void setShapes(Tileset& tileset, int id, TileShapes shapes)
{
    int lastId = 0;
    for (const MapObject& shape : shapes) {
        lastId = std::max(lastId, shape.id);
    }
    std::set<int> taken{0};
    for (MapObject& shape : shapes) {
        if (!taken.insert(shape.id).second) {
            shape.id = ++lastId;
        }
    }
    tileset.tiles[id].shapes = std::move(shapes);
    dropIfBlank(tileset, id);
}

void changeShapesAlike(Tileset& tileset, std::span<const int> tileIds, std::span<const int> indices,
                       const std::function<bool(int index, MapObject&)>& change)
{
    const std::span<const MapObject> first = shapesOf(tileset, tileIds.front());
    const TileShapes models(first.begin(), first.end());
    for (const int id : tileIds) {
        std::vector<int> unmatched(indices.begin(), indices.end());
        std::erase_if(unmatched, [&](int index) { return index >= std::ssize(models); });
        TileShapes shapes;
        // From the end, so that of two equal shapes a copy that has just been added is the one that moves.
        const std::span<const MapObject> own = shapesOf(tileset, id);
        for (auto ownIndex = std::ssize(own) - 1; ownIndex >= 0; --ownIndex) {
            MapObject shape = own[static_cast<std::size_t>(ownIndex)];
            const int ownId = shape.id;
            const auto match = std::ranges::find_if(unmatched, [&](int index) {
                MapObject model = models[static_cast<std::size_t>(index)];
                model.id = ownId;
                return id == tileIds.front() ? index == ownIndex : model == shape;
            });
            const bool stays = match == unmatched.end() || change(*match, shape);
            if (match != unmatched.end()) {
                unmatched.erase(match);
            }
            if (stays) {
                shape.id = ownId;
                shapes.insert(shapes.begin(), std::move(shape));
            }
        }
        setShapes(tileset, id, std::move(shapes));
    }
}

void carrySettingsOver(std::span<const MapObject> old, TileShapes& shapes)
{
    if (old.empty()) {
        return;
    }
    Properties shared = old.front().properties;
    std::erase_if(shared, [&](const Property& property) {
        return std::ranges::any_of(
            old, [&](const MapObject& shape) { return std::ranges::count(shape.properties, property) == 0; });
    });
    const bool sharesClass =
        std::ranges::count(old, old.front().className, &MapObject::className) == std::ssize(old);
    for (MapObject& shape : shapes) {
        shape.properties = shared;
        shape.className = sharesClass ? old.front().className : "";
    }
}

void dropIfBlank(Tileset& tileset, int id)
{
    const Tile& tile = tileset.tiles[id];
    if (!tileset.isCollection() && tile == Tile{} && tile.preserved.form == nullptr) {
        tileset.tiles.erase(id);
    }
}

Vec2 tileSizeOf(const Tileset& tileset, int id)
{
    const ImageRect rect = tileset.imageRectOf(id);
    return {std::max<double>(rect.width, 1), std::max<double>(rect.height, 1)};
}

Transform tileFootprint(const Tileset& tileset, int id)
{
    if (!tileset.hasIsometricGrid) {
        return Transform::scaling(tileSizeOf(tileset, id));
    }
    const double side = std::max(tileset.gridHeight, 1);
    return Transform::scaling({side, side})
        .then(shapeProjection(tileset, id))
        .then(Transform::translation(tileset.tileOffset * -1));
}

Transform footprintOn(const Grid& grid, const Tileset& tileset, int id)
{
    const bool hasDiamonds =
        grid.orientation == Orientation::Isometric || grid.orientation == Orientation::Staggered;
    if (tileset.hasIsometricGrid || !hasDiamonds) {
        return tileFootprint(tileset, id);
    }
    Bounds cell;
    for (const Vec2 corner : grid.cellShape()) {
        cell.include(corner);
    }
    const Vec2 half{cell.width() / 2, cell.height() / 2};
    const Transform diamond{half, {-half.x, half.y}, {cell.left + half.x, cell.top}};
    return diamond.then(tileInCell(grid, {.tileset = &tileset, .id = id}, 0).inverted());
}

TileShapes shapesCovering(const Tileset& tileset, int id, const std::vector<std::vector<Vec2>>& polygons)
{
    const Transform toStored = shapeProjection(tileset, id).inverted();
    TileShapes shapes;
    for (std::vector<Vec2> points : polygons) {
        Bounds box;
        for (Vec2& point : points) {
            point = withoutNoise(toStored(point));
            box.include(point);
        }
        const auto isBoxCorner = [&](Vec2 p) {
            return (p.x == box.left || p.x == box.right) && (p.y == box.top || p.y == box.bottom);
        };
        MapObject& shape = shapes.emplace_back();
        if (points.size() == 4 && std::ranges::all_of(points, isBoxCorner)) {
            shape.position = {box.left, box.top};
            shape.size = {box.width(), box.height()};
            continue;
        }
        shape.shape = ObjectShape::Polygon;
        shape.position = points.front();
        for (const Vec2 point : points) {
            shape.points.push_back(withoutNoise(point - shape.position));
        }
    }
    return shapes;
}

MapObject withEditablePoints(MapObject shape)
{
    if (shape.shape == ObjectShape::Rectangle) {
        shape.shape = ObjectShape::Polygon;
        shape.points = {{0, 0}, {shape.size.x, 0}, shape.size, {0, shape.size.y}};
        shape.size = {};
    }
    return shape;
}

} // namespace tileweld
