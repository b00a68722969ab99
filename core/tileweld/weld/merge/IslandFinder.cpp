#include "tileweld/weld/merge/IslandFinder.h"

#include "tileweld/base/DisjointSets.h"
#include "tileweld/base/Parallel.h"
#include "tileweld/weld/bucket/LeastPoint.h"

#include <map>
#include <optional>
#include <utility>

namespace tileweld {
namespace {

/// A shape among those that come near one chunk.
struct Dweller {
    int group;
    std::uint32_t shape;
    Window box;
};

/// What one chunk knows of the shapes near it.
struct Neighbourhood {
    Cell position;
    std::vector<Dweller> dwellers{};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> touching{};
    std::vector<std::uint32_t> landlocked{}; ///< Shapes that cannot be in an island.
};

Window placedBox(const LooseChange& change)
{
    return {change.shape->box.min + change.offset, change.shape->box.max + change.offset};
}

CellRect bucketsAround(const Window& box, const BucketGrid& grid)
{
    const Cell first = grid.bucketAt(box.grown().min);
    const Cell last = grid.bucketAt(box.grown().max);
    return {first.x, first.y, last.x + 1, last.y + 1};
}

std::vector<Neighbourhood> neighbourhoodsOf(std::span<const LooseChange> shapes, const BucketGrid& grid)
{
    std::vector<Neighbourhood> all;
    std::map<Cell, std::size_t> places;
    std::size_t last = 0;
    for (std::uint32_t shape = 0; shape < shapes.size(); ++shape) {
        const Window box = placedBox(shapes[shape]);
        forEachChunkOf(bucketsAround(box, grid), [&](Cell chunk) {
            if (all.empty() || all[last].position != chunk) {
                last = places.try_emplace(chunk, all.size()).first->second;
                all.resize(places.size(), {chunk});
            }
            all[last].dwellers.push_back({shapes[shape].shape->group, shape, box});
        });
    }
    return all;
}

/// False if they lie so densely that islands are not worth the search.
bool findTouching(Neighbourhood& place)
{
    constexpr std::size_t mostDwellers = 4096;
    constexpr std::size_t mostPairsEach = 4;
    std::vector<Dweller>& dwellers = place.dwellers;
    if (dwellers.size() > mostDwellers) {
        return false;
    }
    std::ranges::sort(dwellers, {}, [](const Dweller& one) { return Point{one.box.min.x, one.group}.key(); });
    for (auto one = dwellers.begin(); one != dwellers.end(); ++one) {
        for (auto other = one + 1;
             other != dwellers.end() && other->group == one->group && other->box.min.x <= one->box.max.x;
             ++other) {
            if (std::max(one->box.min.y, other->box.min.y) <= std::min(one->box.max.y, other->box.max.y)) {
                place.touching.emplace_back(one->shape, other->shape);
            }
        }
        if (place.touching.size() > mostPairsEach * dwellers.size()) {
            place.touching = {};
            return false;
        }
    }
    return true;
}

void survey(Neighbourhood& place, const TakenBuckets& takenIn, const BucketGrid& grid, int worker)
{
    if (!findTouching(place)) {
        std::ranges::transform(place.dwellers, std::back_inserter(place.landlocked), &Dweller::shape);
        return;
    }
    const Cell first = firstCellOf(place.position);
    int group = -1;
    ChunkMask taken{};
    bool isAnyTaken = false;
    for (const Dweller& dweller : place.dwellers) {
        if (std::exchange(group, dweller.group) != dweller.group) {
            taken = takenIn(place.position, group, worker);
            isAnyTaken = taken != ChunkMask{};
        }
        const CellRect own = isAnyTaken
                                 ? bucketsAround(dweller.box, grid).intersected(cellsOfChunk(place.position))
                                 : CellRect{};
        for (int y = own.top; y < own.bottom; ++y) {
            if ((taken[y - first.y] & columnsMask(own.left - first.x, own.right - first.x)) != 0) {
                place.landlocked.push_back(dweller.shape);
                break;
            }
        }
    }
}

/// The shapes, in clusters that do not touch one another.
struct Clusters {
    std::vector<LooseChange> shapes;
    std::vector<std::uint32_t> starts; ///< Of each cluster, and then the end.
    std::vector<bool> isLandlocked;

    Clusters(std::span<const LooseChange> all, std::span<const Neighbourhood> places) : shapes(all.size())
    {
        DisjointSets sets(all.size());
        for (const Neighbourhood& place : places) {
            for (const auto& [one, other] : place.touching) {
                sets.unite(one, other);
            }
        }
        isLandlocked.resize(sets.numberSets());
        for (const Neighbourhood& place : places) {
            for (const std::uint32_t shape : place.landlocked) {
                isLandlocked[sets.numberOf(shape)] = true;
            }
        }
        starts.resize(isLandlocked.size() + 1);
        for (std::uint32_t shape = 0; shape < all.size(); ++shape) {
            ++starts[sets.numberOf(shape)];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::uint32_t shape = 0; shape < all.size(); ++shape) {
            shapes[--starts[sets.numberOf(shape)]] = all[shape];
        }
    }

