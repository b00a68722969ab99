#include "StampedChunk.h"

namespace tileweld {

void StampedGroup::clear()
{
    covered = occupied = m_squares = {};
    lines.clear();
    m_entries.clear();
}

inline void StampedGroup::add(const Content* content, bool isSquare, int y, RowMask columns)
{
    covered[y] |= content->covers ? columns : 0;
    if (isSquare) {
        m_squares[y] |= columns;
        return;
    }
    forEachColumn(columns, [&](int x) {
        int& last = m_lastEntry[y * chunkSize + x];
        m_entries.push_back({content, (occupied[y] >> x & 1) != 0 ? last : -1});
        last = static_cast<int>(m_entries.size()) - 1;
    });
    occupied[y] |= columns;
}

void StampedGroup::addContentsAt(int x, int y, const Content* square,
                                 std::vector<const Content*>& contents) const
{
    if ((m_squares[y] >> x & 1) != 0) {
        contents.push_back(square);
    }
    if ((occupied[y] >> x & 1) != 0) {
        for (int entry = m_lastEntry[y * chunkSize + x]; entry >= 0; entry = m_entries[entry].previous) {
            contents.push_back(m_entries[entry].content);
        }
    }
}

void StampedChunk::stamp(Cell chunk, std::span<const std::unique_ptr<SourceLayer>> layers)
{
    m_firstBucket = firstBucketOf(chunk);
    m_groups.resize(m_context->groups.all().size());
    for (const int index : m_touched) {
        m_groups[index] = nullptr;
    }
    m_touched.clear();
    const CellRect buckets = bucketsOf(chunk);
    for (const std::unique_ptr<SourceLayer>& layer : layers) {
        const CellRect& reach = layer->reach();
        if (reach.isEmpty()) {
            continue;
        }
        const CellRect cells = m_context->lattice.cellsWithOffsets(
            {buckets.left - reach.right + 1, buckets.top - reach.bottom + 1, buckets.right - reach.left,
             buckets.bottom - reach.top});
        const CellRect blocks = chunksOf(cells);
        for (int y = blocks.top; y < blocks.bottom; ++y) {
            for (int x = blocks.left; x < blocks.right; ++x) {
                stampBlock(*layer, {x, y}, cells.intersected(TileGrid::cellsOfBlock({x, y})));
            }
        }
    }
}

inline StampedGroup& StampedChunk::touch(int index)
{
    if (m_groups[index] == nullptr) [[unlikely]] {
        if (m_touched.size() == m_store.size()) {
            m_store.push_back(std::make_unique<StampedGroup>());
        }
        m_groups[index] = m_store[m_touched.size()].get();
        m_touched.push_back(index);
        m_groups[index]->clear();
    }
    return *m_groups[index];
}

inline void StampedChunk::put(const TileStamp& stamp, Cell offset, RowMask columns)
{
    for (const TileStamp::Part& part : stamp.parts) {
        const Cell at = offset + part.bucket;
        if (at.y < 0 || at.y >= chunkSize || std::abs(at.x) >= chunkSize) {
            continue;
        }
        if (const RowMask moved = at.x >= 0 ? columns << at.x : columns >> -at.x; moved != 0) {
            touch(part.group).add(part.content, part.content == m_context->pool->square(), at.y, moved);
        }
    }
    if (!stamp.lines.empty()) {
        forEachColumn(columns, [&](int x) { putLines(stamp, offset + Cell{x, 0}); });
    }
}

void StampedChunk::putLines(const TileStamp& stamp, Cell offset)
{
    for (const TileStamp::LinePart& part : stamp.lines) {
        if (chunkOf(offset + part.bucket) == Cell{0, 0}) {
            // By way of its bucket, as the cell's own offset may be too great for a Coord.
            const BucketGrid& grid = m_context->lattice.buckets();
            const LineSegment inBucket = part.line + grid.originOf(Cell{} - part.bucket);
            touch(part.group).lines.push_back(inBucket + grid.originOf(m_firstBucket + offset + part.bucket));
        }
    }
}

void StampedChunk::stampBlock(SourceLayer& layer, Cell block, const CellRect& cells)
{
    const TileGrid::Block* gids = layer.cells().block(block);
    if (gids == nullptr) {
        return;
    }
    const Lattice& lattice = m_context->lattice;
    const int left = block.x * TileGrid::blockSize;
    const RowMask wanted = columnsMask(cells.left - left, cells.right - left);
    StampReader& reader = layer.reader(m_worker);
    for (int y = cells.top; y < cells.bottom; ++y) {
        reader.readRow(&(*gids)[indexInChunk({0, y})], wanted, [&](const TileStamp& stamp, RowMask columns) {
            if (lattice.isDirect()) {
                put(stamp, Cell{left, y} - m_firstBucket, columns);
            } else {
                forEachColumn(columns,
                              [&](int x) { put(stamp, lattice.offsetOf({left + x, y}) - m_firstBucket, 1); });
            }
        });
    }
}

} // namespace tileweld
