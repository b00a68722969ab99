#include "BandTracer.h"

#include "bucket/Welder.h"

#include <numeric>
#include <utility>

namespace tileweld {
namespace {

// What a node's `next` holds, besides a node.
constexpr std::uint32_t walkedBit = 1U << 31; ///< With its run.
constexpr std::uint32_t gateBit = 1U << 30;   ///< With the gate's number, doubled, plus 1 at the bottom.

} // namespace

Band BandTracer::trace(int row)
{
    m_chunks.clear();
    constexpr int farthest = std::numeric_limits<int>::max();
    for (const int column : columnsWithJunctions(*m_field, row, -farthest, farthest)) {
        m_chunks.emplace_back(column * chunkSize, Neighbourhood(*m_field, {column, row}));
    }
    m_nodes.clear();
    m_sameArea.clear();
    m_sharedCount = 0;
    m_gates[0].clear();
    m_gates[1].clear();
    for (int y = 0; y < chunkSize; ++y) {
        sweepRow(y, row * chunkSize + y);
    }
    Band band;
    walkRuns(band);
    return band;
}

inline void BandTracer::place(const Junction& junction, Point origin, bool isFirstRow)
{
    const auto first = static_cast<std::uint32_t>(m_nodes.size());
    for (const Node& node : junction.nodes) {
        m_nodes.push_back({node.at + origin, node.next + first,
                           node.kind + (node.kind >= Junction::firstShared ? m_sharedCount : 0)});
    }
    m_sharedCount += junction.sharedCount;
    m_visits.push_back({&junction, origin.x, first});

    const auto join = [&](const Junction::Wire& wire, std::uint32_t other) {
        const std::uint32_t own = first + wire.node;
        m_nodes[wire.entersNode ? other : own].next = wire.entersNode ? own : other;
    };
    for (std::size_t index = 0; index < junction.fromLeft.size(); ++index) {
        join(junction.fromLeft[index], m_fromLeft[index]);
    }
    if (isFirstRow) {
        addGates(junction.fromAbove, first, false);
    } else {
        for (const Junction::Wire& wire : junction.fromAbove) {
            join(wire, m_fromAbove[m_nextFromAbove++]);
        }
    }
    m_fromLeft.clear();
    for (const Junction::Wire& wire : junction.toRight) {
        m_fromLeft.push_back(first + wire.node);
    }
    for (const Junction::Wire& wire : junction.toBelow) {
        m_toBelow.push_back(first + wire.node);
    }
    for (const std::uint32_t top : junction.holeTops) {
        m_sameArea.emplace_back(first + top, nodeWestOf(m_nodes[first + top].at, origin.y));
    }
}

void BandTracer::sweepRow(int y, int bucketRow)
{
    m_cache.trim();
    m_visits.clear();
    m_fromAbove.swap(m_toBelow);
    m_toBelow.clear();
    m_nextFromAbove = 0;
    for (const auto& [left, chunks] : m_chunks) {
        const JunctionRow row = chunks.row(y);
        forEachColumn(row.busy(), [&, first = left](int x) {
            place(m_cache.at(row, x), m_field->grid().originOf({first + x, bucketRow}), y == 0);
        });
    }
    if (y == chunkSize - 1) {
        for (const Visit& visit : m_visits) {
            addGates(visit.junction->toBelow, visit.firstNode, true);
        }
    }
}

void BandTracer::addGates(std::span<const Junction::Wire> wires, std::uint32_t firstNode, bool atBottom)
{
    std::vector<Gate>& gates = m_gates[atBottom ? 1 : 0];
    for (const Junction::Wire& wire : wires) {
        if (!wire.entersNode) {
            m_nodes[firstNode + wire.node].next =
                gateBit | static_cast<std::uint32_t>(gates.size() * 2 + (atBottom ? 1 : 0));
        }
        gates.push_back({firstNode + wire.node, wire.entersNode});
    }
}

// Solid ground lies west of a hole's top, so the nearest edge there runs upwards, and it is in this row.
std::uint32_t BandTracer::nodeWestOf(Point point, Coord top) const
{
    for (auto visit = m_visits.rbegin(); visit != m_visits.rend(); ++visit) {
        const Junction& junction = *visit->junction;
        const Point shift = Point{visit->x, top} - junction.frame;
        const Junction::Edge* nearest = nullptr;
        Segment nearestLine{};
        for (const Junction::Edge& edge : std::span(junction.edges).first(junction.upwardCount)) {
            const Segment line = Segment{edge.segment.to, edge.segment.from} + shift;
            if (line.from.y > point.y || line.to.y <= point.y ||
                orientation(line.from, line.to, point) >= 0) {
                continue;
            }
            // A long edge may have left the bucket by this height.
            const int side = orientation(line.from, line.to, Point{visit->x, point.y});
            if ((side > 0 || (side == 0 && line.to.x >= line.from.x)) &&
                (nearest == nullptr || isWestOf(nearestLine, line))) {
                nearest = &edge;
                nearestLine = line;
            }
        }
        if (nearest != nullptr) {
            return visit->firstNode + nearest->node;
        }
    }
    throw std::logic_error("a solid area has no west side");
}

inline std::uint32_t BandTracer::walk(std::uint32_t start, std::uint32_t run, Band& band)
{
    Node* nodes = m_nodes.data();
    Point* points = m_points.data();
    std::uint32_t count = m_pointCount;
    std::uint32_t index = start;
    do {
        Node& node = nodes[index];
        if (node.kind >= Junction::firstShared) {
            band.shared.push_back({count, node.kind - Junction::firstShared});
        }
        points[count] = node.at;
        count += node.kind != Junction::straight ? 1 : 0;
        index = std::exchange(node.next, walkedBit | run);
    } while (index != start && index < gateBit);
    m_pointCount = count;
    return index;
}

void BandTracer::walkRuns(Band& band)
{
    m_points.resize(std::max(m_points.size(), m_nodes.size()));
    m_pointCount = 0;
    std::uint32_t run = 0;
    for (const bool atBottom : {false, true}) {
        for (const Gate& gate : m_gates[atBottom ? 1 : 0]) {
            (atBottom ? band.bottomGates : band.topGates).push_back(run);
            if (gate.startsChain) {
                const std::uint32_t firstPoint = m_pointCount;
                const auto firstShared = static_cast<std::uint32_t>(band.shared.size());
                const std::uint32_t exit = walk(gate.node, run++, band) & ~gateBit;
                band.chains.push_back(
                    {{firstPoint, m_pointCount - firstPoint},
                     {firstShared, static_cast<std::uint32_t>(band.shared.size()) - firstShared},
                     exit % 2 != 0,
                     exit / 2});
            }
        }
    }
    band.chainPointCount = m_pointCount;
    band.sharedCount = m_sharedCount;

    const std::size_t sharedOfChains = band.shared.size();
    m_loops.clear();
    for (std::uint32_t start = 0; start < m_nodes.size(); ++start) {
        if (m_nodes[start].next < walkedBit) {
            const std::uint32_t firstPoint = m_pointCount;
            walk(start, run, band);
            m_cutter.cut(m_points.data(), {firstPoint, m_pointCount - firstPoint},
                         std::span(band.shared).subspan(sharedOfChains), run++, m_loops);
            band.shared.resize(sharedOfChains);
        }
    }
    const auto byPoints = [this](const Loop& first, const Loop& second) {
        return isBefore(first, second, m_points.data());
    };
    if (!std::ranges::is_sorted(m_loops, byPoints)) {
        std::ranges::sort(m_loops, byPoints);
    }
    band.loops = m_loops;
    band.points.assign(m_points.begin(), m_points.begin() + m_pointCount);

    band.parents.resize(run);
    std::iota(band.parents.begin(), band.parents.end(), 0);
    for (const auto& [first, second] : m_sameArea) {
        unite(band.parents, m_nodes[first].next & ~walkedBit, m_nodes[second].next & ~walkedBit);
    }
}

} // namespace tileweld
