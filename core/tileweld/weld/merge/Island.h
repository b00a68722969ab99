#pragma once

#include "tileweld/geometry/PolygonSet.h"
#include "tileweld/weld/bucket/BucketGrid.h"

namespace tileweld {

/// A few small shapes that touch nothing else of their group, welded on their own into finished rings.
/// It and its arrays live in the ContentPool.
struct Island {
    /// One ring, from its least point.
    struct Shore {
        Ring points;
        Ring vertices;       ///< Without those points that only lie on a straight run.
        std::uint32_t outer; ///< The index of its polygon's outer ring, which may be its own.
    };

    CellRect buckets;                 ///< Those within one lattice unit of its box.
    std::span<const Segment> sources; ///< The edges of its shapes.
    std::span<const Shore> shores;
};

} // namespace tileweld
