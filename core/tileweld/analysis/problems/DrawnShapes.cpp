#include "tileweld/analysis/problems/DrawnShapes.h"

#include "tileweld/analysis/problems/Measures.h"
#include "tileweld/collision/rules/EdgeSnap.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/model/Placement.h"

namespace tileweld::problems {
namespace {

/// So that a file says 16 and not 15.999999999.
Vec2 withoutRoundingNoise(Vec2 point)
{
    constexpr double scale = 1 << 20;
    return {std::round(point.x * scale) / scale + 0.0, std::round(point.y * scale) / scale + 0.0};
}

} // namespace

bool isOutlined(const MapObject& object)
{
    return object.shape != ObjectShape::Point && object.shape != ObjectShape::Text &&
           object.shape != ObjectShape::Tile;
}

std::vector<DrawnShape> drawnShapesOf(const TileRef& tile, double weld)
{
    const std::vector<MapObject>& shapes = tile.tileset->findTile(tile.id)->shapes;
    std::vector<DrawnShape> drawn;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const MapObject& shape = shapes[index];
        if (!isOutlined(shape) || settingsOf(shape.properties).collides == false) {
            continue;
        }
        DrawnShape next{
            index, shape.shape,
            objectOutline(shape, objectTransform(shape, shapeProjection(*tile.tileset, tile.id)))};
        Bounds bounds;
        for (Vec2& point : next.points) {
            point = next.isRound() ? point : weldedPoint(point, tileSize(tile), weld);
            bounds.include(point);
        }
        // A tile object that is scaled down can bring even such a shape within the limit.
        if (!next.points.empty() && isWithinCoordinateLimit(bounds)) {
            drawn.push_back(std::move(next));
        }
    }
    return drawn;
}

MapObject withPoints(MapObject shape, const Transform& projection, std::span<const Vec2> points)
{
    shape.position = withoutRoundingNoise(projection.inverted()(points.front()));
    const Transform toOwn = objectTransform(shape, projection).inverted();
    std::vector<Vec2> own;
    for (const Vec2 point : points) {
        own.push_back(withoutRoundingNoise(toOwn(point)));
    }
    if (shape.shape == ObjectShape::Rectangle) {
        if (own[1] == Vec2{own[2].x, 0} && own[3] == Vec2{0, own[2].y}) {
            shape.size = own[2];
            return shape;
        }
        shape.shape = ObjectShape::Polygon;
        shape.size = {};
    }
    own.erase(std::unique(own.begin(), own.end()), own.end());
    if (shape.shape == ObjectShape::Polygon && own.size() > 1 && own.back() == own.front()) {
        own.pop_back();
    }
    shape.points = std::move(own);
    return shape;
}

bool isOnWholePixels(const MapObject& object)
{
    if (!isWhole(object.rotation / 90)) {
        return false;
    }
    if (object.points.empty()) {
        return isWhole(object.position) && isWhole(object.size);
    }
    const Transform toOwner = objectTransform(object, {});
    return std::ranges::all_of(object.points, [&](Vec2 point) { return isWhole(toOwner(point)); });
}

MapObject onWholePixels(MapObject object, Vec2 cell, double reach)
{
    const auto roundOne = [reach](double value, double pitch) {
        const double onGrid = std::round(value / pitch) * pitch;
        return std::abs(onGrid - value) <= reach ? onGrid + 0.0 : std::round(value);
    };
    const auto rounded = [&](Vec2 point) {
        return Vec2{roundOne(point.x, cell.x), roundOne(point.y, cell.y)};
    };
    if (std::fmod(object.rotation, 90) != 0) {
        return object;
    }
    if (object.shape == ObjectShape::Tile) {
        object.position = rounded(object.position);
        object.size = {std::round(object.size.x), std::round(object.size.y)};
    } else if (object.shape == ObjectShape::Rectangle || !object.points.empty()) {
        const std::vector<Vec2> before = objectOutline(object, objectTransform(object, {}));
        std::vector<Vec2> after;
        std::ranges::transform(before, std::back_inserter(after), rounded);
        return after == before ? object : withPoints(std::move(object), {}, after);
    }
    return object;
}

} // namespace tileweld::problems
