#pragma once

#include "tileweld/weld/merge/TileFeed.h"

namespace tileweld {

/// Whether the shape is small and plain enough to be part of an island.
bool mayJoinIsland(const LooseChange& change, const BucketGrid& grid);

/// The buckets of a chunk that the other shapes of a group are in or near. It is called from any thread, and
/// by each for one chunk after another.
using TakenBuckets = std::function<ChunkMask(Cell chunk, int group, int worker)>;

struct FoundIslands {
    std::vector<std::pair<int, const Island*>> islands; ///< With their group.
    std::vector<LooseChange> rest;
};

/// Gathers the shapes whose boxes touch into clusters, and welds each small one that keeps clear of taken
/// buckets. Its outline is the very one that filing its shapes would give.
FoundIslands findIslands(std::span<const LooseChange> shapes, const TakenBuckets& takenIn,
                         MergeContext& context, Progress* progress);

} // namespace tileweld
