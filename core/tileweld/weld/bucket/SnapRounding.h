#pragma once

#include "tileweld/weld/bucket/BucketGrid.h"

#include <span>
#include <vector>

namespace tileweld {

/// Snap rounding. Each lattice point owns the half-open unit square around it, which is hot if it holds a
/// vertex or a crossing. An edge is bent through the centre of every hot square that it meets. The
/// fragments then meet only at their ends or coincide, and none has moved by more than half a unit.
class HotPixels {
public:
    /// The vertices and crossings of `edges`, and `others`, as far as they are in the window.
    /// Throws Error if there are more crossings than a result may have vertices.
    void find(const Window& window, std::span<const Segment> edges, std::span<const Point> others = {});

    bool hasCrossings() const { return m_hasCrossings; }

    /// Appends those that the edge meets between its ends, in no order.
    void addMetBy(const Segment& edge, std::vector<Point>& points) const;

private:
    void buildTree(std::size_t first, std::size_t end, bool splitsX);
    void search(const Segment& edge, std::size_t first, std::size_t end, bool splitsX, Window area,
                std::vector<Point>& points) const;

    Window m_window{};
    std::vector<Point> m_points; ///< As a k-d tree: the middle of each range splits it.
    std::vector<Segment> m_edgesByTop;
    bool m_hasCrossings = false;
};

/// Rises strictly along the edge's snap-rounded path.
inline std::int64_t progressAlong(const Segment& edge, Point point)
{
    return (edge.to.x < edge.from.x ? -std::int64_t{point.x} : point.x) +
           (edge.to.y < edge.from.y ? -std::int64_t{point.y} : point.y);
}

/// Turns the hot points that an edge meets into its path from end to end.
void makePath(const Segment& edge, std::vector<Point>& points);

} // namespace tileweld
