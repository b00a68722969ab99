#pragma once

#include "tileweld/grid/Grid.h"

#include <numbers>

// All in pixels. The checks judge what a designer meant, so unlike the merge they need not be exact.
namespace tileweld::problems {

constexpr double latticeStep = 1.0 / unitsPerPixel;

/// An outline that turns by less than this at a point is taken for a curve there.
constexpr double gentleTurn = 35 * std::numbers::pi / 180;

/// The widest gap or highest step that is taken for a slip of the hand. Larger tiles are drawn on from
/// farther away.
inline double hairlineOf(const Grid& grid)
{
    const double size = std::max(grid.tileWidth, grid.tileHeight);
    const double hairline = size < 16 ? size / 16 : std::clamp(size / 32, 1.0, 4.0);
    return std::min(hairline, std::min(grid.tileWidth, grid.tileHeight) / 8.0);
}

/// How far a corner that was clicked by hand may lie from that of a diamond or hexagon, in pixels.
inline double slipReachOf(const Grid& grid)
{
    return 2 * hairlineOf(grid);
}

inline bool isWhole(double value)
{
    return std::abs(value - std::round(value)) < latticeStep / 2;
}

inline bool isWhole(Vec2 point)
{
    return isWhole(point.x) && isWhole(point.y);
}

/// Measures along and across a directed edge.
struct Ruler {
    Vec2 origin;
    double length;
    Vec2 direction;

    Ruler(Vec2 from, Vec2 to)
        : origin(from), length(distanceBetween(from, to)),
          direction(length > 0 ? Vec2{(to.x - from.x) / length, (to.y - from.y) / length} : Vec2{1, 0})
    {
    }

    Vec2 at(double distance) const { return origin + direction * distance; }
    double along(Vec2 point) const
    {
        return (point.x - origin.x) * direction.x + (point.y - origin.y) * direction.y;
    }
    /// Positive on the left hand, which for an outline is the open side.
    double above(Vec2 point) const
    {
        return (point.x - origin.x) * direction.y - (point.y - origin.y) * direction.x;
    }
    Vec2 nearest(Vec2 point) const { return nearestOnSegment(point, origin, at(length)); }
    double distanceTo(Vec2 point) const { return distanceBetween(point, nearest(point)); }
    /// In radians, positive if clockwise on screen.
    double turnTo(const Ruler& next) const
    {
        return std::atan2(direction.x * next.direction.y - direction.y * next.direction.x,
                          direction.x * next.direction.x + direction.y * next.direction.y);
    }
};

inline double turnAt(Vec2 before, Vec2 at, Vec2 after)
{
    return Ruler(before, at).turnTo(Ruler(at, after));
}

} // namespace tileweld::problems
