#pragma once

#include "tileweld/geometry/Predicates.h"
#include "tileweld/grid/Chunks.h"

#include <array>
#include <bit>
#include <functional>

namespace tileweld {

/// A closed rectangle of the lattice.
struct Window {
    Point min;
    Point max;

    bool contains(Point point) const
    {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    Point clamp(Point point) const
    {
        return {std::clamp(point.x, min.x, max.x), std::clamp(point.y, min.y, max.y)};
    }
    Window grown() const { return {min - Point{1, 1}, max + Point{1, 1}}; }
};

inline Window windowAround(const Segment& edge)
{
    return {{std::min(edge.from.x, edge.to.x), std::min(edge.from.y, edge.to.y)},
            {std::max(edge.from.x, edge.to.x), std::max(edge.from.y, edge.to.y)}};
}

/// Whether the window has corners on both sides of the edge's line.
inline bool separatesCorners(const Segment& edge, const Window& window)
{
    const bool falls = (edge.to.x > edge.from.x) == (edge.to.y > edge.from.y);
    const Point top{falls ? window.max.x : window.min.x, window.min.y};
    const Point bottom{falls ? window.min.x : window.max.x, window.max.y};
    return orientation(edge.from, edge.to, top) * orientation(edge.from, edge.to, bottom) < 0;
}

inline bool isSlanted(const Segment& edge)
{
    return edge.from.x != edge.to.x && edge.from.y != edge.to.y;
}

inline Segment operator+(const Segment& edge, Point offset)
{
    return {edge.from + offset, edge.to + offset};
}

using RowMask = std::uint32_t; ///< Bit x is the bucket in column x.
using ChunkMask = std::array<RowMask, chunkSize>;

/// The columns from `first` up to `end`, as far as they are in the row.
constexpr RowMask columnsMask(int first, int end)
{
    const auto below = [](int column) { return (std::uint64_t{1} << std::clamp(column, 0, chunkSize)) - 1; };
    return static_cast<RowMask>(below(end) & ~below(first));
}

/// As std::popcount, which is a library call on the baseline x86-64.
constexpr int countColumns(RowMask mask)
{
    mask -= (mask >> 1) & 0x55555555;
    mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
    return static_cast<int>((((mask + (mask >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24);
}

template <typename Visit>
void forEachColumn(RowMask mask, const Visit& visit)
{
    for (; mask != 0; mask &= mask - 1) {
        visit(std::countr_zero(mask));
    }
}

/// The regular grid that the merge cuts its work along. On most maps a bucket is a cell.
struct BucketGrid {
    Point size; ///< Of one bucket, in lattice units.

    Point originOf(Cell bucket) const { return {bucket.x * size.x, bucket.y * size.y}; }
    Window windowOf(Cell bucket) const { return {originOf(bucket), originOf(bucket) + size}; }
    Cell bucketAt(Point point) const { return {floorDiv(point.x, size.x), floorDiv(point.y, size.y)}; }
    Bounds boundsOf(const CellRect& buckets) const;
    /// As far as they are within the coordinate limit.
    CellRect bucketsTouching(const Bounds& area) const;

    /// Whether a slanted edge leaves its bucket. It then meets bucket borders off the lattice, so it cannot
    /// be cut there and is snap-rounded as a whole.
    bool isLong(const Segment& edge) const;

    /// The buckets that must know about a shape's edge: those that it passes through; for one on a border,
    /// those on its solid side; for a long one, all that rounding could move it into.
    void forEachBucketOf(const Segment& edge, const std::function<void(Cell)>& visit) const;
    /// At least the buckets within one lattice unit of the segment.
    void forEachBucketNear(const Segment& segment, const std::function<void(Cell)>& visit) const;
    /// The edge changes the winding number at buckets' top-left corners by `step`, from the visited bucket
    /// to the right end of its row.
    void forEachWindingStep(const Segment& edge, const std::function<void(Cell, int step)>& visit) const;

    /// An edge that is not long, relative to the bucket. An end outside it is drawn in to just outside, so
    /// that equal buckets compare equal and the border makes no vertex.
    Segment relativeTo(Cell bucket, const Segment& edge) const;
};

} // namespace tileweld
