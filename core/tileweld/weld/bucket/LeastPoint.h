#pragma once

#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// Where the least point of a ring is, found without a branch.
inline std::uint32_t leastPosition(const Point* points, RingRange range)
{
    std::uint32_t position = range.first;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (std::uint32_t index = range.first; index < range.first + range.size; ++index) {
        const std::int64_t key = points[index].key();
        position = key < least ? index : position;
        least = std::min(least, key);
    }
    return position;
}

} // namespace tileweld
