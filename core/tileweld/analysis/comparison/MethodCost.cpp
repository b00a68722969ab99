#include "tileweld/analysis/comparison/MethodCost.h"

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Unmerged.h"

#include "tileweld/collision/Overrides.h"
#include <chrono>
#include <random>

namespace tileweld {
namespace {

/// The nanoseconds of the quickest run, out of `leastRuns` or as many as fit in a moment. The slower ones
/// were disturbed.
template <typename Work>
double quickestRunNs(int leastRuns, const Work& work)
{
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds moment{15};
    const Clock::time_point end = Clock::now() + moment;
    Clock::duration quickest = Clock::duration::max();
    do {
        const Clock::time_point start = Clock::now();
        work();
        quickest = std::min(quickest, Clock::now() - start);
    } while (--leastRuns > 0 || Clock::now() < end);
    return std::chrono::duration<double, std::nano>(quickest).count();
}

/// Per point. Each run takes new points, so that none is answered from the processor's cache.
template <typename Test>
double pointTestNs(const Bounds& area, std::size_t pointsPerRun, const Test& test)
{
    constexpr std::size_t pointCount = 1 << 16;
    std::minstd_rand random;
    std::uniform_real_distribution<double> share;
    std::vector<Vec2> points(pointCount);
    for (Vec2& point : points) {
        point = {area.left + share(random) * area.width(), area.top + share(random) * area.height()};
    }
    std::size_t next = 0;
    [[maybe_unused]] volatile bool answer = false; // Keeps the optimiser from dropping the test.
    // One pause of the thread can fill the moment, and make a test seem a hundred times slower.
    constexpr int leastRuns = 4;
    const double runNs = quickestRunNs(leastRuns, [&] {
        for (std::size_t done = 0; done < pointsPerRun; ++done) {
            answer = test(points[next++ % pointCount]);
        }
    });
    return runNs / static_cast<double>(pointsPerRun);
}

bool plainTestHits(const Outlines& outlines, Vec2 point)
{
    bool isHit = false;
    for (const GroupOutline& group : outlines) {
        for (const Polygon polygon : group.polygons) {
            isHit |= contains(polygon, point);
        }
    }
    return isHit;
}

/// With one in `stride` of its chunks of cells, and of its objects.
Map thinnedOut(const Map& map, std::size_t stride)
{
    Map thinned = map;
    std::size_t seen = 0;
    for (const PlacedLayer& placed : map.flatLayers()) {
        Layer& layer = *thinned.findLayer(placed.layer->id);
        if (auto* tiles = layer.as<TileLayer>()) {
            const TileGrid all = std::exchange(tiles->cells, {});
            for (const Cell chunk : all.chunks()) {
                const CellRect cells = seen++ % stride == 0 ? cellsOfChunk(chunk) : CellRect{};
                std::array<Gid, chunkSize> row{};
                for (int y = cells.top; y < cells.bottom; ++y) {
                    all.readRow({cells.left, y}, row);
                    tiles->cells.setRow({cells.left, y}, row);
                }
            }
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            std::erase_if(objects->objects.edit(), [&](const auto&) { return seen++ % stride != 0; });
        }
    }
    return thinned;
}

/// Enough work in a run that reading the clock does not count.
constexpr std::size_t testStepsPerRun = 8192;

/// All but the indexed test, for which it leaves the collision.
MethodCost costOfOutlines(const Map& map, const Bounds& area, Collision& collision, Progress* progress)
{
    Outlines outlines;
    const double mergeNs = quickestRunNs(1, [&] {
        collision = merge(map, progress);
        outlines = traceOutlines(collision, progress);
    });
    Progress::report(progress, 1);
    MethodCost cost{.totals = totalsOf(outlines), .mergeMs = mergeNs / 1e6};
    if (cost.totals.vertices > 0) {
        cost.plainTestNs = pointTestNs(area, 1 + testStepsPerRun / cost.totals.vertices,
                                       [&](Vec2 point) { return plainTestHits(outlines, point); });
    }
    return cost;
}

} // namespace

MethodCost measureMethod(const Map& map, Method method, Progress* progress, std::size_t mostUnmergedVertices)
{
    const Map chosen = withOverrides(map, {.method = method});
    const CellRect cells = map.cellBounds();
    const Bounds area = map.grid.boundsOf(cells.isEmpty() ? CellRect::of({0, 0}) : cells);
    const OutlineTotals all = method == Method::PerTile ? unmergedTotals(chosen, progress) : OutlineTotals{};
    Collision collision;
    MethodCost cost;
    if (all.vertices <= mostUnmergedVertices) {
        cost = costOfOutlines(chosen, area, collision, progress);
    } else {
        // An odd stride does not keep to the same columns of a map whose width is a power of two.
        const std::size_t stride = (all.vertices / mostUnmergedVertices + 1) | 1;
        const MethodCost part = costOfOutlines(thinnedOut(chosen, stride), area, collision, progress);
        const double share = static_cast<double>(std::max<std::size_t>(part.totals.vertices, 1)) /
                             static_cast<double>(all.vertices);
        cost = {.totals = all,
                .mergeMs = part.mergeMs / share,
                .plainTestNs = part.plainTestNs / share,
                .timedShare = share};
        // Both methods answer the indexed test from the same union.
        collision = merge(withOverrides(map, {.method = Method::Exact}), progress);
    }
    if (cost.plainTestNs > 0) {
        cost.indexedTestNs =
            pointTestNs(area, testStepsPerRun, [&](Vec2 point) { return collision.contains(point); });
    }
    return cost;
}

} // namespace tileweld
