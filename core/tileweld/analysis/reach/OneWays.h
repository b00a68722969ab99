#pragma once

#include "tileweld/geometry/PolygonSet.h"

namespace tileweld::reach {

/// Whether a line, whose points have been rounded to the lattice, is no steeper than that many degrees.
bool isWalkable(Vec2 from, Vec2 to, double maxSlope);

/// Where a box's feet are when it meets one-way lines from their open side. One that faces up and is too
/// steep to stand on is left out, since the character may drop through it.
struct OneWays {
    std::vector<Segment> flats;    ///< They run to the right, and no two touch.
    std::vector<Segment> slopes;   ///< They run to the right.
    std::vector<Segment> ceilings; ///< Level, and to the right.
    std::vector<Segment> gates;    ///< The other lines, with the open side on the left hand.

    /// `box` lies on the lattice, around the feet.
    OneWays(const std::vector<const Line*>& lines, const Bounds& box, double maxSlope);

    std::vector<Segment> all() const;
    /// Where rooms must end, so that each of these lies along a room's border or crosses the whole room.
    std::vector<Segment> cuts() const;
};

} // namespace tileweld::reach
