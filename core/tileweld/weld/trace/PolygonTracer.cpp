#include "tileweld/weld/trace/PolygonTracer.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/weld/trace/BandTracer.h"

#include <utility>

namespace tileweld {
namespace {

// Less than this takes less time than a thread does to start.
constexpr std::size_t chunksWorthThreads = 5;
constexpr std::size_t pointsWorthThreads = 1 << 16;

using Tracers = std::vector<std::unique_ptr<BandTracer>>;

bool isWorthThreads(const Field& field)
{
    constexpr std::size_t parcelsPerChunk = 256; // That take as long as a chunk does otherwise.
    std::size_t chunks = field.storedCount();
    for (const int row : chunks < chunksWorthThreads ? field.storedRows() : std::vector<int>()) {
        for (const ChunkSlot& slot : field.row(row)) {
            chunks += slot.chunk->parcels.size() / parcelsPerChunk;
        }
    }
    return chunks >= chunksWorthThreads;
}

std::vector<Band> traceBands(const Field& field, Tracers& tracers, std::int64_t pointsBefore,
                             Progress* progress)
{
    const std::vector<int> rows = field.rowsWithJunctions();
    std::vector<Band> bands(rows.size());

    std::atomic<std::int64_t> pointCount = pointsBefore;
    const auto traceBand = [&](std::size_t index, int worker) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(rows.size()));
        if (!tracers[worker]) {
            tracers[worker] = std::make_unique<BandTracer>(field);
        }
        bands[index] = tracers[worker]->trace(rows[index]);
        refuseTooManyPoints(pointCount += std::ssize(bands[index].points));
    };
    parallelFor(rows.size(), traceBand, isWorthThreads(field) ? 1 : rows.size());
    return bands;
}

std::vector<const Island*> islandsOf(const Field& field)
{
    std::vector<const Island*> islands;
    for (const int row : field.storedRows()) {
        for (const ChunkSlot& slot : field.row(row)) {
            for (const Island* island : slot.chunk->nearIslands()) {
                if (chunkOf({island->buckets.left, island->buckets.top}) == slot.position) {
                    islands.push_back(island);
                }
            }
        }
    }
    return islands;
}

/// Joins the bands' strands into rings, and the rings into polygons.
class BandJoiner {
public:
    BandJoiner(std::vector<Band> bands, std::vector<const Island*> islands);

    PolygonSet join();

private:
    struct Copy {
        RingRange from;
        std::uint32_t to;
    };
    /// Where a band's parts go in the arrays of the whole.
    struct Offsets {
        std::uint32_t run = 0;
        std::uint32_t shared = 0;
        std::uint32_t closedPoints = 0;
        std::vector<bool> isFollowed; ///< By strand.
        std::vector<Copy> copies{};
    };
    struct Walk {
        RingRange points;
        RingRange shared;
        std::uint32_t run;
    };
    struct StrandRef {
        std::size_t band;
        const Band::Strand* strand;
    };

    void followStrands(std::size_t band, std::uint32_t strand);
    void placeStrands(std::uint32_t run, bool touchesItself);
    void copyPoints(std::size_t index);
    void copyIslands();
    void cutWalks();
    template <typename Visit>
    void forEachLoopInOrder(const Visit& visit) const;

    std::vector<Band> m_bands;
    std::vector<const Island*> m_islands;
    std::uint32_t m_firstIslandRun = 0; ///< Each of their rings has one.
    std::size_t m_islandPointCount = 0;
    std::vector<Offsets> m_offsets;
    DisjointSets m_areas; ///< Of the runs.
    std::uint32_t m_pointCount = 0;
    BulkVector<Point> m_points;
    std::vector<StrandRef> m_strandsOfWalk;
    std::vector<SharedPoint> m_shared;
    std::vector<Walk> m_walks;
    std::vector<Loop> m_crossingLoops; ///< Those of no one band.
};

BandJoiner::BandJoiner(std::vector<Band> bands, std::vector<const Island*> islands)
    : m_bands(std::move(bands)), m_islands(std::move(islands))
{
    std::uint32_t runCount = 0;
    std::uint32_t sharedCount = 0;
    for (const Band& band : m_bands) {
        m_offsets.push_back({runCount, sharedCount, m_pointCount, std::vector<bool>(band.strands.size())});
        runCount += band.areaCount;
        sharedCount += band.sharedCount;
        m_pointCount += static_cast<std::uint32_t>(band.points.size()) - band.strandPointCount;
    }
    m_firstIslandRun = runCount;
    for (const Island* island : m_islands) {
        runCount += static_cast<std::uint32_t>(island->shores.size());
        for (const Island::Shore& shore : island->shores) {
            m_islandPointCount += shore.vertices.size();
        }
    }
    m_areas.reset(runCount);
}

