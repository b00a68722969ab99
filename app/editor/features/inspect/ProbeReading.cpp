#include "editor/features/inspect/ProbeReading.h"

#include "editor/features/inspect/Figures.h"
#include "render/QtTypes.h"
#include "tileweld/collision/query/Touching.h"
#include "tileweld/collision/rules/Settings.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

class ProbeReader {
    Q_DECLARE_TR_FUNCTIONS(ProbeReader)

public:
    explicit ProbeReader(const Collision& collision) : m_collision(collision) {}

    ProbeReading operator()(const PointProbe& probe) const
    {
        const std::vector<std::string> names = m_collision.groupsAt(probe.point);
        ProbeReading reading = verdictOn(names);
        if (!probe.explains || m_collision.groups.empty()) {
            return reading;
        }
        // Crossings are odd or even for one group at a time.
        auto group = std::ranges::find(m_collision.groups, names.empty() ? defaultGroup : names.front(),
                                       &CollisionGroup::name);
        group = group != m_collision.groups.end() ? group : m_collision.groups.begin();
        reading.crossings = crossingsRightOf(*group, probe.point);
        const std::size_t count = reading.crossings.size();
        const QString counted = count == 1 ? tr("1 crossing") : tr("%1 crossings").arg(count);
        reading.text.prepend((count % 2 == 1 ? tr("%1: inside") : tr("%1: outside")).arg(counted));
        if (m_collision.groups.size() > 1 && names.size() != 1) {
            reading.text.append(tr("Counting edges of %1").arg(toQt(group->name())));
        }
        return reading;
    }

    ProbeReading operator()(const Circle& circle) const
    {
        return verdictOn(groupsTouching(m_collision, circle));
    }
    ProbeReading operator()(const Bounds& box) const { return verdictOn(groupsTouching(m_collision, box)); }

    ProbeReading operator()(const Ray& ray) const
    {
        const std::optional<RayHit> hit = castRay(m_collision, ray);
        if (!hit) {
            return verdictOn({});
        }
        ProbeReading reading = verdictOn({hit->group});
        reading.rayHit = hit;
        if (hit->surface == Surface::Inside) {
            reading.text.append(tr("Starts inside"));
        } else {
            reading.text.append({tr("Point %1").arg(figureText(hit->point)),
                                 tr("Normal %1").arg(figureText(hit->normal)),
                                 tr("Distance %1 px").arg(figureText(hit->distance))});
        }
        return reading;
    }

private:
    static ProbeReading verdictOn(const std::vector<std::string>& groups)
    {
        constexpr std::size_t mostNames = 5;
        QStringList names;
        for (const std::string& group : std::span(groups).first(std::min(groups.size(), mostNames))) {
            names.append(toQt(group));
        }
        if (groups.size() > mostNames) {
            names.append(tr("%1 more").arg(groups.size() - mostNames));
        }
        return {!groups.empty(), {groups.empty() ? tr("Miss") : tr("Hit: %1").arg(names.join(", "))}};
    }

    const Collision& m_collision;
};

/// Where a probe touches edges: in a circle, or else all over its bounds.
struct TouchedArea {
    Bounds bounds;
    std::optional<Circle> circle;
    std::optional<Vec2> inner; ///< A polygon that holds this is touched too.
    std::optional<std::string> onlyGroup;

    bool takes(const GroupOutline& group) const { return onlyGroup.value_or(group.name) == group.name; }
    bool isTouchedBy(const Segment& edge) const
    {
        return circle ? touches(edge, *circle) : touches(edge, bounds);
    }
};

TouchedArea areaTouched(const Probe& probe, const ProbeReading& reading)
{
    const auto ofCircle = [](const Circle& circle) {
        return TouchedArea{grown(boundsBetween(circle.centre, circle.centre), circle.radius), circle,
                           circle.centre};
    };
    if (const auto* point = std::get_if<PointProbe>(&probe)) {
        return {.inner = point->point};
    }
    if (const auto* circle = std::get_if<Circle>(&probe)) {
        return ofCircle(*circle);
    }
    if (const auto* box = std::get_if<Bounds>(&probe)) {
        return {*box, {}, Vec2{box->left, box->top}};
    }
    if (!reading.rayHit) {
        return {};
    }
    // The hit point is rounded, and so are the crossings of unmerged shapes.
    TouchedArea area = ofCircle({reading.rayHit->point, toPixels(1)});
    area.onlyGroup = reading.rayHit->group;
    return area;
}

} // namespace

ProbeReading readProbe(const Probe& probe, const Collision& collision)
{
    return std::visit(ProbeReader(collision), probe);
}

std::vector<PolygonId> polygonsTouched(const Probe& probe, const ProbeReading& reading,
                                       const OutlineIndex& outlines)
{
    const TouchedArea area = areaTouched(probe, reading);
    std::vector<PolygonId> polygons =
        area.inner ? outlines.polygonsAt(*area.inner) : std::vector<PolygonId>();
    outlines.forEachRunIn(area.bounds, [&](const OutlineIndex::Run& run) {
        for (std::uint32_t index = 0;
             index < run.count && (polygons.empty() || polygons.back() != run.polygon); ++index) {
            if (area.isTouchedBy(run.edge(index))) {
                polygons.push_back(run.polygon);
            }
        }
    });
    std::erase_if(polygons, [&](PolygonId id) { return !area.takes(outlines.outlines()[id.group]); });
    std::ranges::sort(polygons);
    polygons.erase(std::unique(polygons.begin(), polygons.end()), polygons.end());
    return polygons;
}

std::vector<const Line*> linesTouched(const Probe& probe, const ProbeReading& reading,
                                      const OutlineIndex& outlines)
{
    const TouchedArea area = areaTouched(probe, reading);
    std::vector<const Line*> lines;
    outlines.forEachLineIn(area.bounds, [&](const OutlineIndex::LineEntry& entry) {
        const auto isTouched = [&](Point from, Point to) { return area.isTouchedBy({from, to}); };
        if (area.takes(outlines.outlines()[entry.group]) &&
            std::ranges::adjacent_find(*entry.line, isTouched) != entry.line->end()) {
            lines.push_back(entry.line);
        }
    });
    return lines;
}

} // namespace tileweld
