#pragma once

#include "tileweld/analysis/problems/Problems.h"

namespace tileweld::problems {

/// A note for each tile in a cell whose animation has a frame that would collide otherwise. Throws Cancelled.
std::vector<Problem> findAnimatedShapes(const Map& map, Progress* progress);

} // namespace tileweld::problems
