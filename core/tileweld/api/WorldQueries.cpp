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

OneWayRule ruleOf(OneWayMode mode)
{
    return mode == OneWayMode::Ignore      ? OneWayRule::Ignore
           : mode == OneWayMode::FromAbove ? OneWayRule::FromAbove
                                           : OneWayRule::Hit;
}

Collision groupsAskedFor(const Collision& collision, std::string_view name)
{
    Collision asked;
    std::ranges::copy_if(collision.groups, std::back_inserter(asked.groups),
                         [&](const CollisionGroup& each) { return isAskedFor(each, name); });
    return asked;
}

std::optional<RayContact> publicContact(std::optional<RayHit> hit)
{
    if (!hit) {
        return std::nullopt;
    }
    return RayContact{toPublic(hit->point),  toPublic(hit->normal), hit->distance,
                      std::move(hit->group), kindOf(hit->surface),  hit->depth};
}

} // namespace

bool World::hitsPoint(Vector point, std::string_view group) const
{
    return anyGroupPasses(m_state->merger.collision(), group,
                          [&](const CollisionGroup& each) { return each.contains(fromPublic(point)); });
}

bool World::hitsCircle(Vector centre, double radius, std::string_view group) const
{
    return hitsCircle(centre, radius, group, OneWayMode::Hit);
}

bool World::hitsCircle(Vector centre, double radius, std::string_view group, OneWayMode oneWays) const
{
    const Circle circle{fromPublic(centre), radius};
    return anyGroupPasses(m_state->merger.collision(), group,
                          [&](const CollisionGroup& each) { return touches(each, circle, ruleOf(oneWays)); });
}

bool World::hitsRectangle(Vector corner, Vector opposite, std::string_view group) const
{
    return hitsRectangle(corner, opposite, group, OneWayMode::Hit);
}

bool World::hitsRectangle(Vector corner, Vector opposite, std::string_view group, OneWayMode oneWays) const
{
    // Unlike std::min and std::max, this keeps a NaN.
    const auto [left, right] = std::minmax(corner.x, opposite.x);
    const auto [top, bottom] = std::minmax(corner.y, opposite.y);
    const Bounds rectangle{left, top, right, bottom};
    return anyGroupPasses(m_state->merger.collision(), group, [&](const CollisionGroup& each) {
        return touches(each, rectangle, ruleOf(oneWays));
    });
}

std::optional<RayContact> World::castRay(Vector from, Vector to, std::string_view group) const
{
    return castRay(from, to, group, OneWayMode::Hit);
}

std::optional<RayContact> World::castRay(Vector from, Vector to, std::string_view group,
                                         OneWayMode oneWays) const
{
    return publicContact(tileweld::castRay(groupsAskedFor(m_state->merger.collision(), group),
                                           {fromPublic(from), fromPublic(to)}, ruleOf(oneWays)));
}

std::optional<RayContact> World::castBox(Vector size, Vector from, Vector to, std::string_view group,
                                         OneWayMode oneWays) const
{
    return publicContact(tileweld::castBox(groupsAskedFor(m_state->merger.collision(), group),
                                           fromPublic(size), {fromPublic(from), fromPublic(to)},
                                           ruleOf(oneWays)));
}

std::optional<RayContact> World::castCircle(double radius, Vector from, Vector to, std::string_view group,
                                            OneWayMode oneWays) const
{
    return publicContact(tileweld::castCircle(groupsAskedFor(m_state->merger.collision(), group), radius,
                                              {fromPublic(from), fromPublic(to)}, ruleOf(oneWays)));
}

std::vector<Vector> World::findPath(Vector from, Vector to, double radius)
{
    constexpr std::size_t mostRadii = 8;
    withPublicErrors([&] { checkRadius(radius); });
    std::list<State::Walkways>& all = m_state->walkways;
    if (const auto known = std::ranges::find(all, radius, &State::Walkways::radius); known != all.end()) {
        all.splice(all.begin(), all, known);
    } else {
        all.emplace_front(radius);
    }
    if (all.size() > mostRadii) {
        all.pop_back();
    }
    State::Walkways& ways = all.front();
    if (!ways.finder) {
        ways.finder.emplace(withPublicErrors([&] {
            return std::make_shared<const NavMesh>(
                ways.space.meshOf(*m_state->merged, m_state->merger.collision(), radius));
        }));
    }
    std::vector<Vector> points;
    for (const Vec2 point : ways.finder->find(fromPublic(from), fromPublic(to)).points) {
        points.push_back(toPublic(point));
    }
    return points;
}

} // namespace tileweld
