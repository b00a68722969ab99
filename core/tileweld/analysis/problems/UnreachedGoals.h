#pragma once

#include "tileweld/analysis/problems/Problems.h"

namespace tileweld {

/// One for each goal that the project's character cannot get to, or one for all if it cannot start. `map` may
/// be a world. It may also have the rest of its world as its levels, whose goals then do not count. Throws
/// Cancelled.
std::vector<Problem> findUnreachedGoals(const Map& map, Progress* progress = nullptr);

} // namespace tileweld
