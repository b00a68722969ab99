#pragma once

#include "PolygonSet.h"
#include "Progress.h"

namespace tileweld {

class Field;

/// The canonical polygons of one group. Throws Error if they have more than `mostPoints`, or Cancelled.
PolygonSet tracePolygons(const Field& field, std::int64_t mostPoints, Progress* progress);

} // namespace tileweld
