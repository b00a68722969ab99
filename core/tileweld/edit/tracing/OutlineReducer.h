#pragma once

#include "tileweld/edit/tracing/PixelOutline.h"

namespace tileweld {

class Progress;

/// Straightens pixel staircases, then drops the points that matter least until `budget` are left.
/// Rings neither cross nor touch afterwards. The ends of each opaque run along a side of the tile stay,
/// even past the budget, which is what lets neighbours weld. Throws Cancelled.
std::vector<PixelRing> reduceOutlines(const std::vector<PixelRing>& rings, Point tileSize, int budget,
                                      Progress* progress);

} // namespace tileweld
