#pragma once

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/bucket/BucketGrid.h"
#include "tileweld/weld/bucket/Hash.h"

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace tileweld {

/// A slanted edge that leaves its bucket, and the snap-rounded path that all its buckets agree on. It runs
/// downwards; a shape that has it the other way counts it negative, so the seam between two tiles cancels.
class LongEdge {
public:
    explicit LongEdge(const Segment& source) : m_source(source) {}

    const Segment& source() const { return m_source; }
    bool isStraight() const { return m_bends.empty(); }

    /// Takes the hot points that it now meets in one bucket into its path. Returns the stretch that moved:
    /// both the old path and the new stay within one unit of it.
    std::optional<Segment> reroute(const BucketGrid& grid, Cell bucket, std::span<const Point> hotPoints);

    /// Appends the fragments that may touch the window. Returns what the rounding of the edge adds to the
    /// winding number at the window's top-left corner.
    int addFragments(const Window& window, bool isReversed, std::vector<Segment>& fragments) const;

    int count = 0;
    int filedCount = 0;             ///< What the chunks know of `count`.
    std::uint32_t pendingPlace = 0; ///< While the two differ: its place in the list of such edges.

private:
    struct Bend {
        Point at;
        std::uint8_t finders; ///< A bit for each bucket that found it. Up to four share a point.
        bool isNew;
    };

    /// The first bend that may be in the window, and the first that lies past it.
    std::pair<std::size_t, std::size_t> bendsNear(const Window& window) const;
    /// The fragment that leads to that bend, or from the last one to the end.
    Segment fragmentTo(std::size_t bend) const
    {
        return {bend > 0 ? m_bends[bend - 1].at : m_source.from,
                bend < m_bends.size() ? m_bends[bend].at : m_source.to};
    }

    Segment m_source;
    std::vector<Bend> m_bends; ///< In the order of the path.
};

/// The hot points that long edges meet in some buckets.
struct LongEdgeVisits {
    struct Visit {
        LongEdge* edge;
        Cell bucket;
        RingRange points;
    };
    std::vector<Visit> visits;
    std::vector<Point> points;
};

using LongEdges = std::unordered_map<Segment, LongEdge, SegmentHash>;

} // namespace tileweld
