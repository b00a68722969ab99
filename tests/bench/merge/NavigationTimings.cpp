#include "tests/bench/merge/NavigationTimings.h"

#include "tests/bench/merge/Timing.h"
#include "tileweld/analysis/reach/Reach.h"
#include "tileweld/base/Error.h"
#include "tileweld/navigation/FreeSpace.h"
#include "tileweld/navigation/PathFinder.h"

#include <queue>
#include <random>

namespace tileweld::bench {
namespace {

/// A* to the eight neighbours of a cell, without cutting corners.
class CellSearch {
public:
    CellSearch(int width, std::vector<bool> isFree)
        : m_width(width), m_isFree(std::move(isFree)), m_cells(m_isFree.size())
    {
    }

    /// In cells, or infinite. The outermost cells are not free.
    double length(int from, int to)
    {
        ++m_search;
        const auto estimate = [&, toX = to % m_width, toY = to / m_width](int cell) {
            const auto across = static_cast<float>(std::abs(cell % m_width - toX));
            const auto down = static_cast<float>(std::abs(cell / m_width - toY));
            return std::max(across, down) + (diagonal - 1) * std::min(across, down);
        };
        std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> queue;
        const auto offer = [&](int cell, float distance) {
            if (m_isFree[cell] && (m_cells[cell].search != m_search ||
                                   (!m_cells[cell].isDone && distance < m_cells[cell].distance))) {
                m_cells[cell] = {m_search, distance, false};
                queue.emplace(distance + estimate(cell), cell);
            }
        };
        for (offer(from, 0); !queue.empty() && queue.top().second != to;) {
            const int cell = queue.top().second;
            queue.pop();
            if (std::exchange(m_cells[cell].isDone, true)) {
                continue;
            }
            for (const auto& [way, next] :
                 {std::pair(1, m_width), {m_width, -1}, {-1, -m_width}, {-m_width, 1}}) {
                offer(cell + way, m_cells[cell].distance + 1);
                if (m_isFree[cell + way] && m_isFree[cell + next]) {
                    offer(cell + way + next, m_cells[cell].distance + diagonal);
                }
            }
        }
        return queue.empty() ? HUGE_VAL : m_cells[to].distance;
    }

private:
    static constexpr float diagonal = 1.41421356F;

    struct Visit {
        int search = 0;
        float distance = 0;
        bool isDone = false;
    };

