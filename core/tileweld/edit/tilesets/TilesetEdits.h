#pragma once

#include "tileweld/edit/tilesets/Renumbering.h"

// Changes to a map's tilesets that keep every cell and tile object showing the tile that it showed.
namespace tileweld {

/// Rising.
std::vector<int> tileIdsOf(const Tileset& tileset);

Tileset& editTileset(Map& map, int index);

/// Empties the cells, and deletes the objects, that show its tiles.
void removeTileset(Map& map, int index);
/// How many cells and objects show its tiles.
std::int64_t countUses(const Map& map, int index);

/// Sets a sheet's image size, and the columns and tile count that follow from it.
void setSheetSize(Tileset& tileset, int width, int height);
/// The same for a sheet in use. With `keepsPlaces`, each tile stays at its column and row; otherwise each
/// keeps its id. Cells follow an embedded tileset at once, and a shared one in setMap().
void resizeSheet(Map& map, int index, int width, int height, bool keepsPlaces);

/// Both are for image collections. The images' sizes are known.
void addImages(Tileset& tileset, const std::vector<Image>& images);
void removeTiles(Map& map, int index, const std::vector<int>& ids);

} // namespace tileweld
