#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// With fewer vertices, and nowhere farther than `tolerancePx` from the original. No edge passes over a
/// vertex on the way, so valid polygons stay valid, and what touched, lay apart or lay inside still does.
/// Throws Cancelled.
PolygonSet simplified(const PolygonSet& polygons, double tolerancePx, Progress* progress = nullptr);

/// The same for open lines, whose ends stay.
std::vector<Line> simplified(const std::vector<Line>& lines, double tolerancePx,
                             Progress* progress = nullptr);

} // namespace tileweld
