#pragma once

#include "tileweld/model/Project.h"

#include <set>

namespace tileweld {

enum class Direction { Undo, Redo };

struct Replayed {
    Project project;
    /// The parts in which that overwrites a later change, in words for the user.
    std::set<std::string> conflicts;
};

/// The project with one step taken back, or made again, and nothing else: whatever has happened since in
/// other maps, in shared tilesets or on disk stays.
Replayed replayed(const Project& project, const ProjectDiff& step, Direction direction);

} // namespace tileweld
