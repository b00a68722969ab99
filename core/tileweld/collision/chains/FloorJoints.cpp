#include "tileweld/collision/chains/FloorJoints.h"

#include "tileweld/geometry/Predicates.h"

#include <numeric>

namespace tileweld {
namespace {

Point mirrorImageOf(Point point)
{
    return {-point.x, point.y};
}

/// Reversed too, which keeps the solid on the right hand.
Segment mirrorImageOf(Segment edge)
{
    return {mirrorImageOf(edge.to), mirrorImageOf(edge.from)};
}

template <typename Visit>
void forEachFloorEdge(const GroupOutline& group, const Visit& visit)
{
    for (const Polygon polygon : group.polygons) {
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            for (std::size_t index = 0; index < polygon.ring(ring).size(); ++index) {
                const RingCorner corner = cornerOf(polygon.ring(ring), index);
                visit(Surface::Outline, Segment{corner.at, corner.after});
            }
        }
    }
    for (const Line& chain : group.chains) {
        for (std::size_t index = 1; index < chain.size(); ++index) {
            visit(Surface::Outline, Segment{chain[index - 1], chain[index]});
        }
    }
    for (const Line& line : group.lines) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            visit(Surface::OpenLine, Segment{line[index - 1], line[index]});
        }
    }
    for (const Line& line : group.oneWayLines) {
        for (std::size_t index = 1; index < line.size(); ++index) {
            visit(Surface::OneWayLine, Segment{line[index - 1], line[index]});
        }
    }
}

std::ptrdiff_t floorCountOf(const GroupOutline& group)
{
    const std::array areEmpty{group.polygons.empty() && group.chains.empty(), group.lines.empty(),
                              group.oneWayLines.empty(), group.edgesBeyond.empty()};
    return group.sensor ? 0 : std::ranges::count(areEmpty, false);
}

void addJointsOfLine(const FloorJoints& joints, Floor floor, const Line& line, std::vector<FloorJoint>& found)
{
    const auto add = [&](Point end, Point inner, bool isAhead) {
        const std::optional<FloorNeighbour> neighbour =
            isAhead ? joints.after(floor, {inner, end}) : joints.before(floor, {end, inner});
        if (neighbour && neighbour->floor.kind != Surface::Outline) {
            found.push_back({floor, end, inner, end, isAhead, *neighbour});
        }
    };
    if (line.front() != line.back()) {
        add(line.front(), line[1], false);
        add(line.back(), line[line.size() - 2], true);
    }
}

} // namespace

FloorJoints::FloorJoints(std::span<const std::pair<Floor, std::span<const Segment>>> floors)
{
    for (const auto& [floor, edges] : floors) {
        std::ranges::for_each(edges, [this, &of = floor](const Segment& edge) { add(of, edge); });
    }
    m_forward.sort();
    m_backward.sort();
}

void FloorJoints::add(Floor floor, Segment edge)
{
    m_forward.add(floor, edge);
    m_backward.add(floor, mirrorImageOf(edge));
    if (const Segment back{edge.to, edge.from}; floor.kind == Surface::OpenLine) {
        m_forward.add(floor, back);
        m_backward.add(floor, mirrorImageOf(back));
    }
}

void FloorJoints::addEdgesOf(std::span<const GroupOutline* const> groups)
{
    std::ptrdiff_t floorCount = 0;
    for (const GroupOutline* group : groups) {
        floorCount += floorCountOf(*group);
    }
    if (floorCount < 2) {
        return;
    }
    for (const GroupOutline* group : groups) {
        if (!group->sensor) {
            forEachFloorEdge(*group, [&](Surface kind, Segment edge) { add({group, kind}, edge); });
            for (const Segment& edge : group->edgesBeyond) {
                add({nullptr, Surface::Outline}, edge);
            }
        }
    }
    m_forward.sort();
    m_backward.sort();
}

std::optional<FloorNeighbour> FloorJoints::after(Floor floor, Segment edge, std::optional<Point> next) const
{
    return m_forward.from(floor, edge, next);
}

std::optional<FloorNeighbour> FloorJoints::before(Floor floor, Segment edge,
                                                  std::optional<Point> previous) const
{
    const std::optional<FloorNeighbour> found = m_backward.from(
        floor, mirrorImageOf(edge), previous ? std::optional(mirrorImageOf(*previous)) : std::nullopt);
    return found ? std::optional(FloorNeighbour{found->floor, mirrorImageOf(found->farEnd)}) : std::nullopt;
}

