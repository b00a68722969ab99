#include "tileweld/weld/bucket/BucketGrid.h"

#include "tileweld/base/Limits.h"

namespace tileweld {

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

Segment BucketGrid::relativeTo(Cell bucket, const Segment& edge) const
{
    const Window reach = windowOf(bucket).grown();
    return {reach.clamp(edge.from) - originOf(bucket), reach.clamp(edge.to) - originOf(bucket)};
}

} // namespace tileweld
