#include "tileweld/model/Placement.h"

#include "tileweld/base/Limits.h"

#include <numbers>

namespace tileweld {
namespace {

/// From the tile's image into a box of size `box` whose top-left corner is (0, 0).
Transform tileInBox(const Grid& grid, const TileRef& tile, Gid gid, Vec2 box)
{
    const Vec2 own = tileSize(tile);
    Vec2 scale{own.x > 0 ? box.x / own.x : 1, own.y > 0 ? box.y / own.y : 1};
    Vec2 centre = box * 0.5;
    if (tile.tileset != nullptr) {
        if (tile.tileset->preservesAspect) {
            scale.x = scale.y = std::min(scale.x, scale.y);
        }
        centre = centre + Transform::scaling(scale)(tile.tileset->tileOffset);
    }

    const bool isHexagonal = grid.orientation == Orientation::Hexagonal;
    Transform transform = Transform::translation(own * -0.5).then(Transform::scaling(scale));
    if (!isHexagonal && (gid & flipDiagonal) != 0) {
        transform = transform.then({{0, 1}, {1, 0}, {}});
        const double shift = (box.y - box.x) / 2; // Keeps the bottom-left corner in place.
        centre = centre + Vec2{shift, shift};
    }
    transform = transform.then(Transform::scaling(
        {(gid & flipHorizontal) != 0 ? -1.0 : 1.0, (gid & flipVertical) != 0 ? -1.0 : 1.0}));
    if (isHexagonal) {
        transform = transform.then(Transform::rotation(((gid & flipDiagonal) != 0 ? 60 : 0) +
                                                       ((gid & turnHexagonal120) != 0 ? 120 : 0)));
    }
    return transform.then(Transform::translation(centre));
}

/// Where a tile object's position lies in its box, from (0, 0) to (1, 1).
Vec2 alignmentPoint(const Grid& grid, const TileRef& tile)
{
    ObjectAlignment alignment =
        tile.tileset != nullptr ? tile.tileset->objectAlignment : ObjectAlignment::Unspecified;
    if (alignment == ObjectAlignment::Unspecified) {
        alignment = grid.orientation == Orientation::Isometric ? ObjectAlignment::Bottom
                                                               : ObjectAlignment::BottomLeft;
    }
    const int index = static_cast<int>(alignment) - static_cast<int>(ObjectAlignment::TopLeft);
    const int row = index / 3;
    return {index % 3 / 2.0, row / 2.0};
}

/// The longer half-axis of the ellipse with these conjugate radii.
double majorRadius(Vec2 first, Vec2 second)
{
    return (std::hypot(first.x + second.y, first.y - second.x) +
            std::hypot(first.x - second.y, first.y + second.x)) /
           2;
}

/// A box whose corners are quarters of an ellipse with those radii.
std::vector<Vec2> roundedBox(Vec2 size, Vec2 radii, const Transform& transform)
{
    constexpr double tolerancePx = 0.2;
    constexpr int mostSteps = limits::shapePoints / 4 - 1;
    const double radius = majorRadius(transform.xAxis * radii.x, transform.yAxis * radii.y);
    const double widestTurn = 2 * std::acos(1 - tolerancePx / std::max(radius, tolerancePx));
    const double wanted = std::ceil(std::numbers::pi / 2 / widestTurn);
    const int steps = wanted < mostSteps ? std::max(2, static_cast<int>(wanted)) : mostSteps;

    const std::array<Vec2, 4> centres{size - radii, Vec2{radii.x, size.y - radii.y}, radii,
                                      Vec2{size.x - radii.x, radii.y}};
    std::vector<Vec2> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int step = 0; step <= steps; ++step) {
            const Vec2 direction = Transform::rotation(90.0 * quarter + 90.0 * step / steps).xAxis;
            points.push_back(centres[quarter] + Vec2{direction.x * radii.x, direction.y * radii.y});
        }
    }
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() > 1 && points.back() == points.front()) {
        points.pop_back();
    }
    return points;
}

