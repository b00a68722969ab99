#include "tileweld/weld/trace/Junction.h"

#include <utility>

namespace tileweld {
namespace {

constexpr Point eastward{1, 0};
constexpr Point southward{0, 1};

Point along(Point axis, Coord distance)
{
    return {axis.x * distance, axis.y * distance};
}

bool pointsOnward(Arm arm)
{
    return 2 * arm.y + int{arm.x > 0} > 0;
}

/// Clockwise on screen, from east.
bool comesFirst(Arm first, Arm second)
{
    return pointsOnward(first) != pointsOnward(second) ? pointsOnward(first)
                                                       : first.x * second.y > first.y * second.x;
}

/// Whether an edge along a top or left side runs with the axis. It has the solid bucket on its right hand.
bool runsWithAxis(Point axis, bool isOwnSideSolid)
{
    return isOwnSideSolid == (axis == eastward);
}

} // namespace

const Junction* JunctionBuilder::build(const JunctionInput& input, Arena& arena)
{
    const auto& [parcel, rim, ofLeft, ofAbove, ofDiagonal] = input;
    m_junction = {.frame = parcel->window.min};
    m_ends.clear();
    m_nodes.clear();
    m_edges.clear();
    m_holeTops.clear();
    for (std::vector<int>* wires : {&m_fromLeft, &m_toRight, &m_fromAbove, &m_toBelow}) {
        wires->clear();
    }
    m_links.assign(parcel->outerEdges().size(), {});
    if (m_detail == JunctionDetail::Whole) {
        addInnerEnds(*parcel);
    }
    addRimEnds(*rim);

    const bool isDiagonalSolidAtRight = ofDiagonal->isSolidBefore != (ofDiagonal->ports.size() % 2 != 0);
    addArrivingEdge(eastward, ofLeft->isSolidBefore, ofDiagonal->isSolidBefore, m_fromLeft);
    addNeighbourEnds(*ofLeft, southward, m_fromLeft);
    addNeighbourEnds(*ofDiagonal, eastward, m_fromAbove);
    addArrivingEdge(southward, ofAbove->isSolidBefore, isDiagonalSolidAtRight, m_fromAbove);
    addNeighbourEnds(*ofAbove, eastward, m_fromAbove);

    const Point size = parcel->window.max - parcel->window.min;
    addSideEdges(eastward, size.x, rim->top, *ofAbove, m_toRight);
    addSideEdges(southward, size.y, rim->left, *ofLeft, m_toBelow);

    const auto placeOf = [](const End& end) { return std::tie(end.place, end.passing); };
    std::ranges::sort(m_ends, [&](const End& first, const End& second) {
        return placeOf(first) != placeOf(second) ? placeOf(first) < placeOf(second)
                                                 : comesFirst(first.arm, second.arm);
    });
    for (auto first = m_ends.begin(); first != m_ends.end();) {
        const auto end = std::find_if(first, m_ends.end(),
                                      [&](const End& other) { return placeOf(other) != placeOf(*first); });
        addNodes({first, end});
        first = end;
    }
    finishNodes(*parcel, *rim, arena);
    finishEdges(*parcel, arena);
    return arena.add(m_junction);
}

int JunctionBuilder::addLink()
{
    m_links.emplace_back();
    return static_cast<int>(m_links.size()) - 1;
}

void JunctionBuilder::addInnerEnds(const Parcel& parcel)
{
    m_links.resize(parcel.edges.size());
    const auto endOf = [&](std::uint32_t edge, bool isStart) {
        const auto [from, to] = parcel.edges[edge];
        const Point at = (isStart ? from : to) - parcel.window.min;
        return End{at + at,
                   {},
                   isStart ? Arm::between(from, to) : Arm::between(to, from),
                   isStart,
                   static_cast<int>(edge)};
    };
    // Only where more than two edges meet do their ends need sorting.
    m_joints.find(parcel);
    for (std::uint32_t index = 0; index < parcel.edges.size(); ++index) {
        const Segment& edge = parcel.edges[index];
        m_edges.push_back({edge, index});
        if (m_joints.sharesStart(index)) {
            m_ends.push_back(endOf(index, true));
        }
        if (!m_joints.isInner(edge.to)) {
            continue;
        }
        if (const std::uint32_t next = m_joints.edgeFrom(edge.to); m_joints.sharesStart(next)) {
            m_ends.push_back(endOf(index, false));
        } else {
            addNode(endOf(next, true), endOf(index, false), Junction::corner);
        }
    }
}

void JunctionBuilder::addRimEnds(const Rim& rim)
{
    for (const auto& [side, axis] : {std::pair(&rim.top, eastward), std::pair(&rim.left, southward)}) {
        for (const Port& port : side->ports) {
            m_ends.push_back({along(axis, port.position), port.passing, port.arm, port.isStart, port.edge});
        }
    }
}

void JunctionBuilder::addNeighbourEnds(const Side& side, Point axis, std::vector<int>& wires)
{
    for (const Port& port : side.ports) {
        wires.push_back(addLink());
        m_ends.push_back({along(axis, port.position), port.passing, port.arm, port.isStart, wires.back()});
    }
}

void JunctionBuilder::addArrivingEdge(Point axis, bool isOwnSideSolid, bool isOtherSideSolid,
                                      std::vector<int>& wires)
{
    if (isOwnSideSolid != isOtherSideSolid) {
        wires.push_back(addLink());
        m_ends.push_back({{0, 0}, {}, {-axis.x, -axis.y}, !runsWithAxis(axis, isOwnSideSolid), wires.back()});
    }
}

void JunctionBuilder::addSideEdges(Point axis, Coord length, const Side& own, const Side& other,
                                   std::vector<int>& wires)
{
    struct Walker {
        std::span<const Port> ports;
        bool isSolid;

        /// Returns where the next port is.
        int pass(int position, int end)
        {
            for (; !ports.empty() && ports[0].position == position; ports = ports.subspan(1)) {
                isSolid = !isSolid;
            }
            return ports.empty() ? end : ports[0].position;
        }
    };
    Walker ours{own.ports, own.isSolidBefore};
    Walker theirs{other.ports, other.isSolidBefore};
    const int end = 2 * length;
    for (int position = 0; position < end;) {
        const int start = position;
        position = std::min(ours.pass(start, end), theirs.pass(start, end));
        if (ours.isSolid == theirs.isSolid) {
            continue;
        }
        const int link = addLink();
        const bool isForward = runsWithAxis(axis, ours.isSolid);
        const Point first = m_junction.frame + along(axis, start / 2);
        const Point last = m_junction.frame + along(axis, position / 2);
        m_edges.push_back(
            {isForward ? Segment{first, last} : Segment{last, first}, static_cast<std::uint32_t>(link)});
        m_ends.push_back({along(axis, start), {}, {axis.x, axis.y}, isForward, link});
        if (position < end) {
            m_ends.push_back({along(axis, position), {}, {-axis.x, -axis.y}, !isForward, link});
        } else {
            wires.push_back(link);
        }
    }
}

// Clockwise from an edge that starts here lies solid ground, up to an edge that ends here.
void JunctionBuilder::addNodes(std::span<End> ends)
{
    const bool isShared = ends.size() > 2;
    const std::uint32_t kind = isShared ? Junction::firstShared + m_junction.sharedCount++ : Junction::corner;
    for (std::size_t index = 0; index < ends.size(); ++index) {
        if (ends[index].isStart) {
            addNode(ends[index], ends[index + 1 < ends.size() ? index + 1 : 0], kind);
        }
    }
}

inline void JunctionBuilder::addNode(const End& out, const End& in, std::uint32_t kind)
{
    const auto node = static_cast<int>(m_nodes.size());
    const bool isStraight = kind == Junction::corner && out.arm.x * in.arm.y == out.arm.y * in.arm.x;
    m_nodes.push_back({{out.place.x / 2, out.place.y / 2}, 0, isStraight ? Junction::straight : kind});
    m_links[out.link].from = node;
    m_links[in.link].to = node;
    if ((int{pointsOnward(out.arm)} & int{pointsOnward(in.arm)} &
         int{in.arm.x * out.arm.y > in.arm.y * out.arm.x}) != 0) {
        m_holeTops.push_back(node);
    }
}

void JunctionBuilder::finishNodes(const Parcel& parcel, const Rim& rim, Arena& arena)
{
    // An edge that only cuts across the far corner has no end here, but needs a node to hand it on.
    for (Link& link : std::span(m_links).first(parcel.outerEdges().size())) {
        if (link.from < 0 && link.to < 0) {
            link.from = link.to = static_cast<int>(m_nodes.size());
            m_nodes.push_back({{0, 0}, 0, Junction::straight});
        }
    }
    for (const Link& link : m_links) {
        if (link.from >= 0 && link.to >= 0) {
            m_nodes[link.from].next = link.to;
        }
    }
    const std::size_t longest = std::max(
        {m_nodes.size(), m_fromLeft.size(), m_fromAbove.size(), m_toRight.size() + rim.right.ports.size(),
         m_toBelow.size() + rim.bottom.ports.size() + rim.corner.ports.size()});
    m_junction.width =
        static_cast<std::uint32_t>(longest <= Junction::widest ? std::bit_ceil(longest) : longest);
    const std::size_t nodeCount = m_nodes.size();
    m_nodes.resize(std::max(m_junction.width, Junction::leastPadding));
    m_junction.nodes = arena.copy(m_nodes).first(nodeCount);
    m_junction.fromLeft = wiresOf(m_fromLeft, {}, arena);
    m_junction.fromAbove = wiresOf(m_fromAbove, {}, arena);
    m_junction.toRight = wiresOf(m_toRight, {&rim.right}, arena);
    m_junction.toBelow = wiresOf(m_toBelow, {&rim.bottom, &rim.corner}, arena);
    m_junction.holeTops = arena.copy(m_holeTops);
    m_junction.isIdle =
        nodeCount == 0 || (nodeCount == 1 && m_nodes[0].kind == Junction::straight && parcel.edges.empty() &&
                           m_junction.fromLeft.size() == 1 && m_junction.toRight.size() == 1);
}

void JunctionBuilder::finishEdges(const Parcel& parcel, Arena& arena)
{
    for (Junction::Edge& edge : m_edges) {
        edge.node = nodeOf(static_cast<int>(edge.node));
    }
    const auto others = std::ranges::partition(
        m_edges, [](const Junction::Edge& edge) { return edge.segment.to.y < edge.segment.from.y; });
    m_junction.upwardCount = static_cast<std::uint32_t>(others.begin() - m_edges.begin());
    m_junction.edges = arena.copy(m_edges);
    const Segment leftSide{{parcel.window.min.x, parcel.window.max.y}, parcel.window.min};
    m_junction.isPlainWall = m_junction.upwardCount == 1 && m_edges[0].segment == leftSide;
}

std::uint32_t JunctionBuilder::nodeOf(int link) const
{
    return std::max(m_links[link].from, m_links[link].to);
}

std::span<const Junction::Wire> JunctionBuilder::wiresOf(const std::vector<int>& links,
                                                         std::initializer_list<const Side*> farSides,
                                                         Arena& arena) const
{
    const std::span wires =
        arena.allocate<Junction::Wire>(std::max(m_junction.width, Junction::leastPadding));
    std::ranges::fill(wires, Junction::Wire{static_cast<std::uint32_t>(m_junction.nodes.size()), 0});
    std::size_t count = 0;
    const auto add = [&](int link, bool enters) { wires[count++] = {nodeOf(link), enters ? ~0U : 0}; };
    for (const int link : links) {
        add(link, m_links[link].to >= 0);
    }
    for (const Side* side : farSides) {
        for (const Port& port : side->ports) {
            add(port.edge, port.isStart);
        }
    }
    return wires.first(count);
}

} // namespace tileweld
