#pragma once

#include "tileweld/geometry/Transform.h"

#include <array>
#include <span>

namespace tileweld {

/// A rectangle at any angle, in pixels.
struct TurnedBox {
    Vec2 axis;    ///< Of length 1.
    Bounds reach; ///< From the map's origin: x along `axis`, and y to its right hand.

    /// The least around those points that has a side parallel to the way from `from` to `to`.
    static TurnedBox around(std::span<const Vec2> points, Vec2 from, Vec2 to)
    {
        const double length = distanceBetween(from, to);
        TurnedBox box{{(to.x - from.x) / length, (to.y - from.y) / length}, {}};
        for (const Vec2 point : points) {
            box.reach.include(box.local(point));
        }
        return box;
    }

    Vec2 local(Vec2 point) const { return {dotProduct(point, axis), dotProduct(point, {-axis.y, axis.x})}; }
    Transform toMap() const { return {axis, {-axis.y, axis.x}, {}}; }
    Vec2 centre() const { return toMap()(Vec2{reach.left + reach.right, reach.top + reach.bottom} * 0.5); }
    bool isUpright() const { return axis.x == 0 || axis.y == 0; }

    /// Clockwise on screen.
    std::array<Vec2, 4> corners() const
    {
        const Transform place = toMap();
        return {place(Vec2{reach.left, reach.top}), place(Vec2{reach.right, reach.top}),
                place(Vec2{reach.right, reach.bottom}), place(Vec2{reach.left, reach.bottom})};
    }

    /// Makes each side at least that long. The side on the left hand of the axis stays on its line.
    void widenTo(double side)
    {
        const double lack = std::max(0.0, side - reach.width()) / 2;
        reach = {reach.left - lack, reach.top, reach.right + lack, std::max(reach.bottom, reach.top + side)};
    }
};

} // namespace tileweld
