#include "SourceLayer.h"

#include "Parallel.h"

namespace tileweld {
namespace {

// Enough work for a job to be worth a thread.
constexpr std::size_t blocksPerJob = 32;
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
        std::ranges::copy(part.stampedBuckets, std::back_inserter(total.stampedBuckets));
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

StampReader& SourceLayer::reader(int worker)
{
    if (!m_readers[worker]) {
        m_readers[worker] = std::make_unique<StampReader>(
            [this](Gid gid) -> const TileStamp& { return m_stamps.stampOf(gid, m_shapes, *m_context); });
    }
    return *m_readers[worker];
}

void SourceLayer::findCellChanges(const TileGrid& next, ShapeChanges& changes, Progress* progress)
{
    const std::vector<Cell> blocks = next.unsharedBlocks(m_cells);
    const std::size_t firstArea = changes.stampedBuckets.size();
    gatherChanges(blocks.size(), blocksPerJob, changes, progress,
                  [&](std::size_t index, int worker, ShapeChanges& found) {
                      const Cell block = blocks[index];
                      const CellRect area = m_cells.block(block) != nullptr
                                                ? next.differenceIn(block, m_cells)
                                                : TileGrid::cellsOfBlock(block);
                      const bool had = readCells(m_cells, area, -1, worker, found);
                      if (readCells(next, area, 1, worker, found) || had) {
                          found.stampedBuckets.push_back(area);
                      }
                  });

    // Only now is the reach of all the new stamps known.
    for (CellRect& area : std::span(changes.stampedBuckets).subspan(firstArea)) {
        const CellRect offsets = m_context->lattice.offsetsOf(area);
        area = {offsets.left + reach().left, offsets.top + reach().top, offsets.right + reach().right - 1,
                offsets.bottom + reach().bottom - 1};
    }
}

bool SourceLayer::readCells(const TileGrid& grid, const CellRect& area, int count, int worker,
                            ShapeChanges& changes)
{
    const Cell position = TileGrid::blockOf({area.left, area.top});
    const TileGrid::Block* block = grid.block(position);
    if (block == nullptr || area.isEmpty()) {
        return false;
    }
    const Lattice& lattice = m_context->lattice;
    const Cell first = firstBucketOf(position);
    const bool isNearLimit = lattice.isNearLimit(area, m_shapes.offset());
    StampReader& stamps = reader(worker);
    bool isStamped = false;
    for (int y = area.top; y < area.bottom; ++y) {
        const Gid* row = &(*block)[indexInChunk({0, y})];
        stamps.readRow(row, columnsMask(area.left - first.x, area.right - first.x),
                       [&](const TileStamp& stamp, RowMask columns) {
                           changes.shapeCount += count * stamp.shapeCount * countColumns(columns);
                           isStamped |= !stamp.parts.empty() || !stamp.lines.empty();
                           if (isNearLimit || !stamp.looseShapes.empty()) {
                               forEachColumn(columns, [&](int x) {
                                   placeOneByOne(stamp, row[x], {first.x + x, y}, count, changes);
                               });
                           }
                       });
    }
    return isStamped;
}

void SourceLayer::placeOneByOne(const TileStamp& stamp, Gid gid, Cell cell, int count,
                                ShapeChanges& changes) const
{
    const Vec2 anchor = m_context->lattice.cells().anchor(cell);
    if (!isWithinCoordinateLimit(Transform::translation(anchor)(stamp.bounds))) {
        m_shapes.inCell(m_shapes.ofTile(gid), cell); // Throws, with the place.
    }
    for (const ShapeEdges& shape : stamp.looseShapes) {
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
