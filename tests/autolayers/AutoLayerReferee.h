#pragma once

#include "tileweld/autolayer/AutoLayer.h"

namespace tileweld::test {

/// What the rules draw, worked out plainly, cell by cell and rule by rule.
TileStacks plainAutoTiles(const AutoLayer& layer);

} // namespace tileweld::test
