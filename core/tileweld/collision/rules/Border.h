#pragma once

#include "tileweld/collision/rules/Shapes.h"

namespace tileweld {

/// The four sides of the ring round the map, and its levels, if any of them asks for one. Throws Error past
/// the coordinate limit.
std::vector<Shape> borderShapes(const Map& map);

} // namespace tileweld
