#include "tests/bench/merge/OwnTimings.h"

#include "tests/bench/merge/Timing.h"
#include "tileweld/base/Error.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/rules/Shapes.h"

#include <random>

namespace tileweld::bench {
namespace {

/// The tile layer with the most colliding cells, and its commonest colliding tile.
std::pair<int, Gid> layerToEdit(const Map& map)
{
    std::tuple<std::int64_t, int, Gid> best{0, 0, 0};
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            std::unordered_map<Gid, std::int64_t> counts;
            tiles->cells.forEachTile([&](Cell, Gid gid) { ++counts[gid]; });
            for (const auto& [gid, count] : counts) {
                if (!LayerShapes(map, placed).ofTile(gid).empty()) {
                    best = std::max(best, {count, placed.layer->id, gid});
                }
            }
        }
    }
    return {std::get<1>(best), std::get<2>(best)};
}

/// The edges of the whole 32×32 chunks that hold those areas, as a canvas would fetch them.
std::vector<Segment> redraw(const Collision& collision, const std::vector<Bounds>& areas)
{
    std::vector<Segment> edges;
    for (const CollisionGroup& group : collision.groups) {
        const Vec2 chunk = group.bucketSize() * chunkSize;
        for (const Bounds& area : areas) {
            const Vec2 corner{std::floor((area.left + area.right) / 2 / chunk.x) * chunk.x,
                              std::floor((area.top + area.bottom) / 2 / chunk.y) * chunk.y};
            Bounds drawn{corner.x, corner.y, corner.x + chunk.x - toPixels(1),
                         corner.y + chunk.y - toPixels(1)};
            drawn.include(area);
            group.contains(corner); // The first hit test in a chunk may have work to do.
            const Patch patch = group.patch(drawn);
            edges.insert(edges.end(), patch.edges.begin(), patch.edges.end());
        }
    }
    return edges;
}

/// Makes edits of the original, one at a time, and returns the microseconds of those that change the outline.
template <typename Edit>
std::vector<double> timeEach(const Map& original, const Edit& edit)
{
    constexpr std::size_t wantedEdits = 2000;
    constexpr double mostMs = 1500; // A map whose buckets all differ takes long to draw.
    Merger merger;
    merger.update(original);
    std::vector<double> samples;
    for (double spentMs = 0; samples.size() < wantedEdits && spentMs < mostMs;) {
        // As in the editor, the earlier map and collision stay alive, so the edit pays for its copies.
        const Collision before = merger.collision();
        CollisionChange change;
        std::vector<Segment> edges;
        const double milliseconds = millisecondsOf([&] {
            Map map = original;
            edit(map);
            change = merger.update(map);
            edges = redraw(merger.collision(), change.areas);
        });
        spentMs += milliseconds;
        if (edges != redraw(before, change.areas)) {
            samples.push_back(milliseconds * 1000);
        }
        merger.update(original);
    }
    return samples;
}

} // namespace

QJsonObject timeBuild(const Map& map, int runs)
{
    std::vector<double> whole;
    std::vector<double> welding;
    for (int run = 0; run < runs; ++run) {
        Merger merger;
        Outlines outlines;
        whole.push_back(millisecondsOf([&] {
            welding.push_back(millisecondsOf([&] { merger.update(map); }));
            outlines = traceOutlines(merger.collision());
        }));
    }
    return {{"buildMs", percentile(whole, 0.5)},
            {"firstBuildMs", whole.front()},
            {"weldMs", percentile(welding, 0.5)}};
}

QJsonObject timeEdits(const Map& original)
{
    const auto [layerId, gid] = layerToEdit(original);
    const CellRect cells = original.cellBounds();
    std::mt19937 random(2);
    const auto paint = [&, id = layerId, painted = gid](Map& map) {
        const Cell cell{cells.left + static_cast<int>(random() % cells.width()),
                        cells.top + static_cast<int>(random() % cells.height())};
        TileGrid& grid = map.findLayer(id)->as<TileLayer>()->cells;
        grid.set(cell, grid.at(cell) == 0 ? painted : 0);
    };
    const std::vector<double> samples = layerId != 0 ? timeEach(original, paint) : std::vector<double>();
    return {{"edits", static_cast<int>(samples.size())},
            {"editP50Us", percentile(samples, 0.5)},
            {"editP99Us", percentile(samples, 0.99)}};
}

