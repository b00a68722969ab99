#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// Level and upright cuts from the polygon's reflex corners, which do not cross. If all its edges are level
/// or upright, they leave the fewest possible rectangles. Otherwise they may leave corners that no such cut
/// serves, or whose cut would end off the lattice. Throws Cancelled.
std::vector<Segment> axisCuts(const Polygon& polygon, const Progress* progress);

} // namespace tileweld
