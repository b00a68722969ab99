#include "tileweld/weld/merge/ShapeMerge.h"

#include "tileweld/base/Parallel.h"

#include "tileweld/base/Error.h"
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
        m_layers.push_back(std::make_unique<TileFeed>(m_context));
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
    const ShapeChanges changes = std::exchange(m_changes, {});
    DirtyBuckets dirty;
    for (const CellRect& buckets : changes.imprintedBuckets) {
        dirty.add(buckets);
    }
    std::vector<Bounds> areas = fileLooseShapes(changes.loose, dirty, progress);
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

std::vector<Bounds> ShapeMerge::fileLooseShapes(const std::vector<LooseChange>& changes, DirtyBuckets& dirty,
                                                Progress* progress)
{
    std::vector<Bounds> areas;
    std::set<int> changedGroups;
    for (const LooseChange& change : changes) {
        Progress::report(progress, 0);
        Group& group = m_groups[change.shape->group];
        changedGroups.insert(change.shape->group);
        group.loose.add(*change.shape, change.offset, change.count);
        if (m_isFresh && !m_dots) {
            continue;
        }
        areas.push_back(Transform::translation(toPixels(change.offset))(change.shape->bounds));
        markStoredChunks(m_context.layout.buckets().bucketsTouching(areas.back()), *group.field, dirty);
    }
    for (const int group : changedGroups) {
        for (const Cell chunk : m_groups[group].loose.settle(dirty)) {
            m_groupsInChunk[chunk].insert(group);
        }
    }
    return areas;
}

ChunkBuilder& ShapeMerge::startChunk(const DirtyChunk& chunk, int worker)
{
    if (!m_builders[worker]) {
        m_builders[worker] = std::make_unique<ChunkBuilder>(m_context, worker);
    }
    m_builders[worker]->start(chunk.first, chunk.second, m_layers);
    return *m_builders[worker];
}

bool ShapeMerge::hasLongEdges() const
{
    return std::ranges::any_of(m_groups, [](const Group& group) { return group.loose.hasLongEdges(); });
}

void ShapeMerge::rerouteLongEdges(DirtyBuckets& dirty, Progress* progress)
{
    if (!hasLongEdges()) {
        return;
    }
    const auto chunks = pointersTo(dirty.chunks());
    std::vector<std::vector<LongEdge::Visit>> visits(chunks.size());
    parallelFor(chunks.size(), [&](std::size_t index, int worker) {
        Progress::report(progress, 0.5 * static_cast<double>(index) / static_cast<double>(chunks.size()));
        ChunkBuilder* builder = nullptr;
        for (const int group : groupsIn(chunks[index]->first)) {
            if (const LooseChunk* loose = m_groups[group].loose.chunkAt(chunks[index]->first)) {
                builder = builder != nullptr ? builder : &startChunk(*chunks[index], worker);
                builder->visitLongEdges(group, *loose, visits[index]);
            }
        }
    });

    std::vector<LongEdge*> visited;
    for (std::vector<LongEdge::Visit>& inChunk : visits) {
        for (LongEdge::Visit& visit : inChunk) {
            visited.push_back(visit.edge);
            visited.back()->note(std::move(visit));
        }
    }
    for (LongEdge* edge : visited) {
        // At first every bucket of every edge is dirty already.
        if (const std::optional<Segment> moved = edge->reroute(); moved && !m_isFresh) {
            m_context.layout.buckets().forEachBucketNear(*moved, [&](Cell bucket) { dirty.add(bucket); });
        }
    }
}

void ShapeMerge::rebuildChunks(const DirtyBuckets& dirty, Progress* progress)
{
    const auto chunks = pointersTo(dirty.chunks());
    // A few chunks of plain tiles take less time than starting a thread.
    const std::size_t perJob = hasLongEdges() ? 1 : 4;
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
                if (auto slot = builder.build(group, m_groups[group].loose, *m_groups[group].field)) {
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
