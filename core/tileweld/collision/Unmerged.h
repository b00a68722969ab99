#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// The per-tile method: every shape of the map on its own, in canonical form and order.
/// Throws Error past the vertex limit, or Cancelled.
Outlines unmergedOutlines(const Map& map, Progress* progress);

/// The totals of those outlines, in memory that does not grow with the map.
OutlineTotals unmergedTotals(const Map& map, Progress* progress);

} // namespace tileweld
