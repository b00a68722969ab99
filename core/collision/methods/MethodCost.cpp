#include "MethodCost.h"

#include "Merger.h"
#include "Unmerged.h"

#include <chrono>
#include <random>

namespace tileweld {
namespace {

/// The nanoseconds of the quickest run, out of as many as fit in a moment. The slower ones were disturbed.
template <typename Work>
double quickestRunNs(const Work& work)
{
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds moment{15};
    const Clock::time_point end = Clock::now() + moment;
    Clock::duration quickest = Clock::duration::max();
    do {
        const Clock::time_point start = Clock::now();
        work();
        quickest = std::min(quickest, Clock::now() - start);
    } while (Clock::now() < end);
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
    const double runNs = quickestRunNs([&] {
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

/// With one in `stride` of its blocks of cells, and of its objects.
Map thinnedOut(const Map& map, std::size_t stride)
{
    Map thinned = map;
    std::size_t seen = 0;
    for (const PlacedLayer& placed : map.allLayers()) {
        Layer& layer = *thinned.findLayer(placed.layer->id);
        if (auto* tiles = layer.as<TileLayer>()) {
            const TileGrid all = std::exchange(tiles->cells, {});
            for (const Cell block : all.blocks()) {
                const CellRect cells = seen++ % stride == 0 ? TileGrid::cellsOfBlock(block) : CellRect{};
                std::array<Gid, TileGrid::blockSize> row{};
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

MethodCost costOfWhole(const Map& map, Progress* progress)
{
    Collision collision;
    Outlines outlines;
    MethodCost cost;
    cost.mergeMs = quickestRunNs([&] {
                       collision = merge(map, progress);
                       outlines = traceOutlines(collision, progress);
                   }) /
                   1e6;
    cost.totals = totalsOf(outlines);

    Bounds area;
    for (const GroupOutline& group : outlines) {
        for (const Polygon polygon : group.polygons) {
            area.include(boundsOf(polygon.outer()));
        }
    }
    if (!area.isEmpty()) {
        // Enough work in a run that reading the clock does not count.
        constexpr std::size_t stepsPerRun = 8192;
        Progress::report(progress, 1);
        cost.plainTestNs = pointTestNs(area, 1 + stepsPerRun / cost.totals.vertices,
                                       [&](Vec2 point) { return plainTestHits(outlines, point); });
        cost.indexedTestNs =
            pointTestNs(area, stepsPerRun, [&](Vec2 point) { return collision.contains(point); });
    }
    return cost;
}

} // namespace

MethodCost measureMethod(const Map& map, Method method, Progress* progress, std::size_t mostUnmergedVertices)
{
    const Map chosen = withOverrides(map, {.method = method});
    const OutlineTotals totals =
        method == Method::PerTile ? unmergedTotals(chosen, progress) : OutlineTotals{};
    if (totals.vertices <= mostUnmergedVertices) {
        return costOfWhole(chosen, progress);
    }
    // An odd stride does not keep to the same columns of a map whose width is a power of two.
    MethodCost cost =
        costOfWhole(thinnedOut(chosen, (totals.vertices / mostUnmergedVertices + 1) | 1), progress);
    cost.timedShare = static_cast<double>(std::max<std::size_t>(cost.totals.vertices, 1)) /
                      static_cast<double>(totals.vertices);
    cost.totals = totals;
    cost.mergeMs /= cost.timedShare;
    cost.plainTestNs /= cost.timedShare;
    return cost;
}

} // namespace tileweld
