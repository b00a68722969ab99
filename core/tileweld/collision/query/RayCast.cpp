#include "tileweld/collision/query/EdgeSearch.h"
#include "tileweld/collision/query/ExactNumber.h"
#include "tileweld/collision/query/Touching.h"
#include "tileweld/geometry/Clipping.h"

namespace tileweld {
namespace {

using VecAxis = double Vec2::*;

/// The point of the ray's line that has that coordinate on `axis`.
Vec2 pointOnRay(const Ray& ray, VecAxis axis, double coordinate)
{
    const VecAxis other = axis == &Vec2::x ? &Vec2::y : &Vec2::x;
    Vec2 point{coordinate, coordinate};
    point.*other = closeQuotient([&](auto number) {
        const auto before = number(coordinate) - number(ray.from.*axis);
        const auto after = number(ray.to.*axis) - number(coordinate);
        return std::pair(number(ray.from.*other) * after + number(ray.to.*other) * before, before + after);
    });
    return clampedTo(boundsBetween(ray.from, ray.to), point);
}

/// Its part over the plane that collision can lie in, so that plain doubles can follow it.
std::optional<Ray> partOverPlane(const Ray& ray)
{
    constexpr double limit = wholePlane.right + 1;
    Ray part = ray;
    for (const VecAxis axis : {&Vec2::x, &Vec2::y}) {
        if (std::min(part.from.*axis, part.to.*axis) > limit ||
            std::max(part.from.*axis, part.to.*axis) < -limit) {
            return std::nullopt;
        }
        for (Vec2* end : {&part.from, &part.to}) {
            if (std::abs(end->*axis) > limit) {
                *end = pointOnRay(ray, axis, std::copysign(limit, end->*axis));
            }
        }
    }
    return part;
}

/// An edge that the ray touches.
struct RayContact {
    EdgePart part;
    /// Where they first touch, if that is an end of either. Otherwise they cross.
    std::optional<Vec2> end;
    Vec2 normal;
    const CollisionGroup* group;
};

class RayCaster : public EdgeSearch {
public:
    RayCaster(const Ray& ray, const Ray& nearPart)
        : m_ray(ray), m_remaining(nearPart), m_heading(nearPart.to - nearPart.from)
    {
    }

    std::optional<RayHit> cast(std::span<const CollisionGroup> groups, OneWayRule oneWays)
    {
        const auto holder =
            std::ranges::find_if(groups, [&](const auto& group) { return group.contains(m_ray.from); });
        const bool startsInside = holder != groups.end();
        if (startsInside) {
            m_remaining.to = m_ray.to = m_ray.from;
            groups = {holder, 1};
        }
        for (const CollisionGroup& group : groups) {
            m_group = &group;
            search(group, oneWays, m_heading);
        }
        if (m_first) {
            const Vec2 point = m_remaining.to;
            return RayHit{point, m_first->normal, std::hypot(point.x - m_ray.from.x, point.y - m_ray.from.y),
                          m_first->part.surface, m_first->group->name()};
        }
        if (startsInside) {
            return RayHit{m_ray.from, {}, 0, Surface::Inside, groups[0].name()};
        }
        return std::nullopt;
    }

private:
    Bounds partIn(const Bounds& area) const override
    {
        const auto part = segmentPartIn(m_remaining.from, m_remaining.to, grown(area, toPixels(1)));
        return part ? boundsBetween(part->front(), part->back()) : Bounds();
    }

    void meet(const EdgePart& part) override
    {
        if (!touches(part.segment, m_ray) || (m_first && m_first->part == part)) {
            return;
        }
        const RayContact contact = contactWith(part);
        if (!m_first || comesBefore(contact, *m_first)) {
            m_first = contact;
            m_remaining.to = pointOf(contact);
            narrowTo(boundsBetween(m_remaining.from, m_remaining.to));
        }
    }

