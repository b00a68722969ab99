#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/export/TurnedBox.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// Boxes that cover all of those convex pieces, for an engine that has no polygons. They overlap, and leave
/// the solid by at most `tolerancePx`. A slope on thick ground takes one box; a sharp corner takes a few
/// for each halving of its size down to the tolerance. Throws Cancelled.
std::vector<TurnedBox> boxesCovering(const PolygonSet& pieces, double tolerancePx,
                                     Progress* progress = nullptr);

} // namespace tileweld
