#include "tileweld/weld/merge/TileFeed.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include <utility>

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

void addLooseInParallel(std::size_t sources, const ShapeMaker& shapesOf, int count, MergeContext& context,
                        ShapeChanges& changes, Progress* progress)
{
    gatherChanges(sources, objectsPerJob, changes, progress,
                  [&](std::size_t index, int, ShapeChanges& found) {
                      found.addLoose(shapesOf(index), count, context);
                  });
}

TileFeed::TileFeed(MergeContext& context, const TileFeed* alike)
    : m_context(&context), m_imprints(alike != nullptr ? alike->m_imprints : std::make_shared<Imprints>())
{
}

void TileFeed::advanceTo(PlacedTiles next, std::span<const CellRect> areas, ShapeChanges& changes,
                         Progress* progress)
{
    const TileGrid before = std::exchange(m_tiles, std::move(next)).cells;
    const std::size_t firstArea = changes.imprintedBuckets.size();
    // At first most of the time may go on making imprints, even in a few chunks.
    const std::size_t perJob = std::exchange(m_isFresh, false)
                                   ? std::clamp<std::size_t>(areas.size() / 8, 1, chunksPerJob)
                                   : chunksPerJob;
    gatherChanges(areas.size(), perJob, changes, progress,
                  [&](std::size_t index, int worker, ShapeChanges& found) {
                      const CellRect& area = areas[index];
                      const bool had = readCells(before, area, -1, worker, found);
                      if (readCells(m_tiles.cells, area, 1, worker, found) || had) {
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

[[gnu::flatten]] bool TileFeed::readCells(const TileGrid& grid, const CellRect& area, int count, int worker,
                                          ShapeChanges& changes)
{
    const Cell position = chunkOf({area.left, area.top});
    const TileGrid::Gids* chunk = grid.chunk(position);
    if (chunk == nullptr || area.isEmpty()) {
        return false;
    }
    const BucketLayout& layout = m_context->layout;
    const Cell first = firstCellOf(position);
    const bool isNearLimit = layout.isNearLimit(area, m_tiles.offset);
    bool isImprinted = false;
    std::int64_t shapeCount = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        const Gid* row = &(*chunk)[indexInChunk({0, y})];
        readRow(row, columnsMask(area.left - first.x, area.right - first.x), worker,
                [&](const TileImprint& imprint, RowMask columns) {
                    shapeCount += std::int64_t{imprint.shapeCount} * countColumns(columns);
                    isImprinted |= !imprint.parts.empty() || !imprint.lines.empty();
                    if (isNearLimit || !imprint.looseShapes.empty()) {
                        forEachColumn(columns, [&](int x) {
                            placeOneByOne(imprint, row[x], {first.x + x, y}, count, changes);
                        });
                    }
                });
    }
    changes.shapeCount += count * shapeCount;
    return isImprinted;
}

[[gnu::noinline]] void TileFeed::placeOneByOne(const TileImprint& imprint, Gid gid, Cell cell, int count,
                                               ShapeChanges& changes) const
{
    const Vec2 anchor = m_tiles.grid.anchor(cell);
    if (!isWithinCoordinateLimit(Transform::translation(anchor)(imprint.bounds))) {
        m_tiles.refuse(gid, cell);
    }
    for (const ShapeEdges& shape : imprint.looseShapes) {
        changes.loose.push_back({&shape, toLattice(anchor), count});
    }
}

} // namespace tileweld
