#pragma once

#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

class Field;

/// A group's open or one-way lines, joined where exactly two ends meet, in canonical form.
std::vector<Line> joinLines(const Field& field, bool oneWay);

} // namespace tileweld
