#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// A level with that one's grid, tilesets, layers and collision settings, but no tiles or objects.
Map emptiedLike(const Map& sibling);

} // namespace tileweld
