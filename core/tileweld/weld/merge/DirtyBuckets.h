#pragma once

#include "tileweld/weld/bucket/BucketGrid.h"

#include <map>

namespace tileweld {

/// The buckets that an edit may have changed, by chunk.
class DirtyBuckets {
public:
    void add(Cell bucket)
    {
        m_chunks[chunkOf(bucket)][bucket.y & (chunkSize - 1)] |= RowMask{1} << (bucket.x & (chunkSize - 1));
    }

    void add(Cell chunk, const ChunkMask& buckets)
    {
        ChunkMask& mask = m_chunks[chunk];
        std::ranges::transform(mask, buckets, mask.begin(), std::bit_or());
    }

    /// The part of `buckets` that is in one chunk.
    void add(const CellRect& buckets, Cell chunk)
    {
        const Cell first = firstCellOf(chunk);
        const CellRect part = buckets.intersected(cellsOfChunk(chunk));
        // Chunks mostly come in order.
        ChunkMask& mask = m_chunks.try_emplace(m_chunks.end(), chunk)->second;
        for (int y = part.top; y < part.bottom; ++y) {
            mask[y - first.y] |= columnsMask(part.left - first.x, part.right - first.x);
        }
    }

    void add(const CellRect& buckets)
    {
        forEachChunkOf(buckets, [&](Cell chunk) { add(buckets, chunk); });
    }

    const std::map<Cell, ChunkMask>& chunks() const { return m_chunks; }

private:
    std::map<Cell, ChunkMask> m_chunks;
};

/// Around the set bits, in buckets.
inline CellRect boundsOf(Cell chunk, const ChunkMask& mask)
{
    const Cell first = firstCellOf(chunk);
    CellRect bounds;
    for (int y = 0; y < chunkSize; ++y) {
        if (mask[y] != 0) {
            bounds = bounds.united({first.x + std::countr_zero(mask[y]), first.y + y,
                                    first.x + chunkSize - std::countl_zero(mask[y]), first.y + y + 1});
        }
    }
    return bounds;
}

} // namespace tileweld
