#pragma once

#include "tileweld/geometry/Predicates.h"
#include "tileweld/grid/Chunks.h"

#include <array>
#include <bit>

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
    Window united(const Window& other) const
    {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    Window interior() const { return {min + Point{1, 1}, max - Point{1, 1}}; }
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

inline bool meetsInterior(const Segment& edge, const Window& window)
{
    const auto [min, max] = windowAround(edge);
    return max.x > window.min.x && min.x < window.max.x && max.y > window.min.y && min.y < window.max.y &&
           separatesCorners(edge, window);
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

template <typename Visit>
void forEachChunkOf(const CellRect& buckets, const Visit& visit)
{
    const CellRect chunks = chunksOf(buckets);
    for (int y = chunks.top; y < chunks.bottom; ++y) {
        for (int x = chunks.left; x < chunks.right; ++x) {
            visit(Cell{x, y});
        }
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
    bool isLong(const Segment& edge) const
    {
        const Window around = windowAround(edge);
        const Point far = windowOf(bucketAt(around.min)).max;
        return isSlanted(edge) && (around.max.x > far.x || around.max.y > far.y);
    }

    /// The buckets that must know about a shape's edge: those that it passes through; for one on a border,
    /// those on its solid side; for a long one, all that rounding could move it into.
    template <typename Visit>
    void forEachBucketOf(const Segment& edge, const Visit& visit) const;
    /// At least the buckets within one lattice unit of the segment.
    template <typename Visit>
    void forEachBucketNear(const Segment& segment, const Visit& visit) const;
    /// The edge changes the winding number at buckets' top-left corners. `visit(bucket, step)` says by how
    /// much, from that bucket to the right end of its row.
    template <typename Visit>
    void forEachWindingStep(const Segment& edge, const Visit& visit) const;

    /// An edge that is not long, relative to the bucket. An end outside it is drawn in to just outside, so
    /// that equal buckets compare equal and the border makes no vertex.
    Segment relativeTo(Cell bucket, const Segment& edge) const;
};

/// Where a segment that runs downwards is at height y, rounded up.
inline Coord columnAt(Point top, Point bottom, Coord y)
{
    const std::int64_t back = (std::int64_t{y} - top.y) * (std::int64_t{top.x} - bottom.x);
    return static_cast<Coord>(top.x - floorDiv(back, std::int64_t{bottom.y} - top.y));
}

template <typename Visit>
void BucketGrid::forEachBucketOf(const Segment& edge, const Visit& visit) const
{
    if (isLong(edge)) {
        forEachBucketNear(edge, visit);
        return;
    }
    // A level or upright edge is widened by one unit towards its solid side.
    Window around = windowAround(edge);
    if (edge.from.y == edge.to.y) {
        around.min.y -= edge.to.x < edge.from.x ? 1 : 0;
        around.max.y = around.min.y + 1;
    } else if (edge.from.x == edge.to.x) {
        around.min.x -= edge.to.y > edge.from.y ? 1 : 0;
        around.max.x = around.min.x + 1;
    }
    const Cell first = bucketAt(around.min);
    const Cell last = bucketAt(around.max - Point{1, 1});
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(Cell{x, y});
        }
    }
}

template <typename Visit>
void BucketGrid::forEachBucketNear(const Segment& segment, const Visit& visit) const
{
    const auto [top, bottom] = std::minmax(segment.from, segment.to);
    const int lastRow = floorDiv(bottom.y + 1, size.y);
    for (int row = floorDiv(top.y - 1, size.y); row <= lastRow; ++row) {
        const Coord above = row * size.y - 1;
        const Coord below = (row + 1) * size.y + 1;
        const Coord enters = above > top.y ? columnAt(top, bottom, above) : top.x;
        const Coord leaves = below < bottom.y ? columnAt(top, bottom, below) : bottom.x;
        const int lastColumn = floorDiv(std::max(enters, leaves) + 1, size.x);
        for (int column = floorDiv(std::min(enters, leaves) - 2, size.x); column <= lastColumn; ++column) {
            visit(Cell{column, row});
        }
    }
}

template <typename Visit>
void BucketGrid::forEachWindingStep(const Segment& edge, const Visit& visit) const
{
    const auto [top, bottom] = std::minmax(edge.from, edge.to);
    const int step = edge.from == top ? -1 : 1;
    for (int row = -floorDiv(-top.y, size.y); row * size.y < bottom.y; ++row) {
        visit(Cell{-floorDiv(-columnAt(top, bottom, row * size.y), size.x), row}, step);
    }
}

} // namespace tileweld
