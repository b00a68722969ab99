#pragma once

#include "tileweld/model/MapDiff.h"

#include <set>
#include <unordered_map>

namespace tileweld {

struct LayerCount {
    std::int64_t total = 0; ///< Tiles or objects.
    std::int64_t colliding = 0;
};

struct CollisionCounts {
    std::map<int, LayerCount> layers; ///< By layer id: the tile and object layers.
    std::set<std::string> groups;
};

/// Counts what collides on each layer. It remembers the last map, so that after a stroke only the changed
/// cells are read. Use it from one thread at a time.
class CollisionCensus {
public:
    /// Of the map after `changes`, which need not start from the last map counted.
    CollisionCounts count(const MapDiff& changes);

private:
    Shared<Map> m_map;
    std::map<int, std::unordered_map<Gid, std::int64_t>> m_tileUses; ///< By layer id, and gid without flags.
};

} // namespace tileweld
