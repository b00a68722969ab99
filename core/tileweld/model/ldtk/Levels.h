#pragma once

#include "tileweld/model/Project.h"

// Finding one's way in an LDtk project.
namespace tileweld {

/// All are null if there is none.
const WorldLevel* findLevel(const ProjectFile& file, std::string_view iid);
const Layer* findLdtkLayer(const Map& map, int uid);
const LdtkTileset* tilesetOf(const Map& map, const LdtkLayer& layer);

/// The map's LDtk project, to be changed.
ProjectFile& editLdtkFile(Map& map);
/// The loaded levels that the LDtk project with that path lists, in its order.
std::vector<MapId> levelsOf(const Project& project, const std::filesystem::path& file);
std::vector<LevelPlane> planesOf(const ProjectFile& file);
/// Without the "World/" that tells namesakes apart.
std::string identifierOf(const WorldLevel& level, const LdtkProject& project);
/// Puts the levels of each linear world in a row, in the order of the list, as LDtk shows them.
void lineUpLevels(ProjectFile& file);
/// For what an old file gives none. It is never written.
inline std::string assumedIid(std::size_t number)
{
    return '?' + std::to_string(number);
}
inline bool isAssumedIid(std::string_view iid)
{
    return iid.starts_with('?');
}
/// A random UUID.
std::string newIid();
/// Above all that the project has.
int nextUidOf(const ProjectFile& file);
/// Sets its picture's size, and cuts that as LDtk does.
void cutLdtkSheet(Tileset& tileset, Cell pictureSize);

/// With that part of the picture as its only tile.
Tileset onePictureTileset(std::string name, Image image, ImageRect rect);

/// Where the tile is drawn, in its layer's pixels. Its tileset's tiles have that size.
Vec2 topLeftOf(const StackedTile& tile, const LayerDefinition& layer, int tileSize);
/// Sorts them as LDtk stores and draws them: by rule from the last to the first, and then by cell.
void sortForDrawing(TileStacks::Tiles& tiles, const LayerDefinition& layer);
/// With its flips. 0 if the layer's tileset has no picture, or lacks that tile.
Gid gidOf(const StackedTile& tile, const LdtkLayer& layer, const Tileset& tileset);

} // namespace tileweld
