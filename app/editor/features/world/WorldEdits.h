#pragma once

#include "editor/features/world/OpenWorld.h"

// Each is one undo step of the current tab, or a message that says why it cannot be.
namespace tileweld {

/// Why that level cannot be moved, resized or removed, or empty.
QString obstacleToEditing(const WorldLevel& level);

void moveLevel(Editor& editor, const WorldScene& scene, std::size_t level, Vec2 shift);
/// Moves over to the level. `cells` are its own, as they are now.
void resizeLevel(Editor& editor, OpenWorld& world, std::size_t level, const CellRect& cells);
/// Its file stays.
void removeLevel(Editor& editor, OpenWorld& world, std::size_t level);
/// Of an LDtk project. Asks for the name.
void renameLevel(Editor& editor, const WorldLevel& level);
/// Asks for maps, and puts them in a row to the right of the world.
void addMapsToWorld(Editor& editor, OpenWorld& world);
/// Makes a level like the current one, and for a Tiled map asks for its file. `area` is in the current
/// level's pixels.
void createLevelInWorld(Editor& editor, OpenWorld& world, const Bounds& area);
/// Asks for a file, and makes a world of the current map.
void createWorld(Editor& editor, OpenWorld& world);

} // namespace tileweld
