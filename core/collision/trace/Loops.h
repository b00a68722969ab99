#pragma once

#include "PolygonSet.h"

namespace tileweld {

/// A finished ring that has yet to find its polygon.
struct Loop {
    Point least;
    RingRange range;
    std::uint32_t run; ///< The run of the outline that it came from.
    bool isHole;
};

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
             std::vector<Loop>& loops);

private:
    std::vector<std::uint32_t> m_lastPosition; ///< By a shared point's number. May be left from another walk.
    std::vector<Point> m_cutPoints;
    std::vector<std::uint32_t> m_cutSizes;
};

/// Whether `first` sorts before `second` by its points.
inline bool isBefore(const Loop& first, const Loop& second, const Point* points)
{
    return first.least != second.least ? first.least < second.least
                                       : points[first.range.first + 1] < points[second.range.first + 1];
}

/// Union-find over runs of the outline: those in one set bound the same solid area.
inline std::uint32_t rootOf(std::vector<std::uint32_t>& parents, std::uint32_t run)
{
    while (parents[run] != run) {
        run = parents[run] = parents[parents[run]];
    }
    return run;
}

inline void unite(std::vector<std::uint32_t>& parents, std::uint32_t first, std::uint32_t second)
{
    first = rootOf(parents, first);
    second = rootOf(parents, second);
    parents[std::max(first, second)] = std::min(first, second);
}

} // namespace tileweld
