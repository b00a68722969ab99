#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <limits>

#if !defined(__SIZEOF_INT128__) || defined(_MSC_VER)
#define TILEWELD_LACKS_INT128
#include <boost/multiprecision/cpp_int.hpp>
#endif

// Map space has y pointing down. Results lie on a lattice of 1/256 px.
namespace tileweld {

constexpr int unitsPerPixel = 256;

/// Lattice units, within ±2^30. A difference of two needs 64 bits.
using Coord = std::int32_t;

/// Holds any product of three coordinate differences.
#ifdef TILEWELD_LACKS_INT128
using Wide = boost::multiprecision::int128_t;
#else
__extension__ using Wide = __int128;
#endif

/// A lattice point. Points order by y, then x.
struct Point {
    Coord x;
    Coord y;

    /// Orders as the points do.
    constexpr std::int64_t key() const { return std::int64_t{y} * (std::int64_t{1} << 32) + x; }
    constexpr bool operator==(const Point&) const = default;
    constexpr auto operator<=>(const Point& other) const { return key() <=> other.key(); }
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

/// A directed edge. Where it bounds an area, that lies on its right hand as seen on screen.
struct Segment {
    Point from;
    Point to;

    constexpr auto operator<=>(const Segment&) const = default;
};

/// A position or a size in pixels, not rounded.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
};

constexpr double dotProduct(Vec2 first, Vec2 second)
{
    return first.x * second.x + first.y * second.y;
}

/// Unlike hypot, sqrt gives the same bits with every C library.
inline double distanceBetween(Vec2 first, Vec2 second)
{
    return std::sqrt(dotProduct(second - first, second - first));
}

constexpr Vec2 nearestOnSegment(Vec2 point, Vec2 from, Vec2 to)
{
    const Vec2 along = to - from;
    return along == Vec2{}
               ? from
               : from +
                     along * std::clamp(dotProduct(point - from, along) / dotProduct(along, along), 0.0, 1.0);
}

inline double distanceToSegment(Vec2 point, Vec2 from, Vec2 to)
{
    const Vec2 along = to - from;
    if (dotProduct(point - from, along) <= 0) {
        return distanceBetween(point, from);
    }
    if (dotProduct(point - to, along) >= 0) {
        return distanceBetween(point, to);
    }
    // By the triangle's area, which is exactly 0 for lattice points in a line.
    return std::abs(along.x * (point.y - from.y) - along.y * (point.x - from.x)) / distanceBetween(from, to);
}

/// A rectangle in pixels, borders included. It starts empty.
struct Bounds {
    double left = std::numeric_limits<double>::infinity();
    double top = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double bottom = -std::numeric_limits<double>::infinity();

    static constexpr Bounds at(Vec2 point) { return {point.x, point.y, point.x, point.y}; }

    constexpr bool operator==(const Bounds&) const = default;
    constexpr bool isEmpty() const { return left > right || top > bottom; }
    constexpr double width() const { return right - left; }
    constexpr double height() const { return bottom - top; }
    constexpr void include(Vec2 point) { include(Bounds::at(point)); }
    constexpr void include(const Bounds& other)
    {
        *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                 std::max(bottom, other.bottom)};
    }
    constexpr bool touches(const Bounds& other) const
    {
        return left <= other.right && other.left <= right && top <= other.bottom && other.top <= bottom;
    }
};

constexpr Bounds boundsBetween(Vec2 first, Vec2 second)
{
    return {std::min(first.x, second.x), std::min(first.y, second.y), std::max(first.x, second.x),
            std::max(first.y, second.y)};
}

constexpr Bounds grown(const Bounds& bounds, double margin)
{
    return {bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin};
}

constexpr Bounds moved(const Bounds& bounds, Vec2 offset)
{
    return {bounds.left + offset.x, bounds.top + offset.y, bounds.right + offset.x, bounds.bottom + offset.y};
}

constexpr double toPixels(std::int64_t units)
{
    return static_cast<double>(units) / unitsPerPixel;
}

constexpr Vec2 toPixels(Point point)
{
    return {toPixels(point.x), toPixels(point.y)};
}

/// In pixels.
inline double distanceToEdge(Vec2 point, const Segment& edge)
{
    return distanceToSegment(point, toPixels(edge.from), toPixels(edge.to));
}

/// Rounds half up. The caller keeps `pixels` within limits::coordinatePx.
inline Coord toLattice(double pixels)
{
    return static_cast<Coord>(std::floor(pixels * unitsPerPixel + 0.5));
}

inline Point toLattice(Vec2 pixels)
{
    return {toLattice(pixels.x), toLattice(pixels.y)};
}

/// Division that rounds towards minus infinity. `divisor` is positive.
template <typename Integer>
constexpr Integer floorDiv(Integer value, Integer divisor)
{
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

} // namespace tileweld
