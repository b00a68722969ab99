#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// The map with only the tiles and objects that bear on `area`, in pixels. By any method, its collision
/// inside the area is the map's, and merging it costs what the area holds. Throws as a merge does.
Map excerptOf(const Map& map, const Bounds& area, Progress* progress = nullptr);

} // namespace tileweld
