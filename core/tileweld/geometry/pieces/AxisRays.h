#pragma once

#include "tileweld/geometry/Point.h"

#include <optional>
#include <span>
#include <vector>

namespace tileweld {

/// Serves as an index too.
enum Axis { AlongX, AlongY };

struct AxisRay {
    Point origin;
    int direction; ///< 1 or -1.
    /// Receives where the ray first meets an obstacle, or nothing if that is not a lattice point.
    std::optional<Point>* hit;
};

/// Casts all rays in one sweep. The obstacles may touch, but do not cross.
void castAxisRays(Axis axis, std::vector<AxisRay> rays, std::span<const Segment> obstacles);

} // namespace tileweld
