#pragma once

#include "tileweld/weld/merge/Island.h"

#include <map>

namespace tileweld {

/// One group's islands, by the chunks that they come near.
class Archipelago {
public:
    void add(const Island* island);
    /// Removes and returns the islands that come near any of those buckets.
    std::vector<const Island*> take(const CellRect& buckets);

    std::span<const Island* const> islandsNear(Cell chunk) const;
    const std::map<Cell, std::vector<const Island*>>& chunks() const { return m_chunks; }

private:
    std::map<Cell, std::vector<const Island*>> m_chunks; ///< None is empty.
};

} // namespace tileweld
