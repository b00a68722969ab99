#pragma once

#include "tileweld/grid/Cell.h"

namespace tileweld {

/// A turn is a quarter, or on a hexagonal map a sixth.
enum class Turn { FlipHorizontally, FlipVertically, Clockwise, Anticlockwise };

/// The same tile, with the flags that show it flipped or turned from how it is now.
Gid turnedGid(Gid gid, Turn turn, bool hexagonal);

} // namespace tileweld
