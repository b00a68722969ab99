#pragma once

#include "tileweld/analysis/reach/Zone.h"
#include "tileweld/base/Progress.h"

#include <array>

// The character is a point, its feet, among walls that have grown by its box. The space between them is cut
// into rooms by level lines. A body is always in one room and leaves it only by a door, so no rounding can
// take it through a wall.

namespace tileweld::reach {

constexpr std::uint32_t none = ~std::uint32_t{0};

/// A line that is not level, and that keeps a body on one side.
struct Barrier {
    Vec2 top;
    Vec2 bottom;
    double facing = 1;    ///< 1 if the open side is the right, -1 if the left.
    bool isSlide = false; ///< It is too steep to stand on, and turns a falling body aside.

    /// Along x, for each pixel down.
    double slant() const { return (bottom.x - top.x) / (bottom.y - top.y); }
    /// Exact at both ends.
    double xAt(double y) const
    {
        return top.x == bottom.x || y == bottom.y ? bottom.x : top.x + (y - top.y) * slant();
    }
    /// Along x, and negative on the closed side.
    double distanceTo(Vec2 point) const { return (point.x - xAt(point.y)) * facing; }
    bool overhangs() const { return (bottom.x - top.x) * facing < 0; }
};

/// A stretch of a room's top or bottom that leads to another.
struct Door {
    Span span;
    std::uint32_t room;
};

/// A trapezoid with a level top and bottom.
struct Room {
    double top = 0;
    double bottom = 0;
    std::array<Barrier, 2> walls; ///< The left and the right.
    std::vector<Door> above;      ///< From left to right, as are the next two.
    std::vector<Door> below;
    std::vector<std::uint32_t> flats;  ///< The treads along its bottom.
    std::vector<std::uint32_t> slopes; ///< Its other treads.
    std::vector<Barrier> gates;        ///< One-way lines that face sideways. Each crosses the whole room.

    Span spanAt(double y) const { return {walls[0].xAt(y), walls[1].xAt(y)}; }
    Bounds bounds() const;
};

/// Those that touch the span.
std::span<const Door> doorsIn(const std::vector<Door>& doors, Span span);

/// Of all the space within the coordinate limit that the `outline` does not enclose. No room reaches across
/// one of the `cuts`, which are level and run to the right. Throws Cancelled.
std::vector<Room> roomsAround(std::span<const Segment> outline, std::vector<Segment> cuts,
                              Progress* progress);

} // namespace tileweld::reach
