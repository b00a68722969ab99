#include "tileweld/weld/bucket/BucketGrid.h"

#include "tileweld/base/Limits.h"

namespace tileweld {
namespace {

std::int64_t ceilDiv(std::int64_t value, std::int64_t divisor)
{
    return -floorDiv(-value, divisor);
}

/// Where a segment that runs downwards is at height y, rounded up.
Coord columnAt(Point top, Point bottom, Coord y)
{
    const std::int64_t across = (std::int64_t{y} - top.y) * (std::int64_t{bottom.x} - top.x);
    return static_cast<Coord>(top.x + ceilDiv(across, std::int64_t{bottom.y} - top.y));
}

} // namespace

Bounds BucketGrid::boundsOf(const CellRect& buckets) const
{
    if (buckets.isEmpty()) {
        return {};
    }
    const Vec2 pixels = toPixels(size);
    return {buckets.left * pixels.x, buckets.top * pixels.y, buckets.right * pixels.x,
            buckets.bottom * pixels.y};
}

CellRect BucketGrid::bucketsTouching(const Bounds& area) const
{
    constexpr double limit = limits::coordinatePx;
    if (!area.touches({-limit, -limit, limit, limit})) {
        return {};
    }
    const Cell first = bucketAt(toLattice(Vec2{std::max(area.left, -limit), std::max(area.top, -limit)}));
    const Cell last = bucketAt(toLattice(Vec2{std::min(area.right, limit), std::min(area.bottom, limit)}));
    return {first.x, first.y, last.x + 1, last.y + 1};
}

bool BucketGrid::isLong(const Segment& edge) const
{
    const Window around = windowAround(edge);
    return isSlanted(edge) && bucketAt(around.min) != bucketAt(around.max - Point{1, 1});
}

void BucketGrid::forEachBucketOf(const Segment& edge, const std::function<void(Cell)>& visit) const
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
            visit({x, y});
        }
    }
}

void BucketGrid::forEachBucketNear(const Segment& segment, const std::function<void(Cell)>& visit) const
{
    const auto [top, bottom] = std::minmax(segment.from, segment.to);
    const int lastRow = floorDiv(bottom.y + 1, size.y);
    for (int row = floorDiv(top.y - 1, size.y); row <= lastRow; ++row) {
        Coord enters = top.x;
        Coord leaves = bottom.x;
        if (top.y != bottom.y) {
            enters = columnAt(top, bottom, std::clamp(row * size.y - 1, top.y, bottom.y));
            leaves = columnAt(top, bottom, std::clamp((row + 1) * size.y + 1, top.y, bottom.y));
        }
        const int lastColumn = floorDiv(std::max(enters, leaves) + 1, size.x);
        for (int column = floorDiv(std::min(enters, leaves) - 2, size.x); column <= lastColumn; ++column) {
            visit({column, row});
        }
    }
}

void BucketGrid::forEachWindingStep(const Segment& edge, const std::function<void(Cell, int)>& visit) const
{
    const auto [top, bottom] = std::minmax(edge.from, edge.to);
    const int step = edge.from == top ? -1 : 1;
    for (auto row = static_cast<int>(ceilDiv(top.y, size.y)); row * size.y < bottom.y; ++row) {
        visit({static_cast<int>(ceilDiv(columnAt(top, bottom, row * size.y), size.x)), row}, step);
    }
}

Segment BucketGrid::relativeTo(Cell bucket, const Segment& edge) const
{
    const Window reach = windowOf(bucket).grown();
    return {reach.clamp(edge.from) - originOf(bucket), reach.clamp(edge.to) - originOf(bucket)};
}

} // namespace tileweld
