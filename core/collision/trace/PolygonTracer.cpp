#include "PolygonTracer.h"

#include "BandTracer.h"
#include "Error.h"
#include "Limits.h"
#include "Parallel.h"

#include <utility>

namespace tileweld {
namespace {

/// Fewer points than this take less time to copy than a thread does to start.
constexpr std::size_t pointsWorthThreads = 1 << 16;

std::vector<Band> traceBands(const Field& field, std::int64_t mostPoints, Progress* progress)
{
    std::vector<int> rows;
    for (int row = field.firstRow(); row <= field.endRow(); ++row) {
        if (!field.row(row).empty() || !field.row(row - 1).empty()) {
            rows.push_back(row);
        }
    }
    std::vector<Band> bands(rows.size());
    std::vector<std::unique_ptr<BandTracer>> tracers(workerCount());
    std::atomic<std::int64_t> pointCount = 0;
    const auto traceBand = [&](std::size_t index, int worker) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(rows.size()));
        if (!tracers[worker]) {
            tracers[worker] = std::make_unique<BandTracer>(field);
        }
        bands[index] = tracers[worker]->trace(rows[index]);
        if ((pointCount += std::ssize(bands[index].points)) > mostPoints) {
            throw Error({{},
                         "",
                         "the collision has too many vertices; the limit is " +
                             std::to_string(limits::resultVertices)});
        }
    };
    parallelFor(rows.size(), traceBand);
    return bands;
}

/// Joins the bands' chains into rings, and the rings into polygons.
class BandJoiner {
public:
    explicit BandJoiner(std::vector<Band> bands);

    PolygonSet join();

private:
    /// Where a band's parts go in the arrays of the whole.
    struct Offsets {
        std::uint32_t run = 0;
        std::uint32_t shared = 0;
        std::uint32_t closedPoints = 0;
        std::vector<std::uint32_t> chainPoints;
    };
    struct Walk {
        RingRange points;
        RingRange shared;
        std::uint32_t run;
    };
    static constexpr std::uint32_t unplaced = ~std::uint32_t{0};

    void followChains(std::size_t band, std::uint32_t chain);
    void copyPoints(std::size_t index);
    void cutWalks();
    template <typename Visit>
    void forEachLoopInOrder(const Visit& visit) const;

    std::vector<Band> m_bands;
    std::vector<Offsets> m_offsets;
    std::vector<std::uint32_t> m_parents;
    std::uint32_t m_pointCount = 0;
    std::vector<Point> m_points;
    std::vector<SharedPoint> m_shared;
    std::vector<Walk> m_walks;
    std::vector<Loop> m_crossingLoops;
};

BandJoiner::BandJoiner(std::vector<Band> bands) : m_bands(std::move(bands))
{
    std::uint32_t runCount = 0;
    std::uint32_t sharedCount = 0;
    for (const Band& band : m_bands) {
        m_offsets.push_back({runCount, sharedCount, m_pointCount, std::vector(band.chains.size(), unplaced)});
        runCount += static_cast<std::uint32_t>(band.parents.size());
        sharedCount += band.sharedCount;
        m_pointCount += static_cast<std::uint32_t>(band.points.size()) - band.chainPointCount;
    }
    m_parents.reserve(runCount);
    for (std::size_t index = 0; index < m_bands.size(); ++index) {
        for (const std::uint32_t parent : m_bands[index].parents) {
            m_parents.push_back(parent + m_offsets[index].run);
        }
    }
}

void BandJoiner::followChains(std::size_t band, std::uint32_t chain)
{
    Walk walk{
        {m_pointCount, 0}, {static_cast<std::uint32_t>(m_shared.size()), 0}, m_offsets[band].run + chain};
    while (m_offsets[band].chainPoints[chain] == unplaced) {
        const Band::Chain& part = m_bands[band].chains[chain];
        m_offsets[band].chainPoints[chain] = m_pointCount;
        for (const SharedPoint& shared :
             std::span(m_bands[band].shared).subspan(part.shared.first, part.shared.size)) {
            m_shared.push_back(
                {shared.position - part.points.first + m_pointCount, shared.number + m_offsets[band].shared});
        }
        m_pointCount += part.points.size;
        unite(m_parents, walk.run, m_offsets[band].run + chain);
        band = part.leavesAtBottom ? band + 1 : band - 1;
        chain = (part.leavesAtBottom ? m_bands[band].topGates : m_bands[band].bottomGates)[part.gate];
    }
    walk.points.size = m_pointCount - walk.points.first;
    walk.shared.size = static_cast<std::uint32_t>(m_shared.size()) - walk.shared.first;
    m_walks.push_back(walk);
}

