#pragma once

#include "tileweld/weld/merge/Archipelago.h"
#include "tileweld/weld/merge/ChunkBuilder.h"
#include "tileweld/weld/merge/DotMatrix.h"

#include <deque>
#include <set>

namespace tileweld {

/// One group's area and lines.
struct MergedGroup {
    std::string name;
    std::shared_ptr<const Field> field;
    std::shared_ptr<const Field> exact; ///< The same, but under the dots method what its dots are read off.
};

/// The incremental merge. It is told which shapes come and go, and apply() then redoes only the buckets that
/// those touch. After an exception it is of no more use.
class ShapeMerge {
public:
    /// The buckets follow `grid`, at `scale` times their natural size.
    ShapeMerge(const Grid& grid, Method method, int scale = 1);

    /// Gives the layer with that number, from 0 up, new cells. They differ from its last only in `areas`,
    /// which each lie in one chunk. A gid must keep its shapes.
    void setTiles(std::size_t layer, PlacedTiles tiles, std::span<const CellRect> areas, Progress* progress);
    /// Adds (`count` 1) or takes away (-1) the shapes of that many sources.
    void addShapes(std::size_t sources, const ShapeMaker& shapesOf, int count, Progress* progress);

    /// The scale that the shapes now call for. If that is not scale(), start again with it.
    int wantedScale() const;
    int scale() const { return m_context.layout.scale(); }

    /// Returns where the result may have changed; the first time, nothing.
    std::vector<Bounds> apply(Progress* progress);

    /// Those that are not empty, sorted by name.
    std::vector<MergedGroup> groups() const;
    std::int64_t shapeCount() const { return m_shapeCount; }

private:
    struct Group {
        LooseShapes loose;
        std::shared_ptr<const Field> field;
        std::shared_ptr<const Field> dotted; ///< What the dots method makes of it.
        Archipelago islands{};
    };
    using DirtyChunk = std::pair<const Cell, ChunkMask>;

    std::int64_t oversizeAfterChanges() const;
    /// Returns the bounds of those shapes, whose stored chunks it marks.
    std::vector<Bounds> markLooseShapes(std::span<const LooseChange> changes, DirtyBuckets& dirty) const;
    void fileLooseShapes(std::span<const LooseChange> changes, DirtyBuckets& dirty, Progress* progress);
    /// In place of that, the first time.
    void fileAllButIslands(std::vector<LooseChange> shapes, DirtyBuckets& dirty, Progress* progress);
    /// Hands the islands that the changes come near over to the loose shapes, for good.
    void dissolveIslands(const ShapeChanges& changes, DirtyBuckets& dirty);
    bool hasLongEdges() const;
    const std::set<int>& groupsIn(Cell chunk) const;
    void rerouteLongEdges(DirtyBuckets& dirty, Progress* progress);
    void rebuildChunks(const DirtyBuckets& dirty, Progress* progress);
    void refreshDots(const std::vector<Bounds>& looseAreas, const DirtyBuckets& changed, Progress* progress);
    LongEdgeVisits visitLongEdges(const DirtyChunk& chunk, int worker);
    ChunkBuilder& startChunk(const DirtyChunk& chunk, int worker);

    MergeContext m_context;
    std::vector<std::unique_ptr<TileFeed>> m_layers;
    std::deque<Group> m_groups;
    /// Those that have something there, so that thousands of small groups cost only their own chunks.
    std::map<Cell, std::set<int>> m_groupsInChunk;
    std::vector<std::unique_ptr<ChunkBuilder>> m_builders; ///< By worker.
    std::optional<DotMatrix> m_dots;
    ShapeChanges m_changes;
    std::set<int> m_unsettledGroups;
    std::int64_t m_shapeCount = 0;
    std::int64_t m_oversize = 0;
    bool m_isFresh = true;
};

} // namespace tileweld
