#include "tileweld/weld/merge/ShapeMerge.h"

#include "tileweld/base/Parallel.h"

#include "tileweld/base/Error.h"
#include "tileweld/weld/merge/IslandFinder.h"
#include <utility>

namespace tileweld {
namespace {

/// Marks a shape's bounds, but only in chunks that hold something: it may be far larger than the map.
void markStoredChunks(const CellRect& buckets, const Field& field, DirtyBuckets& dirty)
{
    const CellRect chunks = chunksOf(buckets);
    for (const int y : field.storedRows(chunks.top, chunks.bottom)) {
        for (const ChunkSlot& slot : field.row(y, chunks.left, chunks.right)) {
            dirty.add(buckets, slot.position);
        }
    }
}

/// A small edit gives several areas that mostly overlap, and each listener would redo them all.
void uniteTouching(std::vector<Bounds>& areas)
{
    constexpr std::size_t fewAreas = 16;
    const auto sizeOf = [](const Bounds& area) { return area.width() * area.height(); };
    for (std::size_t index = areas.size() <= fewAreas ? areas.size() : 0; index-- > 0;) {
        for (Bounds& earlier : std::span(areas).first(index)) {
            Bounds both = earlier;
            both.include(areas[index]);
            if (earlier.touches(areas[index]) &&
                sizeOf(both) <= 2 * (sizeOf(earlier) + sizeOf(areas[index]))) {
                earlier = both;
                areas.erase(areas.begin() + static_cast<std::ptrdiff_t>(index));
                break;
            }
        }
    }
}

template <typename Chunks>
auto pointersTo(const Chunks& chunks)
{
    std::vector<const typename Chunks::value_type*> pointers;
    pointers.reserve(chunks.size());
    for (const auto& chunk : chunks) {
        pointers.push_back(&chunk);
    }
    return pointers;
}

} // namespace

ShapeMerge::ShapeMerge(const Grid& grid, Method method, int scale)
    : m_context{BucketLayout(grid, scale), method}, m_builders(workerCount())
{
    if (method == Method::Dots) {
        if (!m_context.layout.isDirect()) {
            throw Error({{}, "", "the cells are too large for the dots method"});
        }
        m_dots.emplace(grid, m_context.layout.buckets(), *m_context.pool);
    }
}

void ShapeMerge::setTiles(std::size_t layer, PlacedTiles tiles, std::span<const CellRect> areas,
                          Progress* progress)
{
    while (m_layers.size() <= layer) {
        const bool isAlike = m_layers.size() == layer && tiles.alikeLayer;
        m_layers.push_back(
            std::make_unique<TileFeed>(m_context, isAlike ? m_layers[*tiles.alikeLayer].get() : nullptr));
    }
    m_layers[layer]->advanceTo(std::move(tiles), areas, m_changes, progress);
}

void ShapeMerge::addShapes(std::size_t sources, const ShapeMaker& shapesOf, int count, Progress* progress)
{
    addLooseInParallel(sources, shapesOf, count, m_context, m_changes, progress);
}

std::int64_t ShapeMerge::oversizeAfterChanges() const
{
    std::int64_t oversize = m_oversize;
    for (const LooseChange& change : m_changes.loose) {
        oversize += change.count * m_context.layout.oversizeOf(*change.shape);
    }
    return oversize;
}

int ShapeMerge::wantedScale() const
{
    return m_dots ? 1
                  : m_context.layout.scaleFor(oversizeAfterChanges(), m_shapeCount + m_changes.shapeCount);
}

std::vector<Bounds> ShapeMerge::apply(Progress* progress)
{
    const BucketGrid& grid = m_context.layout.buckets();
    while (m_groups.size() < m_context.groups.all().size()) {
        const auto empty = std::make_shared<const Field>(grid, m_context.pool);
        m_groups.push_back({LooseShapes(grid), empty, empty});
    }
    m_oversize = oversizeAfterChanges();
    m_shapeCount += m_changes.shapeCount;
    ShapeChanges changes = std::exchange(m_changes, {});
    if (m_dots) {
        m_dots->shrinkCovers(changes, m_context.layout.buckets());
    }
    DirtyBuckets dirty;
    for (const CellRect& buckets : changes.imprintedBuckets) {
        dirty.add(buckets);
    }
    std::vector<Bounds> areas =
        !m_isFresh || m_dots ? markLooseShapes(changes.loose, dirty) : std::vector<Bounds>();
    if (m_isFresh) {
        fileAllButIslands(std::move(changes.loose), dirty, progress);
    } else {
        dissolveIslands(changes, dirty);
        fileLooseShapes(changes.loose, dirty, progress);
    }
    rerouteLongEdges(dirty, progress);
    rebuildChunks(dirty, progress);

    if (m_dots) {
        refreshDots(areas, dirty, progress);
    }
    if (std::exchange(m_isFresh, false)) {
        return {};
    }

    for (const auto& [chunk, mask] : dirty.chunks()) {
        areas.push_back(grid.boundsOf(boundsOf(chunk, mask)));
    }
    std::erase_if(areas, [](const Bounds& area) { return area.isEmpty(); });
    // A bucket's neighbours share its sides and corners, and under the dots method so do theirs.
    const Vec2 margin = toPixels(grid.size) * (m_dots ? 2 : 1);
    for (Bounds& area : areas) {
        area = {area.left - margin.x, area.top - margin.y, area.right + margin.x, area.bottom + margin.y};
    }
    uniteTouching(areas);
    return areas;
}

void ShapeMerge::refreshDots(const std::vector<Bounds>& looseAreas, const DirtyBuckets& changed,
                             Progress* progress)
{
    const auto withNeighbours = [](const CellRect& cells) {
        return CellRect{cells.left - 1, cells.top - 1, cells.right + 1, cells.bottom + 1};
    };
    DirtyBuckets dirty;
    for (const auto& [chunk, mask] : changed.chunks()) {
        dirty.add(chunk, mask);
        if (const CellRect cells = boundsOf(chunk, mask); !cells.isEmpty()) {
            dirty.add(withNeighbours(cells));
        }
    }
    for (const Bounds& area : looseAreas) {
        const CellRect cells = withNeighbours(m_context.layout.buckets().bucketsTouching(area));
        if (!m_context.layout.cells().infinite) {
            dirty.add(cells.intersected(m_dots->cells()));
        }
        for (const Group& group : m_groups) {
            markStoredChunks(cells, *group.dotted, dirty);
        }
    }
    for (Group& group : m_groups) {
        group.dotted =
            std::make_shared<const Field>(m_dots->refreshed(*group.dotted, *group.field, dirty, progress));
    }
}

std::vector<Bounds> ShapeMerge::markLooseShapes(std::span<const LooseChange> changes,
                                                DirtyBuckets& dirty) const
{
    std::vector<Bounds> areas;
    for (const LooseChange& change : changes) {
        areas.push_back(change.bounds());
        markStoredChunks(m_context.layout.buckets().bucketsTouching(areas.back()),
                         *m_groups[change.shape->group].field, dirty);
    }
    return areas;
}

void ShapeMerge::fileLooseShapes(std::span<const LooseChange> changes, DirtyBuckets& dirty,
                                 Progress* progress)
{
    // In parts, so that what a large edit takes away is gone before all that it brings has come.
    const std::size_t partSize = std::max<std::size_t>(changes.size() / 8, 1 << 14);
    do {
        const std::span<const LooseChange> part = changes.first(std::min(partSize, changes.size()));
        changes = changes.subspan(part.size());
        for (const LooseChange& change : part) {
            Progress::report(progress, 0);
            m_unsettledGroups.insert(change.shape->group);
            m_groups[change.shape->group].loose.add(*change.shape, change.offset, change.count);
        }
        for (const int group : std::exchange(m_unsettledGroups, {})) {
            for (const Cell chunk : m_groups[group].loose.settle(dirty)) {
                m_groupsInChunk[chunk].insert(group);
            }
        }
    } while (!changes.empty());
}

void ShapeMerge::fileAllButIslands(std::vector<LooseChange> shapes, DirtyBuckets& dirty, Progress* progress)
{
    const bool onlyAdds =
        std::ranges::all_of(shapes, [](const LooseChange& change) { return change.count == 1; });
    const auto others = std::ranges::partition(shapes, [&](const LooseChange& change) {
        return onlyAdds && mayJoinIsland(change, m_context.layout.buckets());
    });
    fileLooseShapes(others, dirty, progress);

    std::vector<std::optional<Cell>> started(m_builders.size());
    const auto takenIn = [&](Cell chunk, int group, int worker) {
        if (std::exchange(started[worker], chunk) != chunk) {
            startChunk({chunk, {}}, worker);
        }
        ChunkMask taken = m_groups[group].loose.takenIn(chunk);
        std::ranges::transform(taken, m_builders[worker]->imprintedBuckets(group), taken.begin(),
                               std::bit_or());
        return taken;
    };
    const FoundIslands found = findIslands({shapes.begin(), others.begin()}, takenIn, m_context, progress);
    fileLooseShapes(found.rest, dirty, progress);
    for (const auto& [group, island] : found.islands) {
        m_groups[group].islands.add(island);
    }
    for (int group = 0; group < std::ssize(m_groups); ++group) {
        for (const auto& [chunk, islands] : m_groups[group].islands.chunks()) {
            dirty.add(chunk, {});
            m_groupsInChunk[chunk].insert(group);
        }
    }
}

void ShapeMerge::dissolveIslands(const ShapeChanges& changes, DirtyBuckets& dirty)
{
    const auto dissolve = [&](int group, const CellRect& buckets) {
        for (const Island* island : m_groups[group].islands.take(buckets)) {
            m_groups[group].loose.add(island->sources, {0, 0}, 1);
            m_unsettledGroups.insert(group);
            dirty.add(island->buckets);
        }
    };
    for (const CellRect& buckets : changes.imprintedBuckets) {
        forEachChunkOf(buckets, [&](Cell chunk) {
            for (const int group : groupsIn(chunk)) {
                dissolve(group, buckets);
            }
        });
    }
    for (const LooseChange& change : changes.loose) {
        dissolve(change.shape->group, m_context.layout.buckets().bucketsTouching(change.bounds()));
    }
}

ChunkBuilder& ShapeMerge::startChunk(const DirtyChunk& chunk, int worker)
{
    if (!m_builders[worker]) {
        m_builders[worker] = std::make_unique<ChunkBuilder>(m_context, worker);
    }
    const bool keepsRows = !m_isFresh && std::ranges::all_of(groupsIn(chunk.first), [&](int group) {
        const Chunk& old = m_groups[group].field->mainlandAt(chunk.first);
        return old.lines.empty() && old.tileEdges.empty();
    });
    m_builders[worker]->start(chunk.first, chunk.second, keepsRows, m_layers);
    return *m_builders[worker];
}

bool ShapeMerge::hasLongEdges() const
{
    return std::ranges::any_of(m_groups, [](const Group& group) { return group.loose.hasLongEdges(); });
}

LongEdgeVisits ShapeMerge::visitLongEdges(const DirtyChunk& chunk, int worker)
{
    LongEdgeVisits visits;
    ChunkBuilder* builder = nullptr;
    for (const int group : groupsIn(chunk.first)) {
        if (const LooseChunk* loose = m_groups[group].loose.chunkAt(chunk.first)) {
            builder = builder != nullptr ? builder : &startChunk(chunk, worker);
            builder->withPlace([&] { builder->visitLongEdges(group, *loose, visits); });
        }
    }
    return visits;
}

void ShapeMerge::rerouteLongEdges(DirtyBuckets& dirty, Progress* progress)
{
    if (!hasLongEdges()) {
        return;
    }
    const BucketGrid& grid = m_context.layout.buckets();
    const auto chunks = pointersTo(dirty.chunks());
    // In rounds, as the visits of all chunks at once would take more memory than the edges do.
    const std::size_t perRound = std::size_t{8} * workerCount();
    std::vector<DirtyBuckets> moved(workerCount());
    for (std::size_t first = 0; first < chunks.size(); first += perRound) {
        std::vector<LongEdgeVisits> found(std::min(perRound, chunks.size() - first));
        parallelFor(found.size(), [&](std::size_t index, int worker) {
            Progress::report(progress, 0.5 * static_cast<double>(first) / static_cast<double>(chunks.size()));
            found[index] = visitLongEdges(*chunks[first + index], worker);
        });
        // Each thread reroutes its own share of the edges.
        const std::size_t shares = found.size() < perRound ? 1 : moved.size();
        parallelFor(shares, [&](std::size_t share, int) {
            for (const auto& [visits, points] : found) {
                for (const auto& [edge, bucket, range] : visits) {
                    if ((mixHash(0, edge) >> 32) * shares >> 32 != share) {
                        continue;
                    }
                    const auto stretch =
                        edge->reroute(grid, bucket, std::span(points).subspan(range.first, range.size));
                    // At first every bucket of every edge is dirty already.
                    if (stretch && !m_isFresh) {
                        grid.forEachBucketNear(*stretch, [&](Cell near) { moved[share].add(near); });
                    }
                }
            }
        });
    }
    for (const DirtyBuckets& buckets : moved) {
        for (const auto& [chunk, mask] : buckets.chunks()) {
            dirty.add(chunk, mask);
        }
    }
}

void ShapeMerge::rebuildChunks(const DirtyBuckets& dirty, Progress* progress)
{
    const auto chunks = pointersTo(dirty.chunks());
    // An edit of a few chunks of plain tiles takes less time than waking a thread.
    constexpr std::size_t manyChunks = 64;
    const std::size_t perJob = hasLongEdges() || (m_isFresh && chunks.size() < manyChunks) ? 1 : 4;
    const double alreadyDone = hasLongEdges() ? 0.5 : 0;
    std::vector<std::vector<std::pair<int, ChunkSlot>>> built((chunks.size() + perJob - 1) / perJob);
    parallelFor(built.size(), [&](std::size_t job, int worker) {
        Progress::report(progress, std::lerp(alreadyDone, 1,
                                             static_cast<double>(job) / static_cast<double>(built.size())));
        std::vector<int> groups;
        for (std::size_t index = job * perJob; index < std::min(chunks.size(), (job + 1) * perJob); ++index) {
            ChunkBuilder& builder = startChunk(*chunks[index], worker);
            groups.assign(builder.imprintedGroups().begin(), builder.imprintedGroups().end());
            std::ranges::copy_if(groupsIn(chunks[index]->first), std::back_inserter(groups),
                                 [&](int group) { return !builder.isImprinted(group); });
            for (const int group : groups) {
                const Group& own = m_groups[group];
                const auto islands = own.islands.islandsNear(chunks[index]->first);
                if (auto slot = builder.withPlace(
                        [&] { return builder.build(group, own.loose, islands, *own.field); })) {
                    built[job].emplace_back(group, std::move(*slot));
                }
            }
        }
    });

    std::map<int, std::vector<ChunkSlot>> byGroup;
    for (auto& inJob : built) {
        for (auto& [group, slot] : inJob) {
            std::set<int>& present =
                m_groupsInChunk.try_emplace(m_groupsInChunk.end(), slot.position)->second;
            if (slot.chunk) {
                present.insert(group);
            } else {
                present.erase(group);
            }
            byGroup[group].push_back(std::move(slot));
        }
    }
    for (auto& [group, changed] : byGroup) {
        m_groups[group].field = std::make_shared<const Field>(m_groups[group].field->with(changed));
    }
}

const std::set<int>& ShapeMerge::groupsIn(Cell chunk) const
{
    static const std::set<int> none;
    const auto found = m_groupsInChunk.find(chunk);
    return found != m_groupsInChunk.end() ? found->second : none;
}

std::vector<MergedGroup> ShapeMerge::groups() const
{
    std::vector<MergedGroup> merged;
    for (const auto& [name, index] : m_context.groups.all()) {
        if (const Group& group = m_groups[index]; !group.field->isEmpty()) {
            merged.push_back({name, m_dots ? group.dotted : group.field, group.field});
        }
    }
    return merged;
}

} // namespace tileweld
