#include "tileweld/weld/merge/SourceLayer.h"

#include "tileweld/base/Parallel.h"

namespace tileweld {
namespace {

// Enough work for a job to be worth a thread.
constexpr std::size_t chunksPerJob = 32;
constexpr std::size_t objectsPerJob = 64;

/// Runs `work(index, worker, changes)` on all cores, and gathers the changes in the order of the indices.
template <typename Work>
void gatherChanges(std::size_t count, std::size_t perJob, ShapeChanges& total, Progress* progress,
                   const Work& work)
{
    std::vector<ShapeChanges> parts((count + perJob - 1) / perJob);
    parallelFor(parts.size(), [&](std::size_t job, int worker) {
        Progress::report(progress, 0);
        for (std::size_t index = job * perJob; index < std::min(count, (job + 1) * perJob); ++index) {
            work(index, worker, parts[job]);
        }
    });
    for (ShapeChanges& part : parts) {
        total.shapeCount += part.shapeCount;
        std::ranges::copy(part.imprintedBuckets, std::back_inserter(total.imprintedBuckets));
        std::ranges::copy(part.loose, std::back_inserter(total.loose));
        std::ranges::move(part.objectShapes, std::back_inserter(total.objectShapes));
    }
}

/// The objects of `first` that `second` does not share, in their order.
std::vector<const MapObject*> objectsOnlyIn(const std::vector<Shared<MapObject>>& first,
                                            const std::vector<Shared<MapObject>>& second)
{
    const auto isSame = [](const Shared<MapObject>& ours, const Shared<MapObject>& theirs) {
        return ours.sameAs(theirs);
    };
    const auto [ours, theirs] =
        std::mismatch(first.begin(), first.end(), second.begin(), second.end(), isSame);
    const auto [ourEnd, theirEnd] =
        std::mismatch(first.rbegin(), std::make_reverse_iterator(ours), second.rbegin(),
                      std::make_reverse_iterator(theirs), isSame);
    std::unordered_map<const MapObject*, int> shared;
    std::for_each(theirs, theirEnd.base(), [&](const Shared<MapObject>& object) { ++shared[&*object]; });
    std::vector<const MapObject*> objects;
    std::for_each(ours, ourEnd.base(), [&](const Shared<MapObject>& object) {
        if (const auto match = shared.find(&*object); match == shared.end() || match->second-- <= 0) {
            objects.push_back(&*object);
        }
    });
    return objects;
}

} // namespace

void ShapeChanges::addLoose(const std::vector<Shape>& shapes, int count, MergeContext& context)
{
    std::vector<ShapeEdges>& kept = objectShapes.emplace_back();
    kept.reserve(shapes.size());
    for (const Shape& shape : shapes) {
        loose.push_back({&kept.emplace_back(shape, context.groups, context.method), {0, 0}, count});
        shapeCount += count;
    }
}

SourceLayer::SourceLayer(const LayerShapes& shapes, MergeContext& context)
    : m_context(&context), m_shapes(shapes), m_readers(workerCount())
{
}

bool SourceLayer::canAdvanceTo(const LayerShapes& next) const
{
    return m_shapes.layer().content.index() == next.layer().content.index() && m_shapes.hasSameRules(next);
}

void SourceLayer::advanceTo(const LayerShapes& next, ShapeChanges& changes, Progress* progress)
{
    m_shapes = next;
    if (const auto* tiles = next.layer().as<TileLayer>()) {
        findCellChanges(tiles->cells, changes, progress);
        m_cells = tiles->cells;
    } else if (const auto& objects = next.layer().as<ObjectLayer>()->objects; !objects.sameAs(m_objects)) {
        addObjects(objectsOnlyIn(*m_objects, *objects), -1, changes, progress);
        addObjects(objectsOnlyIn(*objects, *m_objects), 1, changes, progress);
        m_objects = objects;
    }
}

ImprintReader& SourceLayer::reader(int worker)
{
    if (!m_readers[worker]) {
        m_readers[worker] = std::make_unique<ImprintReader>([this](Gid gid) -> const TileImprint& {
            return m_imprints.imprintOf(gid, m_shapes, *m_context);
        });
    }
    return *m_readers[worker];
}

void SourceLayer::findCellChanges(const TileGrid& next, ShapeChanges& changes, Progress* progress)
{
    const std::vector<Cell> chunks = next.unsharedChunks(m_cells);
    const std::size_t firstArea = changes.imprintedBuckets.size();
    gatherChanges(chunks.size(), chunksPerJob, changes, progress,
                  [&](std::size_t index, int worker, ShapeChanges& found) {
                      const Cell chunk = chunks[index];
                      const CellRect area = m_cells.chunk(chunk) != nullptr
                                                ? next.differenceIn(chunk, m_cells)
                                                : cellsOfChunk(chunk);
                      const bool had = readCells(m_cells, area, -1, worker, found);
                      if (readCells(next, area, 1, worker, found) || had) {
                          found.imprintedBuckets.push_back(area);
                      }
                  });

    // Only now is the reach of all the new imprints known.
    for (CellRect& area : std::span(changes.imprintedBuckets).subspan(firstArea)) {
        const CellRect offsets = m_context->layout.offsetsOf(area);
        area = {offsets.left + reach().left, offsets.top + reach().top, offsets.right + reach().right - 1,
                offsets.bottom + reach().bottom - 1};
    }
}

bool SourceLayer::readCells(const TileGrid& grid, const CellRect& area, int count, int worker,
                            ShapeChanges& changes)
{
    const Cell position = chunkOf({area.left, area.top});
    const TileGrid::Gids* chunk = grid.chunk(position);
    if (chunk == nullptr || area.isEmpty()) {
        return false;
    }
    const BucketLayout& layout = m_context->layout;
    const Cell first = firstCellOf(position);
    const bool isNearLimit = layout.isNearLimit(area, m_shapes.offset());
    ImprintReader& imprints = reader(worker);
    bool isImprinted = false;
    for (int y = area.top; y < area.bottom; ++y) {
        const Gid* row = &(*chunk)[indexInChunk({0, y})];
        imprints.readRow(row, columnsMask(area.left - first.x, area.right - first.x),
                         [&](const TileImprint& imprint, RowMask columns) {
                             changes.shapeCount += count * imprint.shapeCount * countColumns(columns);
                             isImprinted |= !imprint.parts.empty() || !imprint.lines.empty();
                             if (isNearLimit || !imprint.looseShapes.empty()) {
                                 forEachColumn(columns, [&](int x) {
                                     placeOneByOne(imprint, row[x], {first.x + x, y}, count, changes);
                                 });
                             }
                         });
    }
    return isImprinted;
}

void SourceLayer::placeOneByOne(const TileImprint& imprint, Gid gid, Cell cell, int count,
                                ShapeChanges& changes) const
{
    const Vec2 anchor = m_context->layout.cells().anchor(cell);
    if (!isWithinCoordinateLimit(Transform::translation(anchor)(imprint.bounds))) {
        m_shapes.inCell(m_shapes.ofTile(gid), cell); // Throws, with the place.
    }
    for (const ShapeEdges& shape : imprint.looseShapes) {
        changes.loose.push_back({&shape, toLattice(anchor), count});
    }
}

void SourceLayer::addObjects(const std::vector<const MapObject*>& objects, int count, ShapeChanges& changes,
                             Progress* progress) const
{
    gatherChanges(objects.size(), objectsPerJob, changes, progress,
                  [&](std::size_t index, int, ShapeChanges& found) {
                      found.addLoose(m_shapes.ofObject(*objects[index]), count, *m_context);
                  });
}

} // namespace tileweld
