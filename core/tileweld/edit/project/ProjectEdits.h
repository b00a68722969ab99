#pragma once

#include "tileweld/model/Project.h"

// The ways to change a project. After each, every map holds the project's own tilesets and templates, has
// room for their tiles, and has followed their remaps.
namespace tileweld {

/// Adds or replaces a map. The tilesets and templates that the project lacks join it; for the others the map
/// takes the project's.
void addMap(Project& project, MapId id, Map map);
/// The same after an edit: what that changed in a shared tileset changes for every map.
void setMap(Project& project, MapId id, Map map);

void setTileset(Project& project, const Shared<Tileset>& tileset);
/// Instances follow in each aspect that they do not override.
void setTemplate(Project& project, const TemplateRef& content);
void setProjectFile(Project& project, const Shared<ProjectFile>& file);

/// The map with the project's tilesets and templates in place of its own versions of them.
Map following(const Project& project, Map map);

/// For a map that tilesetsLeftBehind() finds behind the tileset with that index: it and its templates now
/// count as in step. With `renumbers` they follow the remaps that they missed.
void catchUp(Project& project, MapId id, int tilesetIndex, bool renumbers);

} // namespace tileweld
