#pragma once

#include "tileweld/analysis/problems/Problems.h"

namespace tileweld::problems {

/// The gaps, steps and dead ends where two levels meet, or miss by less than a tile. Of a whole world these
/// are all; of a map with neighbours, those on its own borders. `collision` is that of `map`.
std::vector<Problem> findBorderFaults(const Map& map, const Collision& collision, Progress* progress);

} // namespace tileweld::problems
