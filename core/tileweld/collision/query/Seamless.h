#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

namespace tileweld {

/// What the level with that index made of `outlines`, which are the world's, in the level's own pixels. Where
/// several made a stretch, it is the first one's. Groups that block have chains and lines, and those that
/// sense are the level's alone. Throws Error past a limit, or Cancelled.
Outlines seamlessOutlines(const Map& world, const Outlines& outlines, std::size_t level,
                          Progress* progress = nullptr);

} // namespace tileweld
