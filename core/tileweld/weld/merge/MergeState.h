#pragma once

#include "tileweld/collision/Collision.h"
#include "tileweld/collision/methods/DotMatrix.h"
#include "tileweld/weld/merge/ChunkBuilder.h"

#include <deque>
#include <set>

namespace tileweld {

/// The tile and object layers that are not switched off.
std::vector<LayerShapes> collidingLayers(const Map& map);

/// All that the merge keeps between edits. It holds for as long as the same tile or object on the same
/// layer gives the same shapes.
class MergeState {
public:
    /// It starts as if the layers were empty.
    MergeState(const Map& map, const std::vector<LayerShapes>& layers, int scale);

    bool canAdvanceTo(const Map& map, const std::vector<LayerShapes>& layers) const;

    /// The first half of an update. `layers` point into `map`. Returns the bucket scale that the map now
    /// calls for; unless that is scale(), this state is of no more use.
    int readChanges(std::shared_ptr<const Map> map, const std::vector<LayerShapes>& layers,
                    Progress* progress);
    /// The second half. Returns where the collision may have changed.
    std::vector<Bounds> applyChanges(Progress* progress);

    int scale() const { return m_context.layout.scale(); }
    Collision collision() const;
    /// Of a group of collision(), before the dots method reads its dots off it.
    const Field& unionOf(const std::string& group) const;

private:
    struct Group {
        LooseShapes loose;
        std::shared_ptr<const Field> field;
        std::shared_ptr<const Field> dotted; ///< What the dots method makes of it.
    };
    using DirtyChunk = std::pair<const Cell, ChunkMask>;

    /// Returns the bounds of those shapes.
    std::vector<Bounds> fileLooseShapes(const std::vector<LooseChange>& changes, DirtyBuckets& dirty,
                                        Progress* progress);
    bool hasLongEdges() const;
    const std::set<int>& groupsIn(Cell chunk) const;
    void rerouteLongEdges(DirtyBuckets& dirty, Progress* progress);
    void rebuildChunks(const DirtyBuckets& dirty, Progress* progress);
    void refreshDots(const std::vector<Bounds>& looseAreas, const DirtyBuckets& changed, Progress* progress);
    ChunkBuilder& startChunk(const DirtyChunk& chunk, int worker);

    std::shared_ptr<const Map> m_map;
    MergeContext m_context;
    std::vector<std::unique_ptr<SourceLayer>> m_layers;
    std::deque<Group> m_groups;
    /// Those that have something there, so that thousands of small groups cost only their own chunks.
    std::map<Cell, std::set<int>> m_groupsInChunk;
    std::vector<std::unique_ptr<ChunkBuilder>> m_builders; ///< By worker.
    std::optional<DotMatrix> m_dots;
    std::vector<Shape> m_border;
    ShapeChanges m_changes;
    std::int64_t m_shapeCount = 0;
    std::int64_t m_oversize = 0;
    bool m_isFresh = true;
};

} // namespace tileweld