void BandJoiner::followStrands(std::size_t band, std::uint32_t strand)
{
    const std::uint32_t run = m_offsets[band].run + m_bands[band].strands[strand].area;
    std::uint32_t sharedCount = 0;
    m_strandsOfWalk.clear();
    while (!m_offsets[band].isFollowed[strand]) {
        m_offsets[band].isFollowed[strand] = true;
        const Band::Strand& part = m_bands[band].strands[strand];
        m_areas.unite(run, m_offsets[band].run + part.area);
        if (part.points.size > 0) {
            m_strandsOfWalk.push_back({band, &part});
        }
        sharedCount += part.shared.size;
        band = part.leavesAtBottom ? band + 1 : band - 1;
        strand = m_bands[band].gates[part.leavesAtBottom ? 0 : 1][part.gate];
    }
    placeStrands(run, sharedCount > 1);
}

// A walk that cannot touch itself is a ring already. It is laid down from its least point, since turning it
// later would move up to the whole map on one thread.
void BandJoiner::placeStrands(std::uint32_t run, bool touchesItself)
{
    Walk walk{{m_pointCount, 0}, {static_cast<std::uint32_t>(m_shared.size()), 0}, run};
    const auto place = [this](std::size_t band, RingRange points) {
        m_offsets[band].copies.push_back({points, m_pointCount});
        m_pointCount += points.size;
    };
    if (touchesItself) {
        for (const auto [band, strand] : m_strandsOfWalk) {
            for (const SharedPoint& shared :
                 m_bands[band].shared.subspan(strand->shared.first, strand->shared.size)) {
                m_shared.push_back({shared.position - strand->points.first + m_pointCount,
                                    shared.number + m_offsets[band].shared});
            }
            place(band, strand->points);
        }
    } else {
        const auto leastKey = [this](const StrandRef& part) {
            return m_bands[part.band].points[part.strand->least].key();
        };
        std::ranges::rotate(m_strandsOfWalk, std::ranges::min_element(m_strandsOfWalk, {}, leastKey));
        const auto [firstBand, first] = m_strandsOfWalk[0];
        const RingRange beforeLeast{first->points.first, first->least - first->points.first};
        place(firstBand, {first->least, first->points.size - beforeLeast.size});
        for (const auto [band, strand] : std::span(m_strandsOfWalk).subspan(1)) {
            place(band, strand->points);
        }
        place(firstBand, beforeLeast);
    }
    walk.points.size = m_pointCount - walk.points.first;
    walk.shared.size = static_cast<std::uint32_t>(m_shared.size()) - walk.shared.first;
    m_walks.push_back(walk);
}

void BandJoiner::copyPoints(std::size_t index)
{
    const Band& band = m_bands[index];
    const Offsets& offsets = m_offsets[index];
    for (const auto& [from, to] : offsets.copies) {
        std::copy_n(band.points.data() + from.first, from.size, m_points.data() + to);
    }
    std::copy(band.points.begin() + band.strandPointCount, band.points.end(),
              m_points.data() + offsets.closedPoints);
    for (Loop& loop : band.loops) {
        loop.range.first += offsets.closedPoints - band.strandPointCount;
        loop.run = (loop.run + offsets.run) & Loop::runMask;
    }
}

void BandJoiner::copyIslands()
{
    std::uint32_t run = m_firstIslandRun;
    for (const Island* island : m_islands) {
        for (const Island::Shore& shore : island->shores) {
            const RingRange range{m_pointCount, static_cast<std::uint32_t>(shore.vertices.size())};
            std::ranges::copy(shore.vertices, m_points.begin() + range.first);
            m_crossingLoops.push_back(loopOf(m_points.data(), range, run + shore.outer));
            m_pointCount += range.size;
        }
        run += static_cast<std::uint32_t>(island->shores.size());
    }
}

void BandJoiner::cutWalks()
{
    LoopCutter cutter;
    for (const Walk& walk : m_walks) {
        if (walk.shared.size == 0) {
            m_crossingLoops.push_back(loopOf(m_points.data(), walk.points, walk.run));
        } else {
            cutter.cut(m_points.data(), walk.points,
                       std::span(m_shared).subspan(walk.shared.first, walk.shared.size), walk.run,
                       m_crossingLoops);
        }
    }
    sortLoops(m_crossingLoops, m_points.data());
}

