#pragma once

#include "PolygonSet.h"
#include "Progress.h"

namespace tileweld {

class Field;

/// The canonical polygons of one group. Throws Error if their points and those of the groups before pass the
/// vertex limit, or Cancelled.
PolygonSet tracePolygons(const Field& field, std::int64_t pointsBefore, Progress* progress);

void refuseTooManyPoints(std::int64_t count);

} // namespace tileweld
