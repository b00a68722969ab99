#pragma once

#include "PolygonSet.h"
#include "Progress.h"
#include "query/BoxTree.h"

#include <functional>

namespace tileweld::problems {

/// A ring or an open line of some Outlines.
struct Chain {
    std::span<const Point> points;
    std::uint32_t group = 0;
    bool isRing = true;
    bool isSliver = false;

    std::size_t edgeCount() const { return points.size() - (isRing ? 0 : 1); }
};

struct ChainEdge {
    const Chain* chain;
    std::size_t index;

    /// 0 is the edge's start and 1 its end. Beyond those it goes round a ring.
    Point point(std::ptrdiff_t step) const
    {
        const auto count = std::ssize(chain->points);
        const std::ptrdiff_t at = static_cast<std::ptrdiff_t>(index) + step;
        return chain->points[at >= 0 && at < count ? at : (at % count + count) % count];
    }
    Vec2 pixel(std::ptrdiff_t step) const { return toPixels(point(step)); }
};

/// Finds edges that are near each other, by nested boxes round short runs of them. Unlike a grid, its size
/// does not depend on how long the edges are or how far apart. It points into the chains.
class EdgeTree {
public:
    EdgeTree(std::span<const Chain> chains, Progress* progress);

    /// Each pair of edges whose boxes come within `reach` px, once.
    void forEachPair(double reach, const std::function<void(ChainEdge, ChainEdge)>& visit) const;
    /// Each edge whose box comes within `reach` px of the point.
    void forEachNear(Vec2 point, double reach, const std::function<void(ChainEdge)>& visit) const;

private:
    struct Run {
        const Chain* chain;
        std::size_t first;
        std::size_t count;

        ChainEdge edge(std::size_t index) const { return {chain, first + index}; }
    };

    std::vector<Run> m_runs;
    std::vector<Bounds> m_boxes;
    BoxTree m_tree;
    Progress* m_progress;
};

} // namespace tileweld::problems
