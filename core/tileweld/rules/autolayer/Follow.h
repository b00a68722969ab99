#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/edit/ldtk/Absorb.h"
#include "tileweld/edit/project/Replay.h"

// The step between an edit and its diff: LDtk levels follow their definitions, and their tiles their rules.
// Only what an edit affects is drawn again, so stored tiles stay as they are until then.
namespace tileweld {

/// After any edit. Throws Error, for the user, if LDtk cannot hold it, or Cancelled.
void followEdit(const Project& before, Project& next, const LdtkEditOptions& options = {},
                Progress* progress = nullptr);
/// Roughly how many cells that would have to go over.
std::int64_t cellsToFollow(const Project& before, const Project& next);
/// After `step` was replayed on `before`.
void followReplay(const Project& before, Project& next, const ProjectDiff& step, Direction direction);

/// Draws every auto layer of an LDtk level anew. Throws Error or Cancelled.
void redrawAutoLayers(Map& map, Progress* progress = nullptr);

} // namespace tileweld
