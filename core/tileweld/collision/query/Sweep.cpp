#include "tileweld/collision/query/EdgeSearch.h"
#include "tileweld/collision/query/Touching.h"
#include "tileweld/geometry/Clipping.h"

namespace tileweld {
namespace {

// A game's own numbers round, so a body that rests on a surface is seldom exactly on it. Only its core, which
// is smaller by a skin, decides what it meets. In pixels:
constexpr double leastSkin = toPixels(1) / 2;
constexpr double mostSkin = 1.0 / 8; ///< A body that is deeper is inside.
/// How much deeper one that has used up its skin may go, so that it can still slide.
constexpr double skinSlack = 1e-5;

/// Where a moving body first meets one edge.
struct Impact {
    double share = 0; ///< Of the way, from 0 to 1.
    Vec2 point;
    Vec2 normal;
    double depth = 0;
    bool isOnFace = false; ///< The normal is the edge's own, and not that of a corner.
};

Vec2 normalAgainst(const Segment& edge, Vec2 way)
{
    const Vec2 normal = outwardNormal(edge);
    return dotProduct(normal, way) > 0 ? Vec2() - normal : normal;
}

struct SweptBox {
    Vec2 extent; ///< From its centre to a corner.

    Bounds coreAt(Vec2 centre, double skin) const
    {
        return grown(boundsBetween(centre - extent, centre + extent), -skin);
    }

    /// By separating axes: its core decides whether they meet, and its true size when.
    std::optional<Impact> impactOn(const Segment& edge, Vec2 centre, Vec2 way, double skinOfSides) const
    {
        const Vec2 from = toPixels(edge.from);
        const Vec2 to = toPixels(edge.to);
        const Vec2 face = normalAgainst(edge, way);
        Impact impact;
        double enters = -HUGE_VAL;
        double leaves = 1;
        for (const Vec2 axis : {face, Vec2{way.x > 0 ? -1.0 : 1.0, 0}, Vec2{0, way.y > 0 ? -1.0 : 1.0}}) {
            const double reach = std::abs(axis.x) * extent.x + std::abs(axis.y) * extent.y;
            const double skin = (std::abs(axis.x) + std::abs(axis.y)) * skinOfSides;
            const auto [nearer, farther] =
                std::minmax({dotProduct(centre - from, axis), dotProduct(centre - to, axis)});
            const double speed = -dotProduct(way, axis);
            if (speed <= 0) {
                leaves = nearer > reach - skin || farther < skin - reach ? -1 : leaves;
                continue;
            }
            impact.share = std::max(impact.share, (nearer - reach) / speed);
            leaves = std::min(leaves, (farther + reach - skin) / speed);
            if (const double time = (nearer - reach + skin) / speed; time > enters) {
                enters = time;
                impact.normal = axis;
                impact.depth = reach - nearer;
            }
        }
        if (enters < 0 || enters > leaves) {
            return std::nullopt;
        }
        impact.depth = std::max(0.0, impact.depth - dotProduct(way, impact.normal) * impact.share);
        const auto towards = [](double normal, double length) {
            return normal > 0 ? -length : normal < 0 ? length : 0;
        };
        const Vec2 leading{towards(face.x, extent.x), towards(face.y, extent.y)};
        impact.isOnFace = impact.normal == face;
        impact.point = impact.isOnFace ? nearestOnSegment(centre + way * impact.share + leading, from, to)
                       : dotProduct(to - from, impact.normal) > 0 ? to
                                                                  : from;
        return impact;
    }
};

struct SweptDisc {
    Vec2 extent; ///< Its radius, twice.

    Circle coreAt(Vec2 centre, double skin) const { return {centre, extent.x - skin}; }

