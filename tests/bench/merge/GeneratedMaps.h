#pragma once

#include "tileweld/model/Map.h"

namespace tileweld::bench {

/// "KIND-N": a square cave, noise, snake, sieve, layers or forest map with N cells a side, or N objects.
/// The same name always gives the same map. Throws Error for any other name.
Map generateMap(const std::string& name);

} // namespace tileweld::bench