QJsonObject timeMoves(const Map& original)
{
    std::vector<std::pair<int, std::size_t>> colliding; // The layer's id, and the object's place in it.
    for (const LayerShapes& layer : ownCollidingLayers(original)) {
        const auto* objects = layer.layer().as<ObjectLayer>();
        for (std::size_t index = 0; objects != nullptr && index < objects->objects->size(); ++index) {
            if (!layer.ofObject(*(*objects->objects)[index]).empty()) {
                colliding.emplace_back(layer.layer().id, index);
            }
        }
    }
    if (colliding.empty()) {
        return {};
    }
    std::mt19937 random(2);
    std::uniform_real_distribution<double> step(-original.grid.tileWidth, original.grid.tileWidth);
    const std::vector<double> samples = timeEach(original, [&](Map& map) {
        const auto [layerId, index] = colliding[random() % colliding.size()];
        MapObject& object = map.findLayer(layerId)->as<ObjectLayer>()->objects.edit()[index].edit();
        object.position = object.position + Vec2{step(random), step(random)};
    });
    return {{"moves", static_cast<int>(samples.size())},
            {"moveP50Us", percentile(samples, 0.5)},
            {"moveP99Us", percentile(samples, 0.99)}};
}

QJsonObject timeLargeEdit(const Map& original, int runs)
{
    constexpr int side = 1024;
    const auto [layerId, gid] = layerToEdit(original);
    if (layerId == 0) {
        return {};
    }
    Map edited = original;
    TileGrid& grid = edited.findLayer(layerId)->as<TileLayer>()->cells;
    const CellRect cells = original.cellBounds();
    std::vector<Gid> row(std::min(side, cells.width()));
    for (int y = cells.top; y < cells.top + std::min(side, cells.height()); ++y) {
        grid.readRow({cells.left, y}, row);
        std::ranges::transform(row, row.begin(), [painted = gid](Gid old) { return old == 0 ? painted : 0; });
        grid.setRow({cells.left, y}, row);
    }
    Merger merger;
    std::vector<double> samples(runs);
    for (double& sample : samples) {
        merger.update(original);
        sample = millisecondsOf([&] { merger.update(edited); });
    }
    return {{"largeEditMs", percentile(samples, 0.5)}};
}

std::vector<Vec2> randomPoints(const Outlines& outlines, std::size_t count)
{
    Bounds bounds{0, 0, 1, 1};
    for (const GroupOutline& group : outlines) {
        for (const Polygon polygon : group.polygons) {
            bounds.include(boundsOf(polygon.outer()));
        }
    }
    std::mt19937 random(3);
    std::uniform_real_distribution<double> across(bounds.left, bounds.right);
    std::uniform_real_distribution<double> down(bounds.top, bounds.bottom);
    std::vector<Vec2> points(count);
    std::ranges::generate(points, [&] { return Vec2{across(random), down(random)}; });
    return points;
}

QJsonObject timeHits(const Collision& collision, const Outlines& outlines, int runs)
{
    constexpr std::size_t pointsPerRun = 100'000;
    constexpr std::size_t plainPoints = 100;
    const std::vector<Vec2> points = randomPoints(outlines, pointsPerRun * runs);
    const auto isHit = [&](Vec2 point) { return collision.contains(point); };
    const auto isPlainHit = [&](Vec2 point) {
        bool found = false;
        for (const GroupOutline& group : outlines) {
            for (const Polygon polygon : group.polygons) {
                found = found || contains(polygon, point);
            }
        }
        return found;
    };

    std::vector<double> samples;
    samples.reserve(runs);
    std::int64_t hits = 0;
    for (int run = 0; run < runs; ++run) {
        samples.push_back(millisecondsOf([&] {
            hits += std::ranges::count_if(std::span(points).subspan(run * pointsPerRun, pointsPerRun), isHit);
        }));
    }
    const std::span few = std::span(points).first(plainPoints);
    std::int64_t plainHits = 0;
    const double plainMs = millisecondsOf([&] { plainHits = std::ranges::count_if(few, isPlainHit); });
    if (plainHits != std::ranges::count_if(few, isHit)) {
        throw Error({{}, "", "the indexed and the plain hit test disagree"});
    }
    return {{"hitNs", percentile(samples, 0.5) * 1e6 / pointsPerRun},
            {"hitShare", static_cast<double>(hits) / static_cast<double>(points.size())},
            {"plainHitNs", plainMs * 1e6 / plainPoints}};
}

} // namespace tileweld::bench
