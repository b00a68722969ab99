#include "tileweld/collision/query/EdgeSearch.h"
#include "tileweld/collision/query/Touching.h"

namespace tileweld {
namespace {

/// With finite numbers; nothing if it can touch nothing.
std::optional<Circle> usableProbe(const Circle& circle)
{
    if (!isFinite(circle.centre) || !(circle.radius >= 0)) {
        return std::nullopt;
    }
    return std::isinf(circle.radius) ? Circle{{}, wholePlane.width()} : circle;
}

std::optional<Bounds> usableProbe(const Bounds& rectangle)
{
    const bool isOrdered = rectangle.left <= rectangle.right && rectangle.top <= rectangle.bottom;
    return isOrdered && rectangle.touches(wholePlane) ? std::optional(overlapOf(rectangle, wholePlane))
                                                      : std::nullopt;
}

Vec2 anyPointOf(const Circle& circle)
{
    return circle.centre;
}

Vec2 anyPointOf(const Bounds& rectangle)
{
    return {rectangle.left, rectangle.top};
}

Bounds probePartIn(const Circle& circle, const Bounds& area)
{
    const auto [centre, radius] = circle;
    const Vec2 nearest = clampedTo(area, centre);
    if (!covers(circle, nearest)) {
        return {};
    }
    // Far more than the rounding of the lines below.
    const double reach = radius + (radius + std::abs(centre.x) + std::abs(centre.y)) * 1e-12;
    const auto halfChord = [reach](double distance) {
        return std::sqrt(reach - distance) * std::sqrt(reach + distance);
    };
    const Vec2 half{halfChord(std::abs(nearest.y - centre.y)), halfChord(std::abs(nearest.x - centre.x))};
    return overlapOf(boundsBetween(centre - half, centre + half), area);
}

Bounds probePartIn(const Bounds& rectangle, const Bounds& area)
{
    return overlapOf(rectangle, area);
}

/// Finds the edges that a circle or a rectangle touches.
template <typename Probe>
class AreaSearch : public EdgeSearch {
public:
    /// Without a list to fill, it stops at the first.
    AreaSearch(const Probe& probe, std::vector<EdgePart>* found) : m_probe(probe), m_found(found) {}

    bool isTouching() const { return m_isTouching; }

private:
    Bounds partIn(const Bounds& area) const override { return probePartIn(m_probe, area); }

    void meet(const EdgePart& part) override
    {
        if (!touches(part.segment, m_probe)) {
            return;
        }
        m_isTouching = true;
        if (m_found != nullptr) {
            m_found->push_back(part);
        } else {
            narrowTo({});
        }
    }

    Probe m_probe;
    std::vector<EdgePart>* m_found;
    bool m_isTouching = false;
};

template <typename Probe>
bool probeTouches(const CollisionGroup& group, const Probe& given, OneWayRule oneWays = {})
{
    const std::optional<Probe> probe = usableProbe(given);
    if (!probe) {
        return false;
    }
    // A probe that touches no edge is all inside or all outside.
    if (group.contains(anyPointOf(*probe))) {
        return true;
    }
    AreaSearch<Probe> search(*probe, nullptr);
    search.search(group, oneWays);
    return search.isTouching();
}

/// Sorted and distinct.
std::vector<EdgePart> edgesTouching(const CollisionGroup& group, const Bounds& rectangle)
{
    std::vector<EdgePart> parts;
    if (const std::optional<Bounds> probe = usableProbe(rectangle)) {
        AreaSearch<Bounds>(*probe, &parts).search(group);
    }
    std::ranges::sort(parts);
    parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    return parts;
}

template <typename Probe>
std::vector<std::string> groupsUnderProbe(const Collision& collision, const Probe& probe)
{
    std::vector<std::string> names;
    for (const CollisionGroup& group : collision.groups) {
        if (probeTouches(group, probe)) {
            names.push_back(group.name());
        }
    }
    return names;
}

} // namespace

bool touches(const CollisionGroup& group, const Circle& circle, OneWayRule oneWays)
{
    return probeTouches(group, circle, oneWays);
}

bool touches(const CollisionGroup& group, const Bounds& rectangle, OneWayRule oneWays)
{
    return probeTouches(group, rectangle, oneWays);
}

bool touches(const Collision& collision, const Circle& circle)
{
    return std::ranges::any_of(collision.groups, [&](const auto& group) { return touches(group, circle); });
}

bool touches(const Collision& collision, const Bounds& rectangle)
{
    return std::ranges::any_of(collision.groups,
                               [&](const auto& group) { return touches(group, rectangle); });
}

std::vector<std::string> groupsTouching(const Collision& collision, const Circle& circle)
{
    return groupsUnderProbe(collision, circle);
}

std::vector<std::string> groupsTouching(const Collision& collision, const Bounds& rectangle)
{
    return groupsUnderProbe(collision, rectangle);
}

std::vector<double> crossingsRightOf(const CollisionGroup& group, Vec2 point)
{
    const Vec2 units = Vec2{std::max(point.x, wholePlane.left - 1), point.y} * unitsPerPixel;
    std::vector<double> crossings;
    for (const auto& [edge, surface] : edgesTouching(group, Bounds{point.x, point.y, HUGE_VAL, point.y})) {
        if (surface == Surface::Outline && rayCrosses(edge.from, edge.to, units.x, units.y)) {
            const Vec2 from = toPixels(edge.from);
            const Vec2 to = toPixels(edge.to);
            crossings.push_back(std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)));
        }
    }
    std::ranges::sort(crossings);
    return crossings;
}

} // namespace tileweld
