#pragma once

#include "tileweld/geometry/Point.h"

// Exact for all points within the coordinate limit.
namespace tileweld {

/// Twice the signed area of the triangle: positive if it runs clockwise on screen.
constexpr Wide cross(Point a, Point b, Point c)
{
    return Wide{(std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y)} -
           (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
}

/// The sign of cross(): 1 if `c` lies on the right hand of a→b on screen, -1 on the left, 0 on the line.
constexpr int orientation(Point a, Point b, Point c)
{
    const std::int64_t first = (std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y);
    const std::int64_t second = (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
    return static_cast<int>(first > second) - static_cast<int>(first < second);
}

/// The same for a point (x, y) that is in lattice units but not on the lattice.
int orientation(Point a, Point b, double x, double y);

/// Whether a ray going right from (x, y), in lattice units, crosses the edge. This half-open rule puts
/// left and top borders inside a polygon, and right and bottom ones outside.
inline bool rayCrosses(Point a, Point b, double x, double y)
{
    if ((a.y > y) == (b.y > y)) {
        return false;
    }
    return (a.y < b.y ? orientation(a, b, x, y) : orientation(b, a, x, y)) > 0;
}

} // namespace tileweld
