#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

class Field;

/// The canonical polygons of one group. Throws Error if their points and those of the groups before pass the
/// vertex limit, or Cancelled.
PolygonSet tracePolygons(const Field& field, std::int64_t pointsBefore, Progress* progress);

/// The outline has at least that many points: the corners that whole buckets make inside each chunk.
std::int64_t leastPointCount(const Field& field);

void refuseTooManyPoints(std::int64_t count);

} // namespace tileweld
