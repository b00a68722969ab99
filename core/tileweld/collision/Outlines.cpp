#include "tileweld/collision/Outlines.h"

#include "tileweld/base/Error.h"
#include "tileweld/collision/Unmerged.h"
#include "tileweld/weld/trace/LineJoiner.h"
#include "tileweld/weld/trace/PolygonTracer.h"

namespace tileweld {
namespace {

Outlines mergedOutlines(const Collision& collision, Progress* progress)
{
    Outlines outlines;
    std::int64_t pointCount = 0;
    for (const CollisionGroup& group : collision.groups) {
        outlines.push_back({group.name(), group.isSensor(),
                            tracePolygons(group.field(), pointCount, progress),
                            joinLines(group.field(), false), joinLines(group.field(), true)});
        pointCount += static_cast<std::int64_t>(outlines.back().polygons.pointCount());
    }
    return outlines;
}

} // namespace

Outlines traceOutlines(const Collision& collision, Progress* progress)
{
    Outlines outlines;
    try {
        outlines = collision.unmergedMap ? unmergedOutlines(*collision.unmergedMap, progress)
                                         : mergedOutlines(collision, progress);
    } catch (...) {
        rethrowAbout(collision.file);
    }
    std::erase_if(outlines, [](const GroupOutline& group) { return group.isEmpty(); });
    return outlines;
}

OutlineTotals totalsOf(const GroupOutline& group)
{
    return {group.polygons.size(), group.polygons.holeCount(), cornerCount(group.polygons),
            group.lines.size() + group.oneWayLines.size(), area(group.polygons)};
}

OutlineTotals totalsOf(const Outlines& outlines)
{
    OutlineTotals sum;
    for (const GroupOutline& group : outlines) {
        const OutlineTotals totals = totalsOf(group);
        sum = {sum.polygons + totals.polygons, sum.holes + totals.holes, sum.vertices + totals.vertices,
               sum.lines + totals.lines, sum.area + totals.area};
    }
    return sum;
}

} // namespace tileweld
