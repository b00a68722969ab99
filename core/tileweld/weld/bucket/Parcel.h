#pragma once

#include "tileweld/geometry/Predicates.h"
#include "tileweld/weld/bucket/BucketGrid.h"

#include <span>
#include <vector>

namespace tileweld {

/// 1 or -1 if a ray going right from `point` crosses the edge as it runs down or up; otherwise 0.
inline int windingCrossing(const Segment& edge, Point point)
{
    const int direction = (edge.from.y <= point.y ? 1 : 0) - (edge.to.y <= point.y ? 1 : 0);
    return direction * int{direction * orientation(edge.from, edge.to, point) > 0};
}

/// What an edge adds to the winding number at `point`, in a window whose right side is at `right`. It is
/// the crossing of a ray going right, less that of a vertical from each end beyond that side. The
/// verticals cancel along a ring, and they make the share of an edge that misses the window the same all
/// over it. So a window needs only the edges that pass through it, and one constant.
inline int windingShare(const Segment& edge, Point point, Coord right)
{
    const auto vertical = [&](Point end) { return int{end.x >= right} & int{end.y <= point.y}; };
    return windingCrossing(edge, point) - vertical(edge.from) + vertical(edge.to);
}

struct Sketch;

/// The welded area of one group in one bucket. Its edges live elsewhere.
struct Parcel {
    /// In the frame of the edges. A parcel that many buckets share starts at (0, 0). One that a long edge
    /// passes through is in map space, as that edge's ends may be anywhere.
    Window window;
    /// The parts of the outline that pass through the window's interior, solid on their right. Level and
    /// upright ones are cut at its border; slanted ones are whole.
    std::span<const Segment> edges;
    bool isCornerSolid = false;   ///< Just inside the top-left corner, along the top side.
    bool parity = false;          ///< The constant that completes the edges' shares.
    std::uint32_t innerCount = 0; ///< How many of the last edges are known not to reach the border.
    Sketch* sketch = nullptr;     ///< Where a shared parcel's drawing is kept.

    static Parcel of(const Window& window, std::span<const Segment> edges, bool isCornerSolid)
    {
        int shares = isCornerSolid ? 1 : 0;
        for (const Segment& edge : edges) {
            shares += windingShare(edge, window.min, window.max.x);
        }
        return {window, edges, isCornerSolid, shares % 2 != 0};
    }

    std::span<const Segment> outerEdges() const { return edges.first(edges.size() - innerCount); }

    /// (x, y) is in lattice units and in the bucket that starts at `origin`.
    bool contains(Point origin, double x, double y) const
    {
        const Point shift = origin - window.min;
        const auto hasVertical = [&](Point own, Point placed) {
            return (own.x >= window.max.x ? placed.y : HUGE_VAL) <= y;
        };
        bool inside = parity;
        for (const Segment& edge : edges) {
            const auto [from, to] = edge + shift;
            inside ^= rayCrosses(from, to, x, y);
            inside ^= hasVertical(edge.from, from) != hasVertical(edge.to, to);
        }
        return inside;
    }
};

} // namespace tileweld
