#pragma once

#include "tileweld/weld/merge/TileFeed.h"

namespace tileweld {

/// What the imprints of all layers put into one chunk, for one group.
class ImprintedGroup {
public:
    ChunkMask covered{};  ///< Buckets that one content fills.
    ChunkMask occupied{}; ///< Buckets with a content other than the plain square.
    std::vector<LineSegment> lines;
    std::vector<TileEdges> tileEdges;

    void clear();
    void add(const Content* content, bool isSquare, int y, RowMask columns);

    /// The bucket's content if it has just one, which is not the square. Otherwise null.
    const Content* onlyContentAt(int x, int y) const
    {
        const Entry& entry = m_entries[m_lastEntry[y * chunkSize + x]];
        return entry.previous < 0 ? entry.content : nullptr;
    }
    void addContentsAt(int x, int y, const Content* square, std::vector<const Content*>& contents) const;

private:
    struct Entry {
        const Content* content;
        int previous; ///< In the same bucket, or -1.
    };

    ChunkMask m_squares{};
    std::array<int, std::size_t{chunkSize} * chunkSize> m_lastEntry{}; ///< Where `occupied`.
    std::vector<Entry> m_entries;
};

/// One thread's workspace for imprinting the layers' tiles into a chunk.
class ImprintedChunk {
public:
    ImprintedChunk(const MergeContext& context, int worker) : m_context(&context), m_worker(worker) {}

    /// `buckets` are in one chunk. What it then has of the others is incomplete.
    void imprint(const CellRect& buckets, std::span<const std::unique_ptr<TileFeed>> layers);
    /// Null if no imprint touched the group.
    const ImprintedGroup* group(int index) const { return m_groups[index]; }
    const std::vector<int>& touchedGroups() const { return m_touched; }

private:
    void imprintChunk(TileFeed& layer, Cell chunk, const CellRect& cells);
    /// Puts the imprint in the cells at `offset` plus each of `columns`, in buckets from the chunk's corner.
    void put(const TileImprint& imprint, Cell offset, RowMask columns);
    void putOutlines(const TileImprint& imprint, Cell offset, RowMask columns);
    void putLines(const TileImprint& imprint, Cell offset);
    ImprintedGroup& touch(int index);

    const MergeContext* m_context;
    int m_worker;
    Cell m_firstBucket;
    std::vector<ImprintedGroup*> m_groups; ///< By index; null unless touched.
    std::vector<std::unique_ptr<ImprintedGroup>> m_store;
    std::vector<int> m_touched;
};

} // namespace tileweld
