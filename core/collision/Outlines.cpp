#include "Outlines.h"

#include "Limits.h"
#include "trace/LineJoiner.h"
#include "trace/PolygonTracer.h"

namespace tileweld {

Outlines traceOutlines(const Collision& collision, Progress* progress)
{
    Outlines outlines;
    std::int64_t pointsLeft = limits::resultVertices;
    for (const CollisionGroup& group : collision.groups) {
        GroupOutline outline{group.name(), group.isSensor(),
                             tracePolygons(group.field(), pointsLeft, progress),
                             joinLines(group.field(), false), joinLines(group.field(), true)};
        pointsLeft -= static_cast<std::int64_t>(outline.polygons.pointCount());
        if (!outline.polygons.empty() || !outline.lines.empty() || !outline.oneWayLines.empty()) {
            outlines.push_back(std::move(outline));
        }
    }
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
