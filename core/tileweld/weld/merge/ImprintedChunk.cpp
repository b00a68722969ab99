#include "tileweld/weld/merge/ImprintedChunk.h"

namespace tileweld {

void ImprintedGroup::clear()
{
    covered = occupied = m_squares = {};
    lines.clear();
    tileEdges.clear();
    m_entries.clear();
}

inline void ImprintedGroup::add(const Content* content, bool isSquare, int y, RowMask columns)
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

void ImprintedGroup::addContentsAt(int x, int y, const Content* square,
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

void ImprintedChunk::imprint(const CellRect& buckets, std::span<const std::unique_ptr<TileFeed>> layers)
{
    m_firstBucket = firstCellOf(chunkOf({buckets.left, buckets.top}));
    m_groups.resize(m_context->groups.all().size());
    for (const int index : m_touched) {
        m_groups[index] = nullptr;
    }
    m_touched.clear();
    for (const std::unique_ptr<TileFeed>& layer : layers) {
        const CellRect& reach = layer->reach();
        if (reach.isEmpty()) {
            continue;
        }
        const CellRect cells = m_context->layout.cellsWithOffsets(
            {buckets.left - reach.right + 1, buckets.top - reach.bottom + 1, buckets.right - reach.left,
             buckets.bottom - reach.top});
        const CellRect chunks = chunksOf(cells);
        for (int y = chunks.top; y < chunks.bottom; ++y) {
            for (int x = chunks.left; x < chunks.right; ++x) {
                imprintChunk(*layer, {x, y}, cells.intersected(cellsOfChunk({x, y})));
            }
        }
    }
}

inline ImprintedGroup& ImprintedChunk::touch(int index)
{
    if (m_groups[index] == nullptr) [[unlikely]] {
        if (m_touched.size() == m_store.size()) {
            m_store.push_back(std::make_unique<ImprintedGroup>());
        }
        m_groups[index] = m_store[m_touched.size()].get();
        m_touched.push_back(index);
        m_groups[index]->clear();
    }
    return *m_groups[index];
}

inline void ImprintedChunk::put(const TileImprint& imprint, Cell offset, RowMask columns)
{
    for (const TileImprint::Part& part : imprint.parts) {
        const Cell at = offset + part.bucket;
        if (at.y < 0 || at.y >= chunkSize || std::abs(at.x) >= chunkSize) {
            continue;
        }
        if (const RowMask moved = at.x >= 0 ? columns << at.x : columns >> -at.x; moved != 0) {
            touch(part.group).add(part.content, part.content == m_context->pool->square(), at.y, moved);
        }
    }
    if (!imprint.lines.empty() || !imprint.edges.empty()) [[unlikely]] {
        putOutlines(imprint, offset, columns);
    }
}

[[gnu::noinline]] void ImprintedChunk::putOutlines(const TileImprint& imprint, Cell offset, RowMask columns)
{
    for (const TileImprint::EdgesPart& part : imprint.edges) {
        const Cell at = offset + Cell{part.buckets.left, part.buckets.top};
        const RowMask near = columns & columnsMask(1 - part.buckets.width() - at.x, chunkSize - at.x);
        if (near != 0 && at.y > -part.buckets.height() && at.y < chunkSize) {
            touch(part.group).tileEdges.push_back({part.edges, m_firstBucket + at, near});
        }
    }
    if (!imprint.lines.empty()) {
        forEachColumn(columns, [&](int x) { putLines(imprint, offset + Cell{x, 0}); });
    }
}

void ImprintedChunk::putLines(const TileImprint& imprint, Cell offset)
{
    for (const TileImprint::LinePart& part : imprint.lines) {
        if (chunkOf(offset + part.bucket) == Cell{0, 0}) {
            // By way of its bucket, as the cell's own offset may be too great for a Coord.
            const BucketGrid& grid = m_context->layout.buckets();
            const LineSegment inBucket = part.line + grid.originOf(Cell{} - part.bucket);
            touch(part.group).lines.push_back(inBucket + grid.originOf(m_firstBucket + offset + part.bucket));
        }
    }
}

[[gnu::flatten]] void ImprintedChunk::imprintChunk(TileFeed& layer, Cell chunk, const CellRect& cells)
{
    const TileGrid::Gids* gids = layer.cells().chunk(chunk);
    if (gids == nullptr) {
        return;
    }
    const BucketLayout& layout = m_context->layout;
    const int left = chunk.x * chunkSize;
    const RowMask wanted = columnsMask(cells.left - left, cells.right - left);
    for (int y = cells.top; y < cells.bottom; ++y) {
        layer.readRow(&(*gids)[indexInChunk({0, y})], wanted, m_worker,
                      [&](const TileImprint& imprint, RowMask columns) {
                          if (layout.isDirect()) {
                              put(imprint, Cell{left, y} - m_firstBucket, columns);
                          } else {
                              forEachColumn(columns, [&](int x) {
                                  put(imprint, layout.offsetOf({left + x, y}) - m_firstBucket, 1);
                              });
                          }
                      });
    }
}

} // namespace tileweld