    std::optional<Impact> impactOn(const Segment& edge, Vec2 centre, Vec2 way, double skin) const
    {
        const Vec2 from = toPixels(edge.from);
        const Vec2 to = toPixels(edge.to);
        const Vec2 face = normalAgainst(edge, way);
        const double radius = extent.x;
        const double deep = shareUntil(radius - skin, from, to, face, centre, way);
        if (deep > 1) {
            return std::nullopt;
        }
        const double share = std::min(deep, shareUntil(radius, from, to, face, centre, way));
        const Vec2 at = centre + way * share;
        const Vec2 point = nearestOnSegment(at, from, to);
        const bool isOnFace = dotProduct(at - from, to - from) >= 0 && dotProduct(at - to, from - to) >= 0;
        return Impact{share, point, isOnFace ? face : (at - point) * (1 / distanceBetween(at, point)),
                      std::max(0.0, radius - distanceBetween(at, point)), isOnFace};
    }

    /// Of the way, until the centre is that near to the edge. Infinite if it never is.
    static double shareUntil(double distance, Vec2 from, Vec2 to, Vec2 face, Vec2 centre, Vec2 way)
    {
        if (distanceToSegment(centre, from, to) <= distance) {
            return 0;
        }
        double first = HUGE_VAL;
        const double gap = dotProduct(centre - from, face) - distance;
        if (const double speed = -dotProduct(way, face); gap >= 0 && speed > 0) {
            const Vec2 at = centre + way * (gap / speed);
            const bool isBeside =
                dotProduct(at - from, to - from) >= 0 && dotProduct(at - to, from - to) >= 0;
            first = isBeside ? gap / speed : first;
        }
        const double lengthSquared = dotProduct(way, way);
        for (const Vec2 end : {from, to}) {
            const double nearest = dotProduct(end - centre, way) / lengthSquared;
            const Vec2 miss = centre + way * nearest - end;
            if (const double room = distance * distance - dotProduct(miss, miss); nearest > 0 && room >= 0) {
                first = std::min(first, std::max(0.0, nearest - std::sqrt(room / lengthSquared)));
            }
        }
        return first;
    }
};

/// Finds how deep a body lies in the edges that it starts on.
template <typename Body>
class StartingDepth : public EdgeSearch {
public:
    StartingDepth(const Body& body, Vec2 centre, OneWayRule oneWays)
        : m_body(body), m_centre(centre), m_oneWays(oneWays),
          m_mostSkin(std::min({mostSkin, body.extent.x / 2, body.extent.y / 2}))
    {
    }

    /// False if it is inside that group.
    bool measure(const CollisionGroup& group)
    {
        search(group, m_oneWays == OneWayRule::Ignore ? m_oneWays : OneWayRule::Hit);
        return !m_isInside && !group.contains(m_centre);
    }

    bool isDeepIn(const Segment& edge) const { return touches(edge, m_body.coreAt(m_centre, m_mostSkin)); }

    double skin = leastSkin;
    bool isPassingPlatform = false;

private:
    Bounds partIn(const Bounds& area) const override
    {
        return overlapOf(boundsBetween(m_centre - m_body.extent, m_centre + m_body.extent), area);
    }

    void meet(const EdgePart& part) override
    {
        if (!touches(part.segment, m_body.coreAt(m_centre, skin - skinSlack))) {
            return;
        }
        if (isDeepIn(part.segment)) {
            const bool mayPass = part.surface == Surface::OneWayLine && m_oneWays == OneWayRule::FromAbove;
            (mayPass ? isPassingPlatform : m_isInside) = true;
            return;
        }
        double clear = m_mostSkin;
        for (double touching = 0; clear - touching > skinSlack / 8;) {
            const double middle = (touching + clear) / 2;
            (touches(part.segment, m_body.coreAt(m_centre, middle)) ? touching : clear) = middle;
        }
        skin = std::max(skin, clear + skinSlack);
    }

    Body m_body;
    Vec2 m_centre;
    OneWayRule m_oneWays;
    double m_mostSkin;
    bool m_isInside = false;
};

template <typename Body>
class Sweeper : public EdgeSearch {
public:
    Sweeper(const Body& body, const StartingDepth<Body>& start, Vec2 from, Vec2 to, OneWayRule oneWays)
        : m_body(body), m_start(&start), m_reach(std::max(body.extent.x, body.extent.y) + toPixels(1)),
          m_from(from), m_way(to - from), m_oneWays(oneWays)
    {
    }

