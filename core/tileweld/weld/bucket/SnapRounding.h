#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/weld/bucket/BucketGrid.h"

#include <span>
#include <vector>

namespace tileweld {

/// Snap rounding. Each lattice point owns the half-open unit square around it, which is hot if it holds a
/// vertex or a crossing. An edge is bent through the centre of every hot square that it meets. The
/// fragments then meet only at their ends or coincide, and none has moved by more than half a unit.
class HotPixels {
public:
    explicit HotPixels(std::int64_t mostCrossings = limits::resultVertices) : m_mostCrossings(mostCrossings)
    {
    }

    /// The vertices and crossings of `edges`, and `others`, as far as they are in the window.
    /// Throws Error if the window has too many crossings.
    void find(const Window& window, std::span<const Segment> edges, std::span<const Point> others = {});

    bool hasCrossings() const { return m_hasCrossings; }

    /// Appends those that the edge meets between its ends, in no order.
    void addMetBy(const Segment& edge, std::vector<Point>& points) const;

private:
    void buildTree(std::size_t first, std::size_t end, bool splitsX);
    void search(const Segment& edge, std::size_t first, std::size_t end, bool splitsX, Window area,
                std::vector<Point>& points) const;

    std::int64_t m_mostCrossings;
    Window m_window{};
    std::vector<Point> m_points; ///< As a k-d tree: the middle of each range splits it.
    std::vector<Segment> m_edgesByTop;
    bool m_hasCrossings = false;
};

/// Whether each has an end on either side of the other.
inline bool crossEachOther(const Segment& first, const Segment& second)
{
    const auto straddles = [](const Segment& line, const Segment& edge) {
        return orientation(line.from, line.to, edge.from) * orientation(line.from, line.to, edge.to) < 0;
    };
    return straddles(first, second) && straddles(second, first);
}

/// The hot point of two edges that cross each other.
Point roundedCrossing(const Segment& first, const Segment& second);

/// Whether the edge meets the square of a hot point that is not one of its ends.
inline bool bendsAt(const Segment& edge, Point point)
{
    const std::int64_t dx = std::int64_t{edge.to.x} - edge.from.x;
    const std::int64_t dy = std::int64_t{edge.to.y} - edge.from.y;
    const std::int64_t reach = std::abs(dx) + std::abs(dy);
    // Unsigned, as it may wrap for a point far from the edge; the box rules those out.
    const std::uint64_t side = static_cast<std::uint64_t>(dx * (std::int64_t{point.y} - edge.from.y)) -
                               static_cast<std::uint64_t>(dy * (std::int64_t{point.x} - edge.from.x));
    if (side + reach > 2 * static_cast<std::uint64_t>(reach) || point == edge.from || point == edge.to ||
        !windowAround(edge).contains(point)) [[likely]] {
        return false;
    }
    // Of its corners a square owns only the top-left one.
    const auto doubled = static_cast<std::int64_t>(2 * side);
    return std::abs(doubled) < reach || doubled == dx - dy;
}

/// Rises strictly along the edge's snap-rounded path.
inline std::int64_t progressAlong(const Segment& edge, Point point)
{
    return (edge.to.x < edge.from.x ? -std::int64_t{point.x} : point.x) +
           (edge.to.y < edge.from.y ? -std::int64_t{point.y} : point.y);
}

/// Turns the hot points that an edge meets into its path from end to end.
void makePath(const Segment& edge, std::vector<Point>& points);

} // namespace tileweld
