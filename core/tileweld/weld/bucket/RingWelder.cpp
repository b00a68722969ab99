#include "tileweld/weld/bucket/RingWelder.h"

#include "tileweld/weld/bucket/Parcel.h"
#include "tileweld/weld/bucket/SnapRounding.h"

#include <utility>

namespace tileweld {
namespace {

constexpr std::size_t mostRingCrossings = 1024;
constexpr std::size_t mostPasses = 8192;
/// In lattice units. Within it, no product here needs more than 64 bits.
constexpr std::int64_t widestRings = 1 << 28;

/// Positive if the second direction is clockwise on screen from the first.
std::int64_t turnBetween(Point first, Point second)
{
    return std::int64_t{first.x} * second.y - std::int64_t{first.y} * second.x;
}

bool pointAlike(Point first, Point second)
{
    return turnBetween(first, second) == 0 &&
           std::int64_t{first.x} * second.x + std::int64_t{first.y} * second.y > 0;
}

/// 1 if a point may bend an edge that goes that way, given the turn from the edge to the point.
int isClose(std::int64_t turn, Point way)
{
    return int{2 * std::abs(turn) <= std::abs(way.x) + std::abs(way.y)};
}

/// Whether a turn clockwise from one direction to another passes the arm. Between equal ones it is a full
/// turn.
int sweepsOver(Point from, Point to, Point arm)
{
    const std::int64_t whole = turnBetween(from, to);
    if (whole == 0 && pointAlike(from, to)) [[unlikely]] {
        return pointAlike(from, arm) ? 0 : 1;
    }
    return (int{turnBetween(from, arm) > 0} + int{turnBetween(arm, to) > 0} + int{whole < 0}) >> 1;
}

} // namespace

bool formsRings(std::span<const Segment> edges)
{
    const Segment* start = edges.data();
    for (const Segment& edge : edges) {
        if (&edge != start && edge.from != (&edge - 1)->to) {
            return false;
        }
        start = edge.to == start->from ? &edge + 1 : start;
    }
    return !edges.empty() && start == edges.data() + edges.size();
}

void orderAsRings(std::vector<Segment>& edges)
{
    std::vector<Segment> sorted = std::exchange(edges, {});
    std::ranges::sort(sorted);
    std::vector<std::size_t> taken(sorted.size()); // At the first edge from each point: how many of them.
    const auto takeFrom = [&](Point start) {
        const auto first = std::ranges::lower_bound(sorted, start, {}, &Segment::from) - sorted.begin();
        const std::size_t next = first + taken[first];
        const bool isLeft = next < sorted.size() && sorted[next].from == start;
        if (isLeft) {
            edges.push_back(sorted[next]);
            ++taken[first];
        }
        return isLeft;
    };
    for (const Segment& edge : sorted) {
        for (Point at = edge.from; takeFrom(at);) {
            at = edges.back().to;
        }
    }
}

void RingWelder::clear()
{
    m_edges.clear();
    m_firstRivals.clear();
}

void RingWelder::add(std::span<const Segment> edges, Point offset, bool isClean)
{
    const std::size_t end = m_edges.size() + edges.size();
    for (const Segment& edge : edges) {
        m_edges.push_back(edge + offset);
        m_firstRivals.push_back(static_cast<std::uint32_t>(isClean ? end : m_edges.size()));
    }
}

bool RingWelder::weld()
{
    const std::span<const Segment> edges = m_edges;
    if (edges.empty() || edges.size() > EdgeBoxes::mostEdges) {
        return false;
    }
    m_passes.resize(edges.size());
    m_ringStarts.clear();
    Window around{edges[0].from, edges[0].from};
    const auto count = static_cast<Index>(edges.size());
    for (Index edge = 0, start = 0; edge < count; ++edge) {
        around = around.united({edges[edge].from, edges[edge].from});
        m_passes[edge] = {edges[edge].from, edge, static_cast<Index>(edge + 1), static_cast<Index>(edge - 1),
                          edge};
        if (edges[edge].to == edges[start].from) {
            m_passes[edge].next = start;
            m_passes[start].previous = edge;
            m_ringStarts.push_back(std::exchange(start, static_cast<Index>(edge + 1)));
        }
    }
    if (std::max(std::int64_t{around.max.x} - around.min.x, std::int64_t{around.max.y} - around.min.y) >
        widestRings) {
        return false;
    }
    m_around = around;
    m_boxes.assign(edges, around);
    bendAtVertices();
    if (!bendAtCrossings()) {
        return false;
    }
    linkSiblings();
    m_outline.clear();
    return std::ranges::all_of(m_ringStarts, [this](Index start) { return walkRing(start); });
}

// It lists the crossings too. They come at random, so none of them is a branch.
void RingWelder::bendAtVertices()
{
    m_hasSlantedSeam = false;
    m_crossings.resize(mostRingCrossings + EdgeBoxes::mostEdges + 1);
    std::size_t count = 0;
    for (Index own = 0; own < m_edges.size() && count <= mostRingCrossings; ++own) {
        const Segment edge = m_edges[own];
        const Point along = edge.to - edge.from;
        m_boxes.forEachNear(windowAround(edge), m_firstRivals[own], [&](std::uint32_t index) {
            const Segment other = m_edges[index];
            const Point otherAlong = other.to - other.from;
            const std::int64_t turn = turnBetween(along, otherAlong);
            const std::int64_t otherSide = turnBetween(along, other.from - edge.from);
            const std::int64_t ownSide = turnBetween(otherAlong, edge.from - other.from);
            const auto changesSign = [](std::int64_t first, std::int64_t second) {
                return int{std::min(first, second) < 0} & int{std::max(first, second) > 0};
            };
            m_crossings[count] = {own, static_cast<Index>(index)};
            count += changesSign(otherSide, otherSide + turn) & changesSign(ownSide, ownSide - turn);

            const int isFollowed = int{other.from.key() == edge.to.key()};
            const int follows = int{edge.from.key() == other.to.key()};
            if (((isClose(otherSide, along) & ~isFollowed) | (isClose(ownSide, otherAlong) & ~follows) |
                 (isFollowed & follows)) != 0) [[unlikely]] {
                m_hasSlantedSeam |= (isFollowed & follows) != 0 && isSlanted(edge);
                if (bendsAt(edge, other.from)) {
                    bend(own, other.from);
                }
                if (bendsAt(other, edge.from)) {
                    bend(index, edge.from);
                }
            }
        });
    }
    m_crossingCount = count;
}

bool RingWelder::bendAtCrossings()
{
    if (m_crossingCount > mostRingCrossings) {
        return false;
    }
    for (const auto& crossing : std::span(m_crossings).first(m_crossingCount)) {
        const Point point = roundedCrossing(m_edges[crossing.first], m_edges[crossing.second]);
        bend(crossing.first, point);
        bend(crossing.second, point);
        m_boxes.forEachNear({point, point}, 0, [&](std::uint32_t edge) {
            // As one branch, which is seldom taken.
            const Point along = m_edges[edge].to - m_edges[edge].from;
            const int isOther = int{edge != crossing.first} & int{edge != crossing.second};
            if ((isOther & isClose(turnBetween(along, point - m_edges[edge].from), along)) != 0 &&
                bendsAt(m_edges[edge], point)) {
                bend(edge, point);
            }
        });
    }
    return m_passes.size() < mostPasses;
}

void RingWelder::bend(std::uint32_t edge, Point point)
{
    const std::int64_t progress = progressAlong(m_edges[edge], point);
    Index after = m_passes[edge].next;
    while (progressAlong(m_edges[edge], m_passes[after].at) < progress) {
        after = m_passes[after].next;
    }
    if (m_passes[after].at != point && m_edges[edge].from != point && m_passes.size() < mostPasses) {
        const auto added = static_cast<Index>(m_passes.size());
        const Index before = std::exchange(m_passes[after].previous, added);
        m_passes[before].next = added;
        m_passes.push_back({point, static_cast<Index>(edge), after, before, added});
    }
}

void RingWelder::linkSiblings()
{
    m_table.reset(m_passes.size());
    for (std::uint32_t pass = 0; pass < m_passes.size(); ++pass) {
        std::swap(m_passes[pass].sibling, m_passes[m_table.firstNumber(m_passes[pass].at, pass)].sibling);
    }
}

bool RingWelder::walkRing(Index start)
{
    int winding = windingLeftOf(start);
    Index index = start;
    do {
        Pass& pass = m_passes[index];
        const Point before = m_passes[pass.previous].at;
        const Point after = m_passes[pass.next].at;
        const bool isAlone = pass.sibling == index && before != after;
        if (!isAlone && index != start) {
            winding += windingChange(index, before - pass.at, after - pass.at);
        }
        if (winding == 0 && (isAlone || leadsItsBundle(index))) {
            pass.isOutline = true;
            m_outline.push_back({pass.at, after});
        }
        index = pass.next;
    } while (index != start && winding >= 0);
    return winding >= 0;
}

// A ray gives the winding number just east of the point, and a turn takes it from there.
int RingWelder::windingLeftOf(Index pass) const
{
    const Point point = m_passes[pass].at;
    int winding = 0;
    m_boxes.forEachNear({point, {m_around.max.x, point.y}}, 0, [&](std::uint32_t part) {
        do {
            const Pass& from = m_passes[part];
            part = from.next;
            winding += windingCrossing({from.at, m_passes[part].at}, point);
        } while (part >= m_edges.size());
    });
    const Point east{1, 0};
    const Point onward = m_passes[m_passes[pass].next].at - point;
    const Point back = m_passes[m_passes[pass].previous].at - point;
    return winding - sweepsOver(east, onward, back) + windingChange(pass, east, onward);
}

// What a pass's siblings add in a turn clockwise round their point. Clockwise from where a ring leaves lies
// its solid ground, up to where it arrives.
int RingWelder::windingChange(Index own, Point from, Point to) const
{
    int change = 0;
    for (Index other = m_passes[own].sibling; other != own; other = m_passes[other].sibling) {
        const Pass& pass = m_passes[other];
        change += sweepsOver(from, to, m_passes[pass.next].at - pass.at) -
                  sweepsOver(from, to, m_passes[pass.previous].at - pass.at);
    }
    return change;
}

// Whether the fragments that coincide with this one do not cancel, and it is the first to run that way.
bool RingWelder::leadsItsBundle(Index pass) const
{
    const std::int64_t end = m_passes[m_passes[pass].next].at.key();
    int weight = 0;
    bool isFirst = true;
    Index other = pass;
    do {
        const bool runsAlong = m_passes[m_passes[other].next].at.key() == end;
        weight += int{runsAlong} - int{m_passes[m_passes[other].previous].at.key() == end};
        isFirst &= !runsAlong || other >= pass;
        other = m_passes[other].sibling;
    } while (other != pass);
    return weight > 0 && isFirst;
}

// Where solid areas touch, it stays with the same one: no other way on lies between it and the way back.
inline std::pair<RingWelder::Index, bool> RingWelder::outlineAfter(Index pass) const
{
    const Index arrival = m_passes[pass].next;
    const auto armTo = [&](Index other) { return m_passes[other].at - m_passes[arrival].at; };
    Index best = arrival;
    int ways = 0;
    Index other = arrival;
    do {
        if (m_passes[other].isOutline && (++ways == 1 || sweepsOver(armTo(m_passes[best].next), armTo(pass),
                                                                    armTo(m_passes[other].next)) != 0)) {
            best = other;
        }
        other = m_passes[other].sibling;
    } while (other != arrival);
    return {best, ways > 1};
}

void RingWelder::addRings(std::vector<Point>& points, std::vector<RingRange>& rings,
                          std::vector<Point>& contacts)
{
    const auto closeRing = [&](std::vector<Point>::iterator first) {
        rings.push_back(
            {static_cast<std::uint32_t>(points.size()), static_cast<std::uint32_t>(m_walk.end() - first)});
        points.insert(points.end(), first, m_walk.end());
        m_walk.erase(first, m_walk.end());
    };
    for (std::size_t start = 0; start < m_passes.size(); ++start) {
        for (auto index = static_cast<Index>(start);
             m_passes[index].isOutline && !m_passes[index].isInRing;) {
            m_passes[index].isInRing = true;
            m_walk.push_back(m_passes[index].at);
            const auto [next, isContact] = outlineAfter(index);
            if (isContact) {
                contacts.push_back(m_passes[next].at);
                if (const auto earlier = std::ranges::find(m_walk, contacts.back());
                    earlier != m_walk.end()) {
                    closeRing(earlier);
                }
            }
            index = next;
        }
        if (!m_walk.empty()) {
            closeRing(m_walk.begin());
        }
    }
}

} // namespace tileweld