std::optional<FloorJoint> FloorJoints::at(const GroupOutline& group, const RingCorner& corner) const
{
    const Floor floor{&group, Surface::Outline};
    const std::optional<FloorNeighbour> ahead = after(floor, {corner.before, corner.at}, corner.after);
    const std::optional<FloorNeighbour> behind = before(floor, {corner.at, corner.after}, corner.before);
    // Where both edges carry on, the one that faces up matters more.
    if (ahead && (!behind || corner.before.x < corner.at.x || corner.after.x <= corner.at.x)) {
        return FloorJoint{floor, corner.at, corner.before, corner.after, true, *ahead};
    }
    if (behind) {
        return FloorJoint{floor, corner.at, corner.after, corner.before, false, *behind};
    }
    return std::nullopt;
}

FloorJoints::Onward::Station FloorJoints::Onward::stationOf(Point point, Segment direction)
{
    std::int64_t x = std::int64_t{direction.to.x} - direction.from.x;
    std::int64_t y = std::int64_t{direction.to.y} - direction.from.y;
    const std::int64_t divisor = std::max<std::int64_t>(std::gcd(x, y), 1);
    x /= divisor;
    y /= divisor;
    return {x, y, x * point.y - y * point.x, x * point.x + y * point.y};
}

void FloorJoints::Onward::sort()
{
    std::ranges::stable_sort(m_edges, {}, [](const Edge& edge) { return edge.segment.from.key(); });
    m_stations.reserve(m_edges.size());
    for (std::size_t index = 0; index < m_edges.size(); ++index) {
        m_stations.emplace_back(stationOf(m_edges[index].segment.from, m_edges[index].segment), index);
    }
    std::ranges::sort(m_stations);
    Station farthest{std::numeric_limits<std::int64_t>::min()};
    std::size_t farthestEdge = 0;
    for (auto& [start, edge] : m_stations) {
        const Station end = stationOf(m_edges[edge].segment.to, m_edges[edge].segment);
        if (end > farthest) {
            farthest = end;
            farthestEdge = edge;
        }
        edge = farthestEdge;
    }
}

const FloorJoints::Onward::Edge* FloorJoints::Onward::passing(Point point, Segment direction) const
{
    const Station station = stationOf(point, direction);
    const auto later =
        std::ranges::upper_bound(m_stations, station, {}, &std::pair<Station, std::size_t>::first);
    if (later == m_stations.begin()) {
        return nullptr;
    }
    // An edge that starts before a station and ends after it is on the same line.
    const Edge& edge = m_edges[std::prev(later)->second];
    return stationOf(edge.segment.to, edge.segment) > station ? &edge : nullptr;
}

std::optional<FloorNeighbour> FloorJoints::Onward::from(Floor floor, Segment edge,
                                                        std::optional<Point> next) const
{
    const Point at = edge.to;
    if (isEmpty() || floor.group->sensor || (next && orientation(edge.from, at, *next) <= 0)) {
        return std::nullopt;
    }
    std::optional<FloorNeighbour> outermost;
    const auto consider = [&](const Edge* other) {
        if (other == nullptr || other->floor == floor) {
            return;
        }
        const Point end = other->segment.to;
        const bool hidesNext =
            !next || orientation(edge.from, at, end) <= 0 || orientation(at, *next, end) < 0;
        if (dotAt({edge.from, at, end}) < 0 && hidesNext &&
            (!outermost || orientation(at, outermost->farEnd, end) < 0)) {
            outermost = {other->floor, end};
        }
    };
    // More edges than this from one point are a star, not a floor.
    constexpr std::ptrdiff_t mostSpokes = 16;
    const auto startOf = [](const Edge& other) { return other.segment.from; };
    const auto spokes = std::ranges::equal_range(m_edges, at, {}, startOf);
    for (const Edge& spoke :
         std::span(spokes.begin(), spokes.begin() + std::min(std::ssize(spokes), mostSpokes))) {
        consider(&spoke);
    }
    // Floors that overlap, and the foot of a ramp that stands on a level floor.
    consider(passing(at, edge));
    if (edge.to.x > edge.from.x && edge.to.y > edge.from.y) {
        consider(passing(at, {{0, 0}, {1, 0}}));
    }
    return outermost;
}

std::vector<FloorJoint> floorJointsOf(const Outlines& outlines)
{
    const FloorJoints joints(outlines);
    std::vector<FloorJoint> found;
    if (joints.isEmpty()) {
        return found;
    }
    for (const GroupOutline& group : outlines) {
        for (const Polygon polygon : group.polygons) {
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                for (std::size_t index = 0; index < polygon.ring(ring).size(); ++index) {
                    if (const auto joint = joints.at(group, cornerOf(polygon.ring(ring), index))) {
                        found.push_back(*joint);
                    }
                }
            }
        }
        for (const Line& line : group.lines) {
            addJointsOfLine(joints, {&group, Surface::OpenLine}, line, found);
        }
        for (const Line& line : group.oneWayLines) {
            addJointsOfLine(joints, {&group, Surface::OneWayLine}, line, found);
        }
    }
    return found;
}

} // namespace tileweld