template <typename Visit>
void BandJoiner::forEachLoopInOrder(const Visit& visit) const
{
    const auto byPoints = [this](const Loop& first, const Loop& second) {
        return isBefore(first, second, m_points.data());
    };
    auto crossing = m_crossingLoops.begin();
    for (const Band& band : m_bands) {
        auto loop = band.loops.begin();
        for (; !band.loops.empty() && crossing != m_crossingLoops.end() &&
               byPoints(*crossing, band.loops.back());
             ++crossing) {
            // Many come in a row, from where the band above ends.
            const auto later = byPoints(*crossing, *loop)
                                   ? loop
                                   : std::lower_bound(loop, band.loops.end(), *crossing, byPoints);
            std::for_each(std::exchange(loop, later), later, visit);
            visit(*crossing);
        }
        std::for_each(loop, band.loops.end(), visit);
    }
    std::for_each(crossing, m_crossingLoops.end(), visit);
}

PolygonSet BandJoiner::join()
{
    for (std::size_t band = 0; band < m_bands.size(); ++band) {
        for (std::uint32_t strand = 0; strand < m_bands[band].strands.size(); ++strand) {
            if (!m_offsets[band].isFollowed[strand]) {
                followStrands(band, strand);
            }
        }
    }
    m_points.resize(m_pointCount + m_islandPointCount);
    parallelFor(
        m_bands.size(), [this](std::size_t index, int) { copyPoints(index); },
        m_pointCount < pointsWorthThreads ? m_bands.size() : 1);
    copyIslands();
    cutWalks();

    // For each area, first how many rings it has, then where its next hole goes.
    std::vector<std::uint32_t> cursors(m_areas.numberSets());
    std::vector<const Loop*> outers;
    forEachLoopInOrder([&](const Loop& loop) {
        ++cursors[m_areas.numberOf(loop.run)];
        if (!loop.isHole) {
            outers.push_back(&loop);
        }
    });
    std::vector<std::uint32_t> firstRings;
    firstRings.reserve(outers.size());
    std::uint32_t ringCount = 0;
    for (const Loop* outer : outers) {
        firstRings.push_back(ringCount);
        ringCount += std::exchange(cursors[m_areas.numberOf(outer->run)], ringCount + 1);
    }
    BulkVector<RingRange> rings(ringCount);
    auto firstRing = firstRings.begin();
    forEachLoopInOrder([&](const Loop& loop) {
        rings[loop.isHole ? cursors[m_areas.numberOf(loop.run)]++ : *firstRing++] = loop.range;
    });
    return {std::move(m_points), std::move(rings), std::move(firstRings)};
}

} // namespace

std::int64_t leastPointCount(const Field& field)
{
    std::int64_t count = 0;
    for (const int row : field.storedRows()) {
        for (const ChunkSlot& slot : field.row(row)) {
            const Chunk& chunk = *slot.chunk;
            for (int y = 1; y < chunkSize; ++y) {
                const RowMask partial = chunk.partial[y - 1] | chunk.partial[y];
                const RowMask plain = ~(partial | partial << 1 | RowMask{1});
                const RowMask stepsAbove = chunk.full[y - 1] ^ chunk.full[y - 1] << 1;
                const RowMask stepsBelow = chunk.full[y] ^ chunk.full[y] << 1;
                const RowMask contacts = stepsAbove & stepsBelow & (chunk.full[y - 1] ^ chunk.full[y]);
                count += countColumns((stepsAbove ^ stepsBelow) & plain) + 2 * countColumns(contacts & plain);
            }
        }
    }
    return count;
}

void refuseTooManyPoints(std::int64_t count)
{
    if (count > limits::resultVertices) {
        throw Error(
            {{},
             "",
             "the collision has too many vertices; the limit is " + std::to_string(limits::resultVertices)});
    }
}

PolygonSet tracePolygons(const Field& field, std::int64_t pointsBefore, Progress* progress)
{
    constexpr std::int64_t mostCountedPerChunk = std::int64_t{2} * chunkSize * chunkSize;
    if (static_cast<std::int64_t>(field.storedCount()) * mostCountedPerChunk > limits::resultVertices) {
        refuseTooManyPoints(pointsBefore + leastPointCount(field));
    }
    Tracers tracers(workerCount());
    PolygonSet polygons =
        BandJoiner(traceBands(field, tracers, pointsBefore, progress), islandsOf(field)).join();
    refuseTooManyPoints(pointsBefore + static_cast<std::int64_t>(polygons.pointCount()));
    return polygons;
}

} // namespace tileweld
