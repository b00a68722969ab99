#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/weld/merge/Field.h"
#include "tileweld/weld/merge/ImprintedChunk.h"
#include "tileweld/weld/merge/LooseShapes.h"

#include <optional>

namespace tileweld {

/// One thread's workspace for turning the shapes in a chunk into a Chunk.
class ChunkBuilder {
public:
    ChunkBuilder(MergeContext& context, int worker);

    /// Comes first, for all groups at once. With `keepsRows`, rows above and below the dirty buckets are
    /// copied from the old chunks, which must have no lines.
    void start(Cell chunk, const ChunkMask& dirty, bool keepsRows,
               std::span<const std::unique_ptr<TileFeed>> layers);

    const std::vector<int>& imprintedGroups() const { return m_imprinted.touchedGroups(); }
    bool isImprinted(int group) const { return m_imprinted.group(group) != nullptr; }

    /// The buckets that the imprints put any of that group into.
    ChunkMask imprintedBuckets(int group) const;

    /// Finds the hot points that long edges meet in the dirty buckets.
    void visitLongEdges(int group, const LooseChunk& loose, LongEdgeVisits& found);

    /// Once the long edges are rerouted. Nothing if the group neither has nor had anything in the chunk.
    std::optional<ChunkSlot> build(int group, const LooseShapes& loose,
                                   std::span<const Island* const> islands, const Field& old);

    /// Runs one of those two, and gives an Error the place that was being welded.
    template <typename Work>
    auto withPlace(const Work& work) const
    {
        try {
            return work();
        } catch (const Error& error) {
            throw Error({{}, weldedPlace(), error.message().cause});
        }
    }

private:
    using LooseEdges = std::span<const LooseChunk::Edge>;

    void buildRow(int y, const ImprintedGroup& imprinted, const LooseChunk& loose, const Chunk& old);

    // `at` is a bucket of the chunk, and `winding` the loose shapes' at its corner. Only a bucket with a
    // long edge is welded on its own; the others are looked up, so they need not be told dirty from clean.
    const Parcel& weldImprinted(Cell at, const ImprintedGroup& imprinted);
    const Parcel& weldShort(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding);
    Parcel weldLong(Cell at, const ImprintedGroup& imprinted, LooseEdges edges, int winding);
    /// Fills m_edges with all but the long edges, in map space. Returns the imprinted shapes' corner winding.
    int gatherShortEdges(Cell at, const ImprintedGroup* imprinted, LooseEdges edges);

    void keep(Cell at, const Chunk& old);
    void keepRow(int y, const Chunk& old);
    std::shared_ptr<const Chunk> finish(std::span<const Island* const> islands);
    std::string weldedPlace() const;
    bool isDirty(Cell at) const { return (m_dirty[at.y] >> at.x & 1) != 0; }

    MergeContext* m_context;
    int m_worker;
    ImprintedChunk m_imprinted;
    Welder m_welder;
    HotPixels m_hotPixels;

    Cell m_position;
    Cell m_welded; ///< The bucket of the chunk that was last welded.
    ChunkMask m_dirty{};
    CellRect m_redone; ///< Whole rows of the chunk.
    Chunk m_chunk;
    std::vector<const Content*> m_contents;
    std::vector<Segment> m_edges;
    std::vector<Segment> m_fragments;
};

} // namespace tileweld
