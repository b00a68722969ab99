#pragma once

#include "tileweld/geometry/Point.h"

namespace tileweld {

/// An affine map of pixels: `origin + xAxis * x + yAxis * y`.
struct Transform {
    Vec2 xAxis{1, 0};
    Vec2 yAxis{0, 1};
    Vec2 origin{0, 0};

    static Transform translation(Vec2 offset) { return {{1, 0}, {0, 1}, offset}; }
    static Transform scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}, {}}; }
    /// Clockwise on screen, about (0, 0). Quarter turns are exact.
    static Transform rotation(double degrees);

    Vec2 operator()(Vec2 point) const { return direction(point) + origin; }
    Vec2 direction(Vec2 vector) const { return xAxis * vector.x + yAxis * vector.y; }
    /// This map first, then `next`.
    Transform then(const Transform& next) const
    {
        return {next.direction(xAxis), next.direction(yAxis), next(origin)};
    }
    /// Negative if the map mirrors.
    double determinant() const { return xAxis.x * yAxis.y - xAxis.y * yAxis.x; }
    /// The identity if there is no inverse.
    Transform inverted() const;
    /// The bounds of the image of a rectangle.
    Bounds operator()(const Bounds& bounds) const;

    bool operator==(const Transform&) const = default;
};

} // namespace tileweld
