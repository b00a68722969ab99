#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// The finished, canonical geometry of one group. Polygons are valid by the OGC rules; a ring starts at
/// its least point; polygons, holes and lines are sorted by their points. A line that was joined into a
/// loop repeats its first point.
struct GroupOutline {
    std::string name;
    bool sensor = false;
    PolygonSet polygons;
    std::vector<Line> lines;
    std::vector<Line> oneWayLines; ///< Solid on the right hand: a floor runs left to right.
    /// In place of the polygons of a level that is cut out of its world: stretches of the world's rings. The
    /// first and last points of each are ghosts, and between them a loop repeats its first point.
    std::vector<Line> chains;
    /// With those: the edges that the other levels made, onto which a floor may pass. One group has those of
    /// all.
    std::vector<Segment> edgesBeyond;

    bool isEmpty() const
    {
        return polygons.empty() && lines.empty() && oneWayLines.empty() && chains.empty();
    }
    bool operator==(const GroupOutline&) const = default;
};

/// Sorted by name. No group is empty.
using Outlines = std::vector<GroupOutline>;

/// Follows every edge into rings and gives each hole its polygon. Its cost follows the whole map, so an
/// editor runs it on a copy of the Collision, on another thread. Throws Error past the vertex limit.
Outlines traceOutlines(const Collision& collision, Progress* progress = nullptr);

struct OutlineTotals {
    std::size_t polygons = 0;
    std::size_t holes = 0;
    std::size_t vertices = 0; ///< The polygons' corners.
    std::size_t lines = 0;
    double area = 0; ///< px²
};

OutlineTotals totalsOf(const GroupOutline& group);
OutlineTotals totalsOf(const Outlines& outlines);

} // namespace tileweld
