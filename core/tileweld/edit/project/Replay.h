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

/// How many cells and objects of the map show a tile for which the project's tilesets have no place.
std::int64_t tilesWithoutPlace(const Map& map, const Project& project);

/// If `next` takes back a remap that had emptied cells, fills them again from the maps on disk. No undo step
/// knows of a map that was loaded after it.
void restoreRemovedTiles(Project& next, const Project& before, const Project& onDisk);

} // namespace tileweld
