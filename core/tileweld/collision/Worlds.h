#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/model/Map.h"

// A world's collision is that of a map whose `levels` are the world's.
namespace tileweld {

/// `levels` have their origins, and there is at least one.
Map worldOf(std::vector<Shared<Map>> levels);

/// A world has one method: that of all its levels, or else exact. The warnings say what its levels disagree on.
std::vector<Message> settleDisagreements(Map& world);

/// What the level with that index made of `outlines`, which are the world's, in the level's own pixels. Where
/// several made a stretch, it is the first one's. Groups that block have chains and lines, and those that sense
/// are the level's alone. Throws Error past a limit, or Cancelled.
Outlines seamlessOutlines(const Map& world, const Outlines& outlines, std::size_t level, Progress* progress = nullptr);

} // namespace tileweld