    std::span<const LooseChange> operator[](std::size_t cluster) const
    {
        return {shapes.data() + starts[cluster], shapes.data() + starts[cluster + 1]};
    }
};

/// One thread's workspace for welding clusters.
class alignas(64) IslandMaker {
public:
    /// Null if the cluster must be filed after all.
    const Island* make(std::span<const LooseChange> cluster, const BucketGrid& grid, Arena& arena)
    {
        Window box = placedBox(cluster[0]);
        m_welder.clear();
        for (const LooseChange& change : cluster) {
            if (m_welder.edges().size() > EdgeBoxes::mostEdges) {
                return nullptr;
            }
            box = box.united(placedBox(change));
            m_welder.add(change.shape->edges, change.offset, change.shape->isClean);
        }
        m_points.clear();
        m_rings.clear();
        m_contacts.clear();
        // The buckets cancel such a seam before they round, and may not know of a point on their border.
        const auto isOnBorder = [&](const Segment& edge, Point bend) {
            return (bend.x % grid.size.x == 0 || bend.y % grid.size.y == 0) && isSlanted(edge) &&
                   !grid.isLong(edge);
        };
        if (cluster.size() == 1 && cluster[0].shape->isClean) {
            std::ranges::transform(m_welder.edges(), std::back_inserter(m_points), &Segment::from);
            m_rings.push_back({0, static_cast<std::uint32_t>(m_points.size())});
        } else if (m_welder.weld() && !m_welder.hasSlantedSeam() && !m_welder.hasBend(isOnBorder)) {
            m_welder.addRings(m_points, m_rings, m_contacts);
        }
        if (m_rings.empty()) {
            return nullptr;
        }
        const std::span<Point> points = arena.copy(m_points);
        const std::span shores = arena.allocate<Island::Shore>(m_rings.size());
        for (std::uint32_t index = 0; index < shores.size(); ++index) {
            const std::span ring = points.subspan(m_rings[index].first, m_rings[index].size);
            std::ranges::rotate(ring, points.subspan(leastPosition(points.data(), m_rings[index])).begin());
            shores[index] = {ring, verticesOf(ring, arena), index};
        }
        for (Island::Shore& shore : shores) {
            shore.outer = isHole(shore.points) ? outerAround(shore.points, shores) : shore.outer;
        }
        return arena.add(Island{bucketsAround(box, grid), arena.copy(m_welder.edges()), shores});
    }

private:
    /// Of a ring that starts at its least point.
    static bool isHole(Ring ring) { return orientation(ring.back(), ring[0], ring[1]) < 0; }

    /// The smallest. A hole may touch it at a point, but not in the middle of an edge.
    static std::uint32_t outerAround(Ring hole, std::span<const Island::Shore> shores)
    {
        const Vec2 inside = (toPixels(hole[0]) + toPixels(hole[1])) * 0.5;
        std::optional<std::pair<Wide, std::uint32_t>> smallest;
        for (const Island::Shore& shore : shores) {
            const RingRange all{0, static_cast<std::uint32_t>(shore.points.size())};
            if (!isHole(shore.points) && contains(Polygon(shore.points.data(), {&all, 1}), inside)) {
                const std::pair candidate(doubledArea(shore.points), shore.outer);
                smallest = std::min(smallest.value_or(candidate), candidate);
            }
        }
        return smallest.value().second;
    }

    Ring verticesOf(Ring ring, Arena& arena)
    {
        m_points.clear();
        Point before = ring.back();
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const Point after = ring[index + 1 < ring.size() ? index + 1 : 0];
            if (orientation(before, ring[index], after) != 0 ||
                std::ranges::count(m_contacts, ring[index]) > 0) {
                m_points.push_back(ring[index]);
            }
            before = ring[index];
        }
        return m_points.size() == ring.size() ? ring : arena.copy(m_points);
    }

    RingWelder m_welder;
    std::vector<Point> m_points;
    std::vector<RingRange> m_rings;
    std::vector<Point> m_contacts;
};

} // namespace

bool mayJoinIsland(const LooseChange& change, const BucketGrid& grid)
{
    // The first edit near an island files all of it, which must stay quick.
    constexpr std::int64_t mostBuckets = 16;
    const auto [min, max] = change.shape->box;
    return change.shape->lines.empty() && change.shape->edges.size() <= EdgeBoxes::mostEdges &&
           std::int64_t{max.x} - min.x <= mostBuckets * grid.size.x &&
           std::int64_t{max.y} - min.y <= mostBuckets * grid.size.y;
}

FoundIslands findIslands(std::span<const LooseChange> shapes, const TakenBuckets& takenIn,
                         MergeContext& context, Progress* progress)
{
    constexpr std::size_t chunksPerBatch = 4;
    constexpr std::size_t clustersPerBatch = 64;
    const BucketGrid& grid = context.layout.buckets();
    std::vector<Neighbourhood> places = neighbourhoodsOf(shapes, grid);
    const auto surveyOne = [&](std::size_t index, int worker) {
        Progress::report(progress, 0);
        survey(places[index], takenIn, grid, worker);
    };
    parallelFor(places.size(), surveyOne, chunksPerBatch);

    const Clusters clusters(shapes, places);
    std::vector<const Island*> islands(clusters.isLandlocked.size());
    std::vector<IslandMaker> makers(workerCount());
    const auto weldOne = [&](std::size_t cluster, int worker) {
        if (cluster % clustersPerBatch == 0) {
            Progress::report(progress, 0);
        }
        if (!clusters.isLandlocked[cluster]) {
            islands[cluster] = makers[worker].make(clusters[cluster], grid, context.pool->arena(worker));
        }
    };
    parallelFor(islands.size(), weldOne, clustersPerBatch);

    FoundIslands found;
    for (std::size_t cluster = 0; cluster < islands.size(); ++cluster) {
        if (islands[cluster] != nullptr) {
            found.islands.emplace_back(clusters[cluster][0].shape->group, islands[cluster]);
        } else {
            std::ranges::copy(clusters[cluster], std::back_inserter(found.rest));
        }
    }
    return found;
}

} // namespace tileweld
