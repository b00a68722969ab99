#pragma once

#include "tileweld/weld/merge/Field.h"
#include "tileweld/weld/merge/ImprintedChunk.h"
#include "tileweld/weld/merge/LooseShapes.h"

#include <optional>

namespace tileweld {

/// One thread's workspace for turning the shapes in a chunk into a Chunk.
class ChunkBuilder {
public:
    ChunkBuilder(MergeContext& context, int worker);

    /// Comes first, for all groups at once.
    void start(Cell chunk, const ChunkMask& dirty, std::span<const std::unique_ptr<TileFeed>> layers);

    const std::vector<int>& imprintedGroups() const { return m_imprinted.touchedGroups(); }
    bool isImprinted(int group) const { return m_imprinted.group(group) != nullptr; }

    /// Finds the hot points that long edges meet in the dirty buckets.
    void visitLongEdges(int group, const LooseChunk& loose, std::vector<LongEdge::Visit>& visits);

    /// Once the long edges are rerouted. Nothing if the group neither has nor had anything in the chunk.
    std::optional<ChunkSlot> build(int group, const LooseShapes& loose, const Field& old);

private:
    using LooseEdges = std::span<const Counted<LooseChunk::Edge>>;

    void buildRow(int y, const ImprintedGroup& imprinted, const LooseChunk& loose, const Chunk& old);

    // `at` is a bucket of the chunk, and `winding` the loose shapes' at its corner. Only a bucket with a
    // long edge is welded on its own; the others are looked up, so they need not be told dirty from clean.
    const Parcel& weldImprinted(Cell at, const ImprintedGroup& imprinted);
    const Parcel& weldShort(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding);
    Parcel weldLong(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding);
    /// Fills m_edges with all but the long edges, in map space. Returns the imprinted shapes' corner winding.
    int gatherShortEdges(Cell at, const ImprintedGroup* imprinted, LooseEdges edges);

    void storeOwn(Cell at, Parcel parcel);
    void keep(Cell at, const Chunk& old);
    std::shared_ptr<const Chunk> finish();
    bool isDirty(Cell at) const { return (m_dirty[at.y] >> at.x & 1) != 0; }

    MergeContext* m_context;
    int m_worker;
    ImprintedChunk m_imprinted;
    Welder m_welder;
    HotPixels m_hotPixels;

    Cell m_position;
    ChunkMask m_dirty{};
    Chunk m_chunk;
    std::vector<const Content*> m_contents;
    std::vector<Segment> m_edges;
    std::vector<Segment> m_fragments;
};

} // namespace tileweld
