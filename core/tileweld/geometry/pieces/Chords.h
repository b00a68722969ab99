#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/Point.h"

#include <vector>

namespace tileweld {

/// The largest set of chords of which no two meet. Each runs from its lesser point, both lists are sorted,
/// and no two of one list meet. Throws Cancelled.
std::vector<Segment> mostDisjointChords(const std::vector<Segment>& level,
                                        const std::vector<Segment>& upright, const Progress* progress);

} // namespace tileweld
