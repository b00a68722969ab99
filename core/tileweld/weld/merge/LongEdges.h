#pragma once

#include "tileweld/weld/bucket/BucketGrid.h"
#include "tileweld/weld/bucket/Hash.h"

#include <optional>
#include <unordered_map>
#include <vector>

namespace tileweld {

/// A slanted edge that leaves its bucket, and the snap-rounded path that all its buckets agree on. It runs
/// downwards; a shape that has it the other way counts it negative, so the seam between two tiles cancels.
class LongEdge {
public:
    /// The hot points that the edge meets in one bucket.
    struct Visit {
        LongEdge* edge;
        Cell bucket;
        std::vector<Point> points;
    };

    explicit LongEdge(const Segment& source) : m_source(source) {}

    const Segment& source() const { return m_source; }
    bool isStraight() const { return m_path.empty(); }

    /// Notes what one bucket now holds. reroute() then takes all such notes into the path, and returns the
    /// stretch that moved: both the old path and the new stay within one unit of it.
    void note(Visit visit) { m_notes.push_back(std::move(visit)); }
    std::optional<Segment> reroute();

    /// Appends the fragments that may touch the window. Returns what the rounding of the edge adds to the
    /// winding number at the window's top-left corner.
    int addFragments(const Window& window, bool isReversed, std::vector<Segment>& fragments) const;

    int count = 0;
    int filedCount = 0;           ///< What the chunks know of `count`.
    std::size_t pendingPlace = 0; ///< While the two differ: its place in the list of such edges.

private:
    Segment m_source;
    std::vector<Point> m_path;                       ///< From end to end; empty if it is straight.
    std::vector<std::pair<Cell, Point>> m_hotPoints; ///< With the bucket that found each.
    std::vector<Visit> m_notes;
};

using LongEdges = std::unordered_map<Segment, LongEdge, SegmentHash>;

} // namespace tileweld
