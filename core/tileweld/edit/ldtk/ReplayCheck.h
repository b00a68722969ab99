#pragma once

#include "tileweld/edit/project/Replay.h"

namespace tileweld {

/// Why LDtk could not hold `next`, which is `before` with `step` replayed, or would lose work that has been
/// done since in another level. In words for the user, and empty if all is well.
std::string obstacleToReplay(const Project& before, const Project& next, const ProjectDiff& step,
                             Direction direction);

} // namespace tileweld
