#pragma once

#include "tileweld/edit/tilesets/Renumbering.h"
#include "tileweld/model/Project.h"

#include <unordered_map>

// Edits of an LDtk project's levels. The rules have yet to follow each. Those on a project throw Error, for
// the user.
namespace tileweld {

/// An empty level with the layers of `sibling`'s project, for that one's world and depth. `area` is in world
/// pixels. The level has its own copy of the project, which lists it.
std::pair<Map, WorldLevel> newLdtkLevel(const Map& sibling, const Bounds& area);
/// Changes the list of levels, and then holds each to its world's layout: on the grid, or in a row in the
/// order in which they now lie.
void editLdtkLayout(Project& project, const std::filesystem::path& file,
                    const std::function<void(WorldLayout&)>& change);
/// `area` is in the level's own pixels. Entities outside it stay.
void resizeLdtkLevel(Project& project, MapId id, Bounds area);
/// The rules of `tileweld.json` that are for that level alone follow.
void renameLdtkLevel(Project& project, const std::filesystem::path& file, const std::string& iid,
                     const std::string& name);

/// Gives the level the layers, values and tile ids that its project has now. `earlier` had the project as it
/// was.
void followDefinitions(Map& map, const Map& earlier);

/// Gives it an empty layer for each definition that it has none for, as LDtk does when it opens a project.
void addMissingLayers(Map& map);
/// A level that was read again gets the ids of its layers and entities in `earlier`, by which undo steps know
/// them.
Map withIdsOf(Map map, const Map& earlier);

/// For many look-ups, where findLevel() would take quadratic time. A level that is not listed gives null.
std::unordered_map<std::string_view, const WorldLevel*> levelsByIid(const ProjectFile& file);

/// Whether it has values, or tiles that no rule would bring back.
bool isPainted(const LdtkLayer& layer);
/// How many of its cells that layer has in the level.
Cell cellsOfLevel(const Map& map, const LdtkLayer& layer);
constexpr int layerSeedCount = 9999999;
int newLayerSeed();
/// With the lowest free number, and a colour of its own. Throws Error past the limit.
IntGridValue newValueOf(const LayerDefinition& layer);
/// From a sheet of that many columns to this one, with each tile at its column and row.
TileIdMapping keepingPlaces(int columns, const Tileset& sheet);
void renumberRules(LayerDefinition& layer, const TileIdMapping& mapping);

} // namespace tileweld