    int m_width;
    std::vector<bool> m_isFree;
    std::vector<Visit> m_cells;
    int m_search = 0;
};

/// Between the middles of random cells that both searches can connect.
QJsonObject timePaths(const Map& map, const std::shared_ptr<const NavMesh>& mesh)
{
    constexpr int count = 1000;
    const int width = map.grid.width + 2;
    const auto middleOf = [&](int cell) {
        return map.grid.anchor({cell % width - 1, cell / width - 1}) +
               Vec2{map.grid.tileWidth / 2.0, map.grid.tileHeight / -2.0};
    };
    std::vector<bool> isFree(static_cast<std::size_t>(width) * (map.grid.height + 2));
    std::vector<int> onMainIsland;
    const std::uint32_t island = mesh->largestIsland();
    for (int cell = 0; cell < std::ssize(isFree); ++cell) {
        const std::vector<std::uint32_t> polygons = mesh->polygonsAt(toLattice(middleOf(cell)));
        isFree[cell] = !polygons.empty() && map.grid.cells().contains({cell % width - 1, cell / width - 1});
        if (isFree[cell] && mesh->islandOf(polygons.front()) == island) {
            onMainIsland.push_back(cell);
        }
    }
    CellSearch cells(width, isFree);
    std::mt19937 random(1);
    std::vector<std::pair<int, int>> pairs;
    for (int attempt = 0; attempt < 10 * count && std::ssize(pairs) < count && !onMainIsland.empty();
         ++attempt) {
        const std::pair ends{onMainIsland[random() % onMainIsland.size()],
                             onMainIsland[random() % onMainIsland.size()]};
        if (!std::isinf(cells.length(ends.first, ends.second))) {
            pairs.push_back(ends);
        }
    }
    if (pairs.empty()) {
        return {};
    }
    double cellLength = 0;
    double meshLength = 0;
    const double eachMicroseconds = 1000.0 / static_cast<double>(pairs.size());
    const double cellTime = processorMillisecondsOf([&] {
        for (const auto& [from, to] : pairs) {
            cellLength += cells.length(from, to) * map.grid.tileWidth;
        }
    });
    std::optional<PathFinder> finder;
    const double firstTime = processorMillisecondsOf(
        [&] { finder.emplace(mesh).find(middleOf(pairs[0].first), middleOf(pairs[0].second)); });
    const auto findAll = [&] {
        meshLength = 0;
        for (const auto& [from, to] : pairs) {
            meshLength += finder->find(middleOf(from), middleOf(to)).length;
        }
    };
    const double earlyTime = processorMillisecondsOf(findAll);
    const double laterTime = processorMillisecondsOf(findAll);
    return {{"count", static_cast<int>(pairs.size())},
            {"cellsUs", cellTime * eachMicroseconds},
            {"firstUs", 1000 * firstTime},
            {"withLandmarkSetupUs", earlyTime * eachMicroseconds},
            {"laterUs", laterTime * eachMicroseconds},
            {"lengthOverCells", meshLength / cellLength}};
}

/// How much nearer to a wall than the radius, and how much farther, the border of a mesh comes.
QJsonObject errorsOf(const PeerMesh& mesh, const Outlines& outlines, const Bounds& bounds, double radius)
{
    std::vector<WallEdge> walls;
    for (const GroupOutline& group : outlines) {
        if (!group.sensor) {
            addWallsOf(group, walls);
        }
    }
    const BoxTree tree = reach::treeOf(
        walls, [](const WallEdge& wall) { return boundsBetween(toPixels(wall.from), toPixels(wall.to)); });
    double nearest = radius;
    double farthest = radius;
    for (const auto& [from, to] : mesh.border) {
        const int parts = static_cast<int>(2 * distanceBetween(from, to)) + 1;
        for (int part = 0; part < parts; ++part) {
            const Vec2 point = from + (to - from) * (static_cast<double>(part) / parts);
            double distance = std::min({point.x - bounds.left, bounds.right - point.x, point.y - bounds.top,
                                        bounds.bottom - point.y});
            reach::forEachIn(tree, grown(Bounds::at(point), 3 * radius), [&](std::uint32_t wall) {
                distance = std::min(distance, distanceToEdge(point, {walls[wall].from, walls[wall].to}));
            });
            nearest = std::min(nearest, distance);
            farthest = std::max(farthest, distance);
        }
    }
    return {{"buildMs", mesh.milliseconds},
            {"polygons", static_cast<qint64>(mesh.polygons)},
            {"tooNearPx", radius - nearest},
            {"tooFarPx", farthest - radius}};
}

/// Each stroke paints or erases a row of four cells. `update` has seen the map before the first.
QJsonObject timeStrokes(Shared<Map> map, int runs, const std::function<void(const Shared<Map>&)>& update)
{
    const int strokes = 4 * runs;
    Gid gid = 0;
    map->forEachGid([&](Gid used) { gid = gid == 0 ? used : gid; });
    std::mt19937 random(2);
    update(map);
    std::vector<double> times;
    for (int stroke = 0; stroke < strokes; ++stroke) {
        const Cell cell{static_cast<int>(random() % std::max(map->grid.width - 3, 1)),
                        static_cast<int>(random() % map->grid.height)};
        for (Layer& layer : map.edit().layers) {
            if (auto* tiles = layer.as<TileLayer>()) {
                tiles->cells.setRow(cell, std::vector<Gid>(4, tiles->cells.at(cell) == 0 ? gid : 0));
                break;
            }
        }
        times.push_back(processorMillisecondsOf([&] { update(map); }));
    }
    return {{"medianMs", percentile(times, 0.5)}, {"worstMs", percentile(times, 1)}};
}

double medianProcessorMilliseconds(int runs, const std::function<void()>& work)
{
    std::vector<double> times(runs);
    std::ranges::generate(times, [&] { return processorMillisecondsOf(work); });
    return percentile(times, 0.5);
}

QJsonObject timeReach(const Map& map, int runs)
{
    reach::Reach found;
    const double time = medianProcessorMilliseconds(runs, [&] { found = reach::Analyser().reachOf(map); });
    qint64 links = 0;
    for (const reach::Exits& exits : found.exits) {
        links += std::ssize(exits.links);
    }
    // Any start will do, since the jumps of every floor are tried.
    reach::Question question;
    if (const std::vector<reach::Tread>& treads = found.terrain->treads; !found.start && !treads.empty()) {
        question.from = (treads[treads.size() / 2].from + treads[treads.size() / 2].to) * 0.5;
    }
    reach::Analyser live;
    return {{"buildMs", time},
            {"floors", static_cast<qint64>(found.terrain->floors.size())},
            {"links", links},
            {"stroke",
             timeStrokes(map, runs, [&](const Shared<Map>& edited) { live.reachOf(edited, question); })}};
}

} // namespace

QJsonObject timeNavigation(const Map& map, int runs, bool withPeers)
{
    if (map.grid.infinite || map.cellBounds().isEmpty()) {
        throw Error({map.path, "", "--navigation needs a finite map"});
    }
    const int radius = static_cast<int>(std::ceil(defaultRadiusOf(map)));
    std::shared_ptr<const NavMesh> mesh;
    PeerMesh own{
        medianProcessorMilliseconds(runs, [&] { mesh = std::make_shared<NavMesh>(navMeshOf(map, radius)); }),
        mesh->size()};
    for (NavMesh::Corner corner = 0; corner < mesh->cornerCount(); ++corner) {
        if (mesh->twin(corner) == NavMesh::none) {
            own.border.push_back({toPixels(mesh->point(corner)), toPixels(mesh->point(mesh->next(corner)))});
        }
    }
    const Outlines outlines = traceOutlines(merge(map));
    FreeSpace live;
    QJsonObject figures{
        {"radius", radius},
        {"mesh", errorsOf(own, outlines, map.bounds(), radius)},
        {"meshStroke", timeStrokes(map, runs,
                                   [&](const Shared<Map>& edited) {
                                       PathFinder(std::make_shared<NavMesh>(live.meshOf(edited, radius)));
                                       live.narrowGaps();
                                   })},
        {"reach", timeReach(map, runs)}};
    if (withPeers) {
        figures["paths"] = timePaths(map, mesh);
        figures["recast"] =
            errorsOf(recastMesh(outlines, map.bounds(), radius), outlines, map.bounds(), radius);
    }
    return figures;
}

} // namespace tileweld::bench
