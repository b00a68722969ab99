#pragma once

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/bucket/EdgeBoxes.h"
#include "tileweld/weld/bucket/PointTable.h"

namespace tileweld {

/// Whether each edge follows on from the last, or starts a new ring once that has closed.
bool formsRings(std::span<const Segment> edges);
/// Puts them in such an order. As many must start at each point as end there.
void orderAsRings(std::vector<Segment>& edges);

/// The Welder's quick way for a few whole rings, with the same outline. It sorts and sweeps nothing: it bends
/// the rings through their hot points, and walks round each with the winding number on its left hand. That
/// changes only where another ring passes through the same point.
class RingWelder {
public:
    /// Forgets the rings so far.
    void clear();
    /// The edges form rings, with their solid on the right. `isClean` is as solidEdges() sets it.
    void add(std::span<const Segment> edges, Point offset, bool isClean);
    /// False if the edges are too many, reach too far or cross too often.
    bool weld();

    std::span<const Segment> edges() const { return m_edges; }
    std::span<const Segment> outline() const { return m_outline; }
    /// Appends the outline's rings, with all their points, and the points at which they touch. None touches
    /// itself. It may be called once.
    void addRings(std::vector<Point>& points, std::vector<RingRange>& rings, std::vector<Point>& contacts);

    /// Whether two rings share a whole slanted edge, one from each side.
    bool hasSlantedSeam() const { return m_hasSlantedSeam; }
    /// Whether `test(edge, point)` holds for any hot point that an edge is bent through.
    template <typename Test>
    bool hasBend(const Test& test) const
    {
        return std::any_of(m_passes.begin() + std::ssize(m_edges), m_passes.end(),
                           [&](const Pass& pass) { return test(m_edges[pass.edge], pass.at); });
    }

private:
    using Index = std::uint16_t;

    /// One passage of a ring through a point. Each edge's start has the edge's index; the bends follow.
    struct Pass {
        Point at;
        Index edge;
        Index next;
        Index previous;
        Index sibling;          ///< Those at one point form a circle.
        bool isOutline = false; ///< From here to the next.
        bool isInRing = false;
    };

    void bendAtVertices();
    bool bendAtCrossings();
    void bend(std::uint32_t edge, Point point);
    void linkSiblings();
    bool walkRing(Index start);
    int windingLeftOf(Index pass) const;
    int windingChange(Index own, Point from, Point to) const;
    bool leadsItsBundle(Index pass) const;
    /// The pass that the outline goes on from, and whether there was a choice.
    std::pair<Index, bool> outlineAfter(Index pass) const;

    std::vector<Segment> m_edges;
    std::vector<std::uint32_t> m_firstRivals; ///< By edge: the first later one that it may touch.
    Window m_around{};
    EdgeBoxes m_boxes;
    PointTable m_table;
    std::vector<Pass> m_passes;
    std::vector<Index> m_ringStarts;
    std::vector<std::pair<Index, Index>> m_crossings; ///< Of edges, up to m_crossingCount.
    std::size_t m_crossingCount = 0;
    std::vector<Segment> m_outline;
    std::vector<Point> m_walk;
    bool m_hasSlantedSeam = false;
};

} // namespace tileweld
