#pragma once

#include "tileweld/collision/Merger.h"
#include "tileweld/collision/chains/EdgeChain.h"

#include <map>

namespace tileweld {

struct TrackedChain {
    std::uint64_t id = 0; ///< From 1 up, and never used again.
    std::string group;
    bool isSensor = false;
    EdgeChain chain;
};

struct ChainChanges {
    std::vector<std::uint64_t> removed;
    std::vector<TrackedChain> added;
};

/// Tells which chains each update of a Merger removes and adds. It looks only at the chunks that the update
/// touched, and a chain that comes out the same keeps its id.
class ChainTracker {
public:
    /// `change` leads from the last call's collision to this one. The first call adds every chain.
    /// `unmerged` has the map's shapes under the per-tile method, and is null under the others.
    ChainChanges advanceTo(const Collision& collision, const CollisionChange& change,
                           const SourceIndex* unmerged = nullptr);

private:
    struct Place {
        std::string group;
        bool isSensor;
        Cell chunk;

        auto operator<=>(const Place&) const = default;
    };
    using NumberedChains = std::vector<std::pair<EdgeChain, std::uint64_t>>; ///< Sorted.

    std::vector<Place> placesToRedo(const Collision& collision, const CollisionChange& change) const;
    void replace(const Place& place, std::vector<EdgeChain> chains, ChainChanges& changes);

    Collision m_collision;
    std::map<Place, NumberedChains> m_chains;
    std::uint64_t m_lastId = 0;
};

} // namespace tileweld
