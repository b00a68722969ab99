#include "tileweld/api/WorldState.h"
#include "tileweld/collision/Outlines.h"

namespace tileweld {
namespace {

std::vector<Vector> publicPoints(std::span<const Point> points)
{
    std::vector<Vector> result;
    result.reserve(points.size());
    for (const Point point : points) {
        result.push_back(toPublic(toPixels(point)));
    }
    return result;
}

/// At a free end, the last edge once more.
Vector ghostVertex(Point inner, Point end, Point beyond)
{
    return toPublic(beyond != end ? toPixels(beyond) : toPixels(end) * 2 - toPixels(inner));
}

Outline publicOutline(const TrackedChain& tracked)
{
    constexpr std::array kinds{OutlineKind::Boundary, OutlineKind::Polyline, OutlineKind::OneWay};
    const Line& points = tracked.chain.points;
    return {tracked.id,
            tracked.group,
            tracked.isSensor,
            kinds[static_cast<std::size_t>(tracked.chain.kind)],
            publicPoints(points),
            ghostVertex(points[1], points.front(), tracked.chain.before),
            ghostVertex(points[points.size() - 2], points.back(), tracked.chain.after)};
}

} // namespace

OutlineChanges World::update()
{
    const CollisionChange change = withPublicErrors([&] { return m_state->merger.update(m_state->map); });
    ChainChanges chains = m_state->chains.advanceTo(m_state->merger.collision(), change);
    OutlineChanges changes{std::move(chains.removed)};
    changes.added.reserve(chains.added.size());
    std::ranges::transform(chains.added, std::back_inserter(changes.added), publicOutline);
    return changes;
}

std::vector<Region> World::regions() const
{
    std::vector<Region> result;
    for (const GroupOutline& group :
         withPublicErrors([&] { return traceOutlines(m_state->merger.collision()); })) {
        for (const Polygon polygon : group.polygons) {
            result.push_back({group.name, group.sensor, publicPoints(polygon.outer())});
            for (std::size_t hole = 0; hole < polygon.holeCount(); ++hole) {
                result.back().holes.push_back(publicPoints(polygon.hole(hole)));
            }
        }
    }
    return result;
}

} // namespace tileweld