    RayContact contactWith(const EdgePart& part) const
    {
        const Vec2 from = toPixels(part.segment.from);
        const Vec2 to = toPixels(part.segment.to);
        RayContact contact{part, std::nullopt, outwardNormal(part.segment), m_group};
        const int startSide = sideOfLine(from, to, m_ray.from);
        if (startSide == 0) {
            // It starts on the edge, or runs along it from beyond an end.
            contact.end = clampedTo(boundsBetween(from, to), m_ray.from);
        } else if (sideOfLine(m_ray.from, m_ray.to, from) == 0) {
            contact.end = from;
        } else if (sideOfLine(m_ray.from, m_ray.to, to) == 0) {
            contact.end = to;
        }
        if (part.surface != Surface::Outline && contact.end != m_ray.from && startSide == 0) {
            const Vec2 back = contact.end == from ? from - to : to - from;
            const double length = std::hypot(back.x, back.y);
            contact.normal = {back.x / length, back.y / length};
        } else if (part.surface != Surface::Outline && startSide > 0) {
            contact.normal = Vec2{} - contact.normal;
        }
        return contact;
    }

    /// How far along the ray the contact is, as a dividend and a positive divisor.
    template <typename Number>
    std::pair<Number, Number> shareOf(const RayContact& contact, NumberOf<Number> number) const
    {
        const Displacement ray(number, m_ray.from, m_ray.to);
        if (contact.end) {
            return {ray.dot({number, m_ray.from, *contact.end}), ray.dot(ray)};
        }
        Vec2 from = toPixels(contact.part.segment.from);
        Vec2 to = toPixels(contact.part.segment.to);
        if (sideOfLine(from, to, m_ray.from) < 0) {
            std::swap(from, to);
        }
        const Displacement edge(number, from, to);
        return {edge.cross({number, from, m_ray.from}), ray.cross(edge)};
    }

    bool comesBefore(const RayContact& first, const RayContact& second) const
    {
        const int order = first.end && first.end == second.end ? 0 : exactSign([&](auto number) {
            const auto [firstWay, firstWhole] = shareOf(first, number);
            const auto [secondWay, secondWhole] = shareOf(second, number);
            return firstWay * secondWhole - secondWay * firstWhole;
        });
        const auto rank = [&](const RayContact& contact) {
            return std::tuple(contact.group, contact.normal.x * m_heading.x + contact.normal.y * m_heading.y,
                              contact.part);
        };
        return order != 0 ? order < 0 : rank(first) < rank(second);
    }

    Vec2 pointOf(const RayContact& contact) const
    {
        if (contact.end) {
            return *contact.end;
        }
        // Measured along the edge, which unlike the ray's start is never far away.
        const Vec2 from = toPixels(contact.part.segment.from);
        const Vec2 to = toPixels(contact.part.segment.to);
        const double share = closeQuotient([&](auto number) {
            const Displacement ray(number, m_ray.from, m_ray.to);
            return std::pair(ray.cross({number, from, m_ray.from}), ray.cross({number, from, to}));
        });
        return clampedTo(boundsBetween(m_ray.from, m_ray.to), from + (to - from) * share);
    }

    Ray m_ray;
    Ray m_remaining; ///< What is left to search, rounded: over the plane, and up to the first contact.
    Vec2 m_heading;
    const CollisionGroup* m_group = nullptr;
    std::optional<RayContact> m_first;
};

std::optional<RayHit> castAtGroups(std::span<const CollisionGroup> groups, const Ray& ray,
                                   OneWayRule oneWays = {})
{
    const std::optional<Ray> part =
        isFinite(ray.from) && isFinite(ray.to) ? partOverPlane(ray) : std::nullopt;
    return part ? RayCaster(ray, *part).cast(groups, oneWays) : std::nullopt;
}

} // namespace

std::optional<RayHit> castRay(const CollisionGroup& group, const Ray& ray)
{
    return castAtGroups({&group, 1}, ray);
}

std::optional<RayHit> castRay(const Collision& collision, const Ray& ray, OneWayRule oneWays)
{
    return castAtGroups(collision.groups, ray, oneWays);
}

} // namespace tileweld
