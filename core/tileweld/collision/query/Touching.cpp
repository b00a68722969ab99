#include "tileweld/collision/query/Touching.h"
#include "tileweld/collision/query/ExactNumber.h"

namespace tileweld {

Vec2 outwardNormal(const Segment& edge)
{
    const Vec2 from = toPixels(edge.from);
    const Vec2 to = toPixels(edge.to);
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    return {(to.y - from.y) / length, (from.x - to.x) / length};
}

int sideOfLine(Vec2 from, Vec2 to, Vec2 point)
{
    // Most edges and many rays are level or upright, and would otherwise take the slow way to each 0.
    if (from.x == to.x || from.y == to.y) {
        const auto signOf = [](double start, double end) { return int{end > start} - int{end < start}; };
        return signOf(from.x, to.x) * signOf(from.y, point.y) -
               signOf(from.y, to.y) * signOf(from.x, point.x);
    }
    return exactSign(
        [&](auto number) { return Displacement(number, from, to).cross({number, from, point}); });
}

bool covers(const Circle& circle, Vec2 point)
{
    return exactSign([&](auto number) {
               const Displacement way(number, circle.centre, point);
               return number(circle.radius) * number(circle.radius) - way.dot(way);
           }) >= 0;
}

bool touches(const Segment& segment, const Circle& circle)
{
    const Vec2 from = toPixels(segment.from);
    const Vec2 to = toPixels(segment.to);
    if (from.x == to.x || from.y == to.y) {
        return covers(circle, clampedTo(boundsBetween(from, to), circle.centre));
    }
    const auto isCentreBehind = [&](Vec2 end, Vec2 otherEnd) {
        return exactSign([&](auto number) {
                   return Displacement(number, end, otherEnd).dot({number, end, circle.centre});
               }) <= 0;
    };
    if (isCentreBehind(from, to)) {
        return covers(circle, from);
    }
    if (isCentreBehind(to, from)) {
        return covers(circle, to);
    }
    return exactSign([&](auto number) {
               const Displacement along(number, from, to);
               const auto across = along.cross({number, from, circle.centre});
               return number(circle.radius) * number(circle.radius) * along.dot(along) - across * across;
           }) >= 0;
}

bool touches(const Segment& segment, const Bounds& rectangle)
{
    const Vec2 from = toPixels(segment.from);
    const Vec2 to = toPixels(segment.to);
    if (!boundsBetween(from, to).touches(rectangle)) {
        return false;
    }
    // The two corners that lie farthest to either side of the line.
    const bool falls = (to.x > from.x) == (to.y > from.y);
    const Vec2 top{falls ? rectangle.right : rectangle.left, rectangle.top};
    const Vec2 bottom{falls ? rectangle.left : rectangle.right, rectangle.bottom};
    return sideOfLine(from, to, top) * sideOfLine(from, to, bottom) <= 0;
}

bool touches(const Segment& segment, const Ray& ray)
{
    const Vec2 from = toPixels(segment.from);
    const Vec2 to = toPixels(segment.to);
    return boundsBetween(from, to).touches(boundsBetween(ray.from, ray.to)) &&
           sideOfLine(from, to, ray.from) * sideOfLine(from, to, ray.to) <= 0 &&
           sideOfLine(ray.from, ray.to, from) * sideOfLine(ray.from, ray.to, to) <= 0;
}

} // namespace tileweld
