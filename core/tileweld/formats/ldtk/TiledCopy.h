#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// An LDtk level, or each of a world, as Tiled could hold it, with the same look and collision: a solid group
/// with a layer for each IntGrid value, and as many layers as it takes to stack the tiles in their order.
/// Any other map stays as it is.
Map asTiledMap(const Map& level);

} // namespace tileweld
