#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/query/BoxTree.h"
#include "tileweld/geometry/PolygonSet.h"

#include <functional>

namespace tileweld::problems {

/// A ring or an open line of some Outlines.
struct Contour {
    std::span<const Point> points;
    std::uint32_t group = 0;
    bool isRing = true;
    bool isSliver = false;

    std::size_t edgeCount() const { return points.size() - (isRing ? 0 : 1); }
};

struct ContourEdge {
    const Contour* contour;
    std::size_t index;

    /// 0 is the edge's start and 1 its end. Beyond those it goes round a ring.
    Point point(std::ptrdiff_t step) const
    {
        const auto count = std::ssize(contour->points);
        const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(index) + step;
        return contour->points[at >= 0 && at < count ? at : (at % count + count) % count];
    }
    Vec2 pixel(std::ptrdiff_t step) const { return toPixels(point(step)); }
};

/// Finds edges that are near each other, by nested boxes round short runs of them. Unlike a grid, its size
/// does not depend on how long the edges are or how far apart. It points into the contours.
class EdgeTree {
public:
    EdgeTree(std::span<const Contour> contours, Progress* progress);

    /// Each pair of edges whose boxes come within `reach` px, once.
    void forEachPair(double reach, const std::function<void(ContourEdge, ContourEdge)>& visit) const;
    /// Each edge whose box comes within `reach` px of the point.
    void forEachNear(Vec2 point, double reach, const std::function<void(ContourEdge)>& visit) const;

private:
    struct Run {
        const Contour* contour;
        std::size_t first;
        std::size_t count;

        ContourEdge edge(std::size_t index) const { return {contour, first + index}; }
    };

    std::vector<Run> m_runs;
    std::vector<Bounds> m_boxes;
    BoxTree m_tree;
    Progress* m_progress;
};

} // namespace tileweld::problems
