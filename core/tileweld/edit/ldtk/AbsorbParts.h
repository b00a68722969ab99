#pragma once

#include "tileweld/edit/ldtk/Absorb.h"

// The parts of absorbLdtkEdit(). Each throws Error.
namespace tileweld {

/// Changes `file`, the map's project, as the map's tilesets were changed since `old`.
void absorbTilesets(const Map& old, Map& map, ProjectFile& file, const LdtkEditOptions& options);
/// The same for its layers, whose cells become values and stacks.
void absorbLayers(const Map& old, Map& map, ProjectFile& file, const LdtkEditOptions& options);
/// Checks the changes to classes and enums, and carries them through the project's definitions.
void absorbTypes(const ProjectFile& old, ProjectFile& file);
/// Makes the level's fields and its changed entities fit their definitions.
void absorbEntities(const Project& before, Project& next, MapId id);

[[noreturn]] void refuseEdit(const std::string& cause);

} // namespace tileweld
