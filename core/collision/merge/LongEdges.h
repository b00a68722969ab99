#pragma once

#include "bucket/BucketGrid.h"
#include "bucket/Hash.h"

#include <optional>
#include <unordered_map>
#include <vector>

namespace tileweld {

/// A slanted edge that leaves its bucket, and the snap-rounded path that all its buckets agree on.
class LongEdge {
public:
    /// The hot points that the edge meets in one bucket.
    struct Visit {
        LongEdge* edge;
        Cell bucket;
        std::vector<Point> points;
    };

    explicit LongEdge(const Segment& source) : m_source(source) {}

    bool isStraight() const { return m_path.empty(); }

    /// Notes what one bucket now holds. reroute() then takes all such notes into the path, and returns the
    /// stretch that moved: both the old path and the new stay within one unit of it.
    void note(Visit visit) { m_notes.push_back(std::move(visit)); }
    std::optional<Segment> reroute();

    /// Appends the fragments that may touch the window. Returns what the rounding of the edge adds to the
    /// winding number at the window's top-left corner.
    int addFragments(const Window& window, std::vector<Segment>& fragments) const;

    int useCount = 0;

private:
    Segment m_source;
    std::vector<Point> m_path;                       ///< From end to end; empty if it is straight.
    std::vector<std::pair<Cell, Point>> m_hotPoints; ///< With the bucket that found each.
    std::vector<Visit> m_notes;
};

using LongEdges = std::unordered_map<Segment, LongEdge, SegmentHash>;

} // namespace tileweld
