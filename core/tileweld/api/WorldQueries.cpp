#include "tileweld/api/WorldState.h"
#include "tileweld/collision/query/Queries.h"

namespace tileweld {
namespace {

bool isAskedFor(const CollisionGroup& group, std::string_view name)
{
    return name.empty() ? !group.isSensor() : group.name() == name;
}

OutlineKind kindOf(Surface surface)
{
    return surface == Surface::OpenLine     ? OutlineKind::Polyline
           : surface == Surface::OneWayLine ? OutlineKind::OneWay
                                            : OutlineKind::Boundary;
}

template <typename Test>
bool anyGroupPasses(const Collision& collision, std::string_view name, const Test& test)
{
    return std::ranges::any_of(collision.groups, [&](const CollisionGroup& group) {
        return isAskedFor(group, name) && test(group);
    });
}

} // namespace

bool World::hitsPoint(Vector point, std::string_view group) const
{
    return anyGroupPasses(m_state->merger.collision(), group,
                          [&](const CollisionGroup& each) { return each.contains(fromPublic(point)); });
}

bool World::hitsCircle(Vector centre, double radius, std::string_view group) const
{
    const Circle circle{fromPublic(centre), radius};
    return anyGroupPasses(m_state->merger.collision(), group,
                          [&](const CollisionGroup& each) { return touches(each, circle); });
}

bool World::hitsRectangle(Vector corner, Vector opposite, std::string_view group) const
{
    // Unlike std::min and std::max, this keeps a NaN.
    const auto [left, right] = std::minmax(corner.x, opposite.x);
    const auto [top, bottom] = std::minmax(corner.y, opposite.y);
    const Bounds rectangle{left, top, right, bottom};
    return anyGroupPasses(m_state->merger.collision(), group,
                          [&](const CollisionGroup& each) { return touches(each, rectangle); });
}

std::optional<RayContact> World::castRay(Vector from, Vector to, std::string_view group) const
{
    Collision asked;
    std::ranges::copy_if(m_state->merger.collision().groups, std::back_inserter(asked.groups),
                         [&](const CollisionGroup& each) { return isAskedFor(each, group); });
    std::optional<RayHit> hit = tileweld::castRay(asked, {fromPublic(from), fromPublic(to)});
    if (!hit) {
        return std::nullopt;
    }
    return RayContact{toPublic(hit->point), toPublic(hit->normal), hit->distance, std::move(hit->group),
                      kindOf(hit->surface)};
}

} // namespace tileweld
