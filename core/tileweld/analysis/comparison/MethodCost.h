#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

/// What one method makes of a map, and what that takes on this machine.
struct MethodCost {
    OutlineTotals totals;
    double mergeMs = 0;       ///< From the map to finished polygons.
    double plainTestNs = 0;   ///< One point against every edge.
    double indexedTestNs = 0; ///< One point against Collision::contains.
    /// Below 1, the merge and the plain test were timed on this share of the vertices, and scaled up.
    double timedShare = 1;
};

/// Per-tile outlines cost memory for every cell, so at most about `mostUnmergedVertices` of them are built.
/// Throws as a merge does.
MethodCost measureMethod(const Map& map, Method method, Progress* progress = nullptr,
                         std::size_t mostUnmergedVertices = 500'000);

} // namespace tileweld
