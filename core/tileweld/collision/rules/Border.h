#pragma once

#include "tileweld/collision/rules/Shapes.h"

namespace tileweld {

/// The four sides of the ring round the map, if it asks for one. Throws Error past the coordinate limit.
std::vector<Shape> borderShapes(const Map& map);

} // namespace tileweld
