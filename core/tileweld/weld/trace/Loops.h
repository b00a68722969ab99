#pragma once

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/weld/bucket/LeastPoint.h"

namespace tileweld {

/// A finished ring that has yet to find its polygon.
struct Loop {
    static constexpr std::uint32_t runMask = (1U << 31) - 1;

    RingRange range;
    std::uint32_t run : 31; ///< The run of the outline that it came from; later, the area that it bounds.
    std::uint32_t isHole : 1;
};

/// Of a ring that starts at its least point.
inline Loop loopOf(const Point* points, RingRange range, std::uint32_t run)
{
    const Point* ring = points + range.first;

    return {range, run & Loop::runMask, orientation(ring[range.size - 1], ring[0], ring[1]) < 0};
}

/// A point of a walk at which solid areas touch.
struct SharedPoint {
    std::uint32_t position; ///< In the points.
    std::uint32_t number;   ///< The same for each pass through that point.
};

/// A walk round one solid area may pass a point twice, where a hole touches the outline or another hole.
/// This cuts walks there, so that no ring touches itself, and turns each ring to start at its least point.
class LoopCutter {
public:
    /// Reorders the walk's points in place.
    void cut(Point* points, RingRange walk, std::span<const SharedPoint> shared, std::uint32_t run,
             std::vector<Loop>& loops)
    {
        if (shared.size() < 2) {
            addLoop(points, walk, run, loops);
        } else {
            cutAtRepeats(points, walk, shared, run, loops);
        }
    }

private:
    [[gnu::always_inline]] static void addLoop(Point* points, RingRange range, std::uint32_t run,
                                               std::vector<Loop>& loops)
    {
        if (const std::uint32_t least = leastPosition(points, range); least != range.first) {
            std::rotate(points + range.first, points + least, points + range.first + range.size);
        }
        loops.push_back(loopOf(points, range, run));
    }
    void cutAtRepeats(Point* points, RingRange walk, std::span<const SharedPoint> shared, std::uint32_t run,
                      std::vector<Loop>& loops);

    std::vector<std::uint32_t> m_lastPosition; ///< By a shared point's number. May be left from another walk.
    std::vector<Point> m_cutPoints;
    std::vector<std::uint32_t> m_cutSizes;
};

/// Whether `first` sorts before `second` by its points. No two rings share an edge.
inline bool isBefore(const Loop& first, const Loop& second, const Point* points)
{
    const Point* ours = points + first.range.first;
    const Point* theirs = points + second.range.first;
    return ours[0] != theirs[0] ? ours[0].key() < theirs[0].key() : ours[1].key() < theirs[1].key();
}

void sortLoops(std::span<Loop> loops, const Point* points);

} // namespace tileweld