    std::optional<RayHit> cast(std::span<const CollisionGroup> groups)
    {
        for (const CollisionGroup& group : groups) {
            m_group = &group;
            search(group, m_oneWays, m_way);
        }
        return m_hit;
    }

private:
    Vec2 end() const { return m_from + m_way * (m_first ? m_first->share : 1); }

    Bounds partIn(const Bounds& area) const override
    {
        const auto part = segmentPartIn(m_from, end(), grown(area, m_reach));
        return part ? overlapOf(grown(boundsBetween(part->front(), part->back()), m_reach), area) : Bounds();
    }

    /// The end of a platform's part stops only what lands on it, and not a body that is already passing
    /// through.
    bool landsOn(const Impact& impact, Vec2 front) const
    {
        return impact.isOnFace || (!m_start->isPassingPlatform && dotProduct(impact.normal, front) > 0 &&
                                   (front.y == 0 || impact.normal.y * front.y > 0));
    }

    void meet(const EdgePart& part) override
    {
        const Vec2 front = outwardNormal(part.segment);
        const bool isPlatform = part.surface == Surface::OneWayLine && m_oneWays == OneWayRule::FromAbove;
        if (isPlatform ? m_start->isDeepIn(part.segment)
                       : part.surface == Surface::Outline && dotProduct(front, m_way) >= 0) {
            return;
        }
        const std::optional<Impact> impact = m_body.impactOn(part.segment, m_from, m_way, m_start->skin);
        if (!impact || (isPlatform && !landsOn(*impact, front))) {
            return;
        }
        // An edge may come in parts, whose ends are no corners.
        const auto rank = [](const Impact& of) { return std::pair(of.share, !of.isOnFace); };
        if (!m_first || rank(*impact) < rank(*m_first)) {
            m_first = impact;
            m_hit = {impact->point, impact->normal,  distanceBetween(m_from, end()),
                     part.surface,  m_group->name(), impact->depth};
            narrowTo(grown(boundsBetween(m_from, end()), m_reach));
        }
    }

    Body m_body;
    const StartingDepth<Body>* m_start;
    double m_reach;
    Vec2 m_from;
    Vec2 m_way;
    OneWayRule m_oneWays;
    const CollisionGroup* m_group = nullptr;
    std::optional<Impact> m_first;
    std::optional<RayHit> m_hit;
};

template <typename Body>
std::optional<RayHit> sweep(const Collision& collision, Vec2 extent, const Ray& way, OneWayRule oneWays)
{
    if (!isFinite(way.from) || !isFinite(way.to) || !isFinite(extent) || extent.x < 0 || extent.y < 0) {
        return std::nullopt;
    }
    const auto usable = [](double length) { return std::clamp(length, 4 * leastSkin, wholePlane.width()); };
    const Body body{{usable(extent.x), usable(extent.y)}};
    StartingDepth start(body, way.from, oneWays);
    for (const CollisionGroup& group : collision.groups) {
        if (!start.measure(group)) {
            return RayHit{way.from, {}, 0, Surface::Inside, group.name()};
        }
    }
    // Far beyond the plane, doubles are too coarse to follow it.
    const auto part = segmentPartIn(way.from, way.to, grown(wholePlane, 2 * wholePlane.width()));
    if (!part || !isFinite(part->front()) || !isFinite(part->back()) || part->front() == part->back()) {
        return std::nullopt;
    }
    std::optional<RayHit> hit =
        Sweeper(body, start, part->front(), part->back(), oneWays).cast(collision.groups);
    if (hit) {
        hit->distance += distanceBetween(way.from, part->front());
    }
    return hit;
}

} // namespace

std::optional<RayHit> castBox(const Collision& collision, Vec2 size, const Ray& way, OneWayRule oneWays)
{
    return sweep<SweptBox>(collision, size * 0.5, way, oneWays);
}

std::optional<RayHit> castCircle(const Collision& collision, double radius, const Ray& way,
                                 OneWayRule oneWays)
{
    return sweep<SweptDisc>(collision, {radius, radius}, way, oneWays);
}

} // namespace tileweld
