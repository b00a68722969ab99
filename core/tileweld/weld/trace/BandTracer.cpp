#include "tileweld/weld/trace/BandTracer.h"

#include <utility>

namespace tileweld {
namespace {

/// In a node's `next`: it has been walked. The other bits are its run.
constexpr std::uint32_t walkedBit = 1U << 31;

} // namespace

Band BandTracer::trace(int row)
{
    m_sweep.sweep(row);
    // One point for each node at most; what is left over goes back.
    Band band{.points = m_results.allocate<Point>(m_sweep.nodes().size() + 1),
              .sharedCount = m_sweep.sharedCount()};
    m_pointCount = 0;
    walkStrands(band);
    walkClosedRuns(band);
    band.points = m_results.shrinkLast(band.points, m_pointCount);
    band.loops = m_results.copy(m_loops);
    band.strands = m_results.copy(m_strands);
    band.shared = m_results.copy(m_sharedOfStrands);
    std::uint32_t strand = 0;
    for (const bool atBottom : {false, true}) {
        const auto gates = m_sweep.gates(atBottom);
        auto& strands = band.gates[atBottom ? 1 : 0] = m_results.allocate<std::uint32_t>(gates.size());
        for (std::size_t gate = 0; gate < gates.size(); ++gate) {
            strands[gate] = gates[gate].leadsIn ? strand++ : 0;
        }
    }
    return band;
}

inline std::uint32_t BandTracer::walk(std::uint32_t start, std::uint32_t run, Point* points)
{
    const std::span<Junction::Node> nodes = m_sweep.nodes();
    std::uint32_t count = m_pointCount;
    std::uint32_t index = start;
    do {
        Junction::Node& node = nodes[index];
        const std::uint32_t kind = node.kind;
        if (kind >= Junction::firstShared) [[unlikely]] {
            m_shared.push_back({count, kind - Junction::firstShared});
        }
        points[count] = node.at;
        count += kind != Junction::straight ? 1 : 0;
        index = std::exchange(node.next, walkedBit | run);
    } while (index != start && index < BandSweep::gateBit);
    m_pointCount = count;
    return index;
}

void BandTracer::walkStrands(Band& band)
{
    m_shared.clear();
    m_strands.clear();
    for (const bool atBottom : {false, true}) {
        for (const BandSweep::Gate& gate : m_sweep.gates(atBottom)) {
            if (gate.leadsIn) {
                const auto run = static_cast<std::uint32_t>(m_strands.size());
                RingRange points{m_pointCount, 0};
                const auto firstShared = static_cast<std::uint32_t>(m_shared.size());
                const std::uint32_t exit = walk(gate.node, run, band.points.data()) & ~BandSweep::gateBit;
                points.size = m_pointCount - points.first;
                m_strands.push_back({points,
                                     {firstShared, static_cast<std::uint32_t>(m_shared.size()) - firstShared},
                                     leastPosition(band.points.data(), points),
                                     exit / 2,
                                     exit % 2 != 0});
            }
        }
    }
    band.strandPointCount = m_pointCount;
    m_sharedOfStrands = m_shared;
}

void BandTracer::walkClosedRuns(Band& band)
{
    Point* const points = band.points.data();
    auto run = static_cast<std::uint32_t>(m_strands.size());
    m_loops.clear();
    const std::span<const Junction::Node> nodes = m_sweep.nodes();
    for (std::uint32_t start = 0; start < nodes.size(); ++start) {
        if (nodes[start].next < walkedBit) {
            const std::uint32_t firstPoint = m_pointCount;
            m_shared.clear();
            walk(start, run, points);
            m_cutter.cut(points, {firstPoint, m_pointCount - firstPoint}, m_shared, run++, m_loops);
        }
    }
    sortLoops(m_loops, points);
    numberAreas(band, run);
}

void BandTracer::numberAreas(Band& band, std::uint32_t runCount)
{
    const auto runOf = [nodes = m_sweep.nodes()](std::uint32_t node) {
        return nodes[node].next & ~walkedBit;
    };
    m_areas.reset(runCount);
    for (const auto& [first, second] : m_sweep.sameArea()) {
        m_areas.unite(runOf(first), runOf(second));
    }
    band.areaCount = m_areas.numberSets();
    for (std::uint32_t run = 0; run < m_strands.size(); ++run) {
        m_strands[run].area = m_areas.numberOf(run);
    }
    for (Loop& loop : m_loops) {
        loop.run = m_areas.numberOf(loop.run) & Loop::runMask;
    }
}

} // namespace tileweld