std::vector<Vec2> ownOutline(const MapObject& object, const Transform& transform)
{
    const Vec2 size = object.size;
    switch (object.shape) {
    case ObjectShape::Point:
        return {{0, 0}};
    case ObjectShape::Polygon:
    case ObjectShape::Polyline:
        return object.points;
    case ObjectShape::Ellipse:
        return roundedBox(size, size * 0.5, transform);
    case ObjectShape::Capsule: {
        const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
        return roundedBox(size, {std::copysign(radius, size.x), std::copysign(radius, size.y)}, transform);
    }
    default:
        return {{0, 0}, {size.x, 0}, size, {0, size.y}};
    }
}

} // namespace

Vec2 tileSize(const TileRef& tile)
{
    const ImageRect rect = tile.tileset != nullptr ? tile.tileset->imageRectOf(tile.id) : ImageRect{};
    return {static_cast<double>(rect.width), static_cast<double>(rect.height)};
}

Transform tileInCell(const Grid& grid, const TileRef& tile, Gid gid)
{
    const bool fitsGrid = tile.tileset != nullptr && tile.tileset->rendersAtGridSize;
    const Vec2 box = fitsGrid
                         ? Vec2{static_cast<double>(grid.tileWidth), static_cast<double>(grid.tileHeight)}
                         : tileSize(tile);
    return tileInBox(grid, tile, gid, box).then(Transform::translation({0, -box.y}));
}

Transform tileInObject(const Grid& grid, const TileRef& tile, const MapObject& object)
{
    return tileInBox(grid, tile, object.gid, drawnSize(tile, object)).then(tileObjectBox(grid, tile, object));
}

Transform tileObjectBox(const Grid& grid, const TileRef& tile, const MapObject& object)
{
    return Transform::translation(Transform::scaling(drawnSize(tile, object))(alignmentPoint(grid, tile)) *
                                  -1)
        .then(Transform::rotation(object.rotation))
        .then(Transform::translation(grid.projection()(object.position)));
}

Vec2 drawnSize(const TileRef& tile, const MapObject& object)
{
    const Vec2 own = tileSize(tile);
    return {object.size.x != 0 ? object.size.x : own.x, object.size.y != 0 ? object.size.y : own.y};
}

Transform shapeProjection(const Tileset& tileset, int tileId)
{
    if (!tileset.hasIsometricGrid || tileset.gridWidth <= 0 || tileset.gridHeight <= 0) {
        return {};
    }
    const double across = tileset.gridWidth / (2.0 * tileset.gridHeight);
    const double top = static_cast<double>(tileset.imageRectOf(tileId).height) - tileset.gridHeight;
    return {{across, 0.5}, {-across, 0.5}, {tileset.gridWidth / 2.0, top}};
}

Transform objectTransform(const MapObject& object, const Transform& projection)
{
    return Transform{projection.xAxis, projection.yAxis, {}}
        .then(Transform::rotation(object.rotation))
        .then(Transform::translation(projection(object.position)));
}

std::vector<Vec2> objectOutline(const MapObject& object, const Transform& transform)
{
    std::vector<Vec2> points = ownOutline(object, transform);
    for (Vec2& point : points) {
        point = transform(point);
    }
    return points;
}

Transform unknownTileBox(const Grid& grid, const MapObject& object)
{
    const Vec2 size = object.size.x > 0 && object.size.y > 0
                          ? object.size
                          : Vec2{1.0 * grid.tileWidth, 1.0 * grid.tileHeight};
    return Transform::translation({0, -1}).then(Transform::scaling(size)).then(textTransform(grid, object));
}

Transform textTransform(const Grid& grid, const MapObject& object)
{
    return Transform::rotation(object.rotation)
        .then(Transform::translation(grid.projection()(object.position)));
}

} // namespace tileweld
