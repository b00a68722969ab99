#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/grid/CellRegion.h"
#include "tileweld/grid/Grid.h"

namespace tileweld {

/// The cells that hold the same gid as `start` and are joined to it by their sides, without leaving `limit`
/// or, if there is one, `mask`. The cost follows the result. Throws Cancelled.
CellRegion floodFrom(Cell start, const Grid& grid, const TileGrid& cells, const CellRect& limit,
                     const TileGrid* mask = nullptr, Progress* progress = nullptr);

} // namespace tileweld
