#include "tileweld/edit/objects/PlacedObject.h"

#include "tileweld/collision/query/Touching.h"
#include "tileweld/geometry/Clipping.h"
#include "tileweld/model/Placement.h"
#include <utility>

namespace tileweld {

namespace {

/// By the even-odd rule.
bool encloses(const std::vector<Vec2>& ring, Vec2 point)
{
    bool isInside = false;
    for (Vec2 from = ring.back(); const Vec2 to : ring) {
        isInside ^=
            (from.y > point.y) != (to.y > point.y) && (sideOfLine(from, to, point) > 0) == (to.y > from.y);
        from = to;
    }
    return isInside;
}

/// Above -180, up to 180.
double normalizedDegrees(double degrees)
{
    const double turned = std::remainder(withoutNoise(degrees), 360);
    return turned == -180 ? 180 : withoutNoise(turned);
}

} // namespace

PlacedObject PlacedObject::plain(int key, Shared<MapObject> object, const Transform& projection)
{
    const Transform frame = objectTransform(*object, projection);
    PlacedObject placed{key, std::move(object), projection, frame, {}};
    if (placed.hasPoints()) {
        for (const Vec2 point : placed.object->points) {
            placed.box.include(point);
        }
    }
    if (placed.box.isEmpty()) {
        placed.box =
            boundsBetween({}, placed.object->shape == ObjectShape::Point ? Vec2{} : placed.object->size);
    }
    return placed;
}

PlacedObject PlacedObject::onMap(const Map& map, Shared<MapObject> object, Vec2 layerOffset)
{
    const Transform offset = Transform::translation(layerOffset);
    const Transform projection = map.grid.projection().then(offset);
    const int id = object->id;
    if (object->shape == ObjectShape::Tile) {
        const TileRef tile = map.tileOf(object->gid);
        if (const Vec2 size = drawnSize(tile, *object); size.x == 0 || size.y == 0) {
            const Vec2 cell{1.0 * map.grid.tileWidth, 1.0 * map.grid.tileHeight};
            const Transform toUnit = Transform::scaling({1 / cell.x, 1 / cell.y});
            return {id, object, projection, toUnit.then(unknownTileBox(map.grid, *object)).then(offset),
                    boundsBetween({}, cell)};
        }
        return {id, object, projection, tileObjectBox(map.grid, tile, *object).then(offset),
                boundsBetween({}, drawnSize(tile, *object))};
    }
    PlacedObject placed = PlacedObject::plain(id, std::move(object), projection);
    if (placed.object->shape == ObjectShape::Text) {
        placed.frame = textTransform(map.grid, *placed.object).then(offset);
    }
    return placed;
}

bool PlacedObject::hasPoints() const
{
    return object->shape == ObjectShape::Polygon || object->shape == ObjectShape::Polyline;
}

bool PlacedObject::isClosed() const
{
    return object->shape != ObjectShape::Polyline;
}

std::vector<Vec2> PlacedObject::outline() const
{
    if (object->shape == ObjectShape::Tile) {
        return {frame(Vec2{box.left, box.top}), frame(Vec2{box.right, box.top}),
                frame(Vec2{box.right, box.bottom}), frame(Vec2{box.left, box.bottom})};
    }
    std::vector<Vec2> points = objectOutline(*object, frame);
    if (points.empty()) {
        points.push_back(origin());
    }
    return points;
}

Bounds PlacedObject::bounds() const
{
    Bounds result;
    for (const Vec2 point : outline()) {
        result.include(point);
    }
    return result;
}

double PlacedObject::distanceTo(Vec2 pixel) const
{
    const std::vector<Vec2> points = outline();
    if (isClosed() && encloses(points, pixel)) {
        return 0;
    }
    Vec2 previous = isClosed() ? points.back() : points.front();
    double least = distanceBetween(pixel, previous);
    for (const Vec2 point : points) {
        least = std::min(least, distanceToSegment(pixel, previous, point));
        previous = point;
    }
    return least;
}

bool PlacedObject::touches(const Bounds& area) const
{
    if (!frame(box).touches(area)) {
        return false;
    }
    std::vector<Vec2> points = outline();
    if (std::ranges::any_of(points, [&](Vec2 point) { return area.touches(Bounds::at(point)); })) {
        return true;
    }
    if (!isClosed()) {
        // There and back, so that the path encloses nothing.
        const std::vector<Vec2> back(points.rbegin(), points.rend());
        points.insert(points.end(), back.begin(), back.end());
    }
    for (Vec2 from = points.back(); const Vec2 to : points) {
        if (segmentPartIn(std::exchange(from, to), to, area)) {
            return true;
        }
    }
    return encloses(points, {area.left, area.top});
}

MapObject PlacedObject::moved(Vec2 pixels) const
{
    MapObject result = *object;
    if (pixels != Vec2{}) {
        result.position = withoutNoise(result.position + projection.inverted().direction(pixels));
    }
    return result;
}

MapObject PlacedObject::rotated(Vec2 centre, double degrees) const
{
    MapObject result = moved(centre + Transform::rotation(degrees)(origin() - centre) - origin());
    result.rotation = normalizedDegrees(result.rotation + degrees);
    return result;
}

MapObject PlacedObject::scaled(Vec2 factors, Vec2 newOrigin) const
{
    MapObject result = moved(newOrigin - origin());
    const Transform scaling = Transform::scaling(factors);
    if (hasPoints()) {
        for (Vec2& point : result.points) {
            point = withoutNoise(scaling(point));
        }
    } else if (result.shape != ObjectShape::Point) {
        result.size = withoutNoise(scaling(Vec2{box.width(), box.height()}));
    }
    return result;
}

MapObject PlacedObject::mirrored(Vec2 centre, bool horizontally) const
{
    const Transform mirror = Transform::translation(centre * -1)
                                 .then(Transform::scaling(horizontally ? Vec2{-1, 1} : Vec2{1, -1}))
                                 .then(Transform::translation(centre));
    MapObject result = moved(mirror(origin()) - origin());
    result.rotation = normalizedDegrees(-result.rotation);
    const Transform wanted = frame.then(mirror);
    if (hasPoints()) {
        const Transform toOwn = wanted.then(objectTransform(result, projection).inverted());
        for (Vec2& point : result.points) {
            point = withoutNoise(toOwn(point));
        }
        return result;
    }

    // A box is its own mirror image, except that an isometric one swaps its sides.
    Vec2 originToCentre;
    if (result.shape == ObjectShape::Tile) {
        result.gid ^= horizontally ? flipHorizontal : flipVertical;
    }
    if (result.shape == ObjectShape::Tile || result.shape == ObjectShape::Text) {
        originToCentre =
            Transform::rotation(result.rotation - object->rotation)(frame(centreOf(box)) - origin());
    } else {
        if (projection.xAxis.x == -projection.yAxis.x) {
            std::swap(result.size.x, result.size.y);
        }
        originToCentre = objectTransform(result, projection).direction(result.size * 0.5);
    }
    result.position = withoutNoise(projection.inverted()(wanted(centreOf(box)) - originToCentre));
    return result;
}

Bounds boundsOf(const std::vector<PlacedObject>& objects)
{
    Bounds result;
    for (const PlacedObject& placed : objects) {
        result.include(placed.bounds());
    }
    return result;
}

Vec2 centreOf(const Bounds& bounds)
{
    return {(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2};
}

double withoutNoise(double value)
{
    constexpr double steps = 1e6;
    return std::round(value * steps) / steps + 0.0; // Adding zero turns -0 into 0.
}

Vec2 withoutNoise(Vec2 point)
{
    return {withoutNoise(point.x), withoutNoise(point.y)};
}

} // namespace tileweld
