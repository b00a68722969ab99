#pragma once

#include "tileweld/model/Map.h"

// Changes to a map's tilesets that keep every cell and tile object showing the tile that it showed.
namespace tileweld {

bool hasTile(const Tileset& tileset, int id);
/// Rising.
std::vector<int> tileIdsOf(const Tileset& tileset);

Tileset& editTileset(Map& map, int index);

/// Empties the cells, and deletes the objects, that show its tiles.
void removeTileset(Map& map, int index);
/// How many cells and objects show its tiles.
std::int64_t countUses(const Map& map, int index);
/// Moves the later tilesets up if this one has grown into their gids.
void makeRoomForTileset(Map& map, int index);

/// Sets a sheet's image size, and the columns and tile count that follow from it.
void setSheetSize(Tileset& tileset, int width, int height);
/// The same for a sheet in use. With `keepsPlaces`, each tile stays at its column and row, and whatever
/// refers to it follows; otherwise each keeps its id.
void resizeSheet(Map& map, int index, int width, int height, bool keepsPlaces);

/// Both are for image collections. The images' sizes are known.
void addImages(Tileset& tileset, const std::vector<Image>& images);
void removeTiles(Map& map, int index, const std::vector<int>& ids);

} // namespace tileweld