void BandJoiner::copyPoints(std::size_t index)
{
    Band& band = m_bands[index];
    const Offsets& offsets = m_offsets[index];
    for (std::size_t chain = 0; chain < band.chains.size(); ++chain) {
        const RingRange range = band.chains[chain].points;
        std::copy_n(band.points.data() + range.first, range.size,
                    m_points.data() + offsets.chainPoints[chain]);
    }
    std::copy(band.points.begin() + band.chainPointCount, band.points.end(),
              m_points.data() + offsets.closedPoints);
    for (Loop& loop : band.loops) {
        loop.range.first += offsets.closedPoints - band.chainPointCount;
        loop.run += offsets.run;
    }
}

void BandJoiner::cutWalks()
{
    LoopCutter cutter;
    for (const Walk& walk : m_walks) {
        cutter.cut(m_points.data(), walk.points,
                   std::span(m_shared).subspan(walk.shared.first, walk.shared.size), walk.run,
                   m_crossingLoops);
    }
    std::ranges::sort(m_crossingLoops, [this](const Loop& first, const Loop& second) {
        return isBefore(first, second, m_points.data());
    });
}

template <typename Visit>
void BandJoiner::forEachLoopInOrder(const Visit& visit) const
{
    auto crossing = m_crossingLoops.begin();
    for (const Band& band : m_bands) {
        for (const Loop& loop : band.loops) {
            for (; crossing != m_crossingLoops.end() && isBefore(*crossing, loop, m_points.data());
                 ++crossing) {
                visit(*crossing);
            }
            visit(loop);
        }
    }
    std::for_each(crossing, m_crossingLoops.end(), visit);
}

PolygonSet BandJoiner::join()
{
    for (std::size_t band = 0; band < m_bands.size(); ++band) {
        for (std::uint32_t chain = 0; chain < m_bands[band].chains.size(); ++chain) {
            if (m_offsets[band].chainPoints[chain] == unplaced) {
                followChains(band, chain);
            }
        }
    }
    m_points.resize(m_pointCount);
    parallelFor(
        m_bands.size(), [this](std::size_t index, int) { copyPoints(index); },
        m_pointCount < pointsWorthThreads ? m_bands.size() : 1);
    cutWalks();

    // A parent comes before its child, so one pass leads every run to its root.
    for (std::uint32_t& parent : m_parents) {
        parent = m_parents[parent];
    }
    // For each area, first how many rings it has, then where its next hole goes.
    std::vector<std::uint32_t> cursors(m_parents.size());
    std::vector<const Loop*> outers;
    forEachLoopInOrder([&](const Loop& loop) {
        ++cursors[m_parents[loop.run]];
        if (!loop.isHole) {
            outers.push_back(&loop);
        }
    });
    std::vector<std::uint32_t> firstRings;
    firstRings.reserve(outers.size());
    std::uint32_t ringCount = 0;
    for (const Loop* outer : outers) {
        firstRings.push_back(ringCount);
        ringCount += std::exchange(cursors[m_parents[outer->run]], ringCount + 1);
    }
    std::vector<RingRange> rings(ringCount);
    auto firstRing = firstRings.begin();
    forEachLoopInOrder([&](const Loop& loop) {
        rings[loop.isHole ? cursors[m_parents[loop.run]]++ : *firstRing++] = loop.range;
    });
    return {std::move(m_points), std::move(rings), std::move(firstRings)};
}

} // namespace

PolygonSet tracePolygons(const Field& field, std::int64_t mostPoints, Progress* progress)
{
    return BandJoiner(traceBands(field, mostPoints, progress)).join();
}

} // namespace tileweld
