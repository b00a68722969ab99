#pragma once

#include "tileweld/model/Remaps.h"

// Giving tiles other numbers, so that whatever shows a tile goes on showing it.
namespace tileweld {

/// Gids without flags. A result of 0 removes the tile.
using GidMapping = std::function<Gid(Gid)>;
/// A result of -1 removes the tile.
using TileIdMapping = std::function<int(int)>;

/// In cells and objects. An object whose tile is removed is deleted.
void renumberLayers(std::vector<Layer>& layers, const GidMapping& mapping);
/// The same for the tiles of the map's tileset with that index.
void renumberUses(Map& map, int index, const TileIdMapping& mapping);
/// In the tileset's own entries, animations and terrains.
void renumberTiles(Tileset& tileset, const TileIdMapping& mapping);

/// Moves the later tilesets up if this one has grown into their gids.
void makeRoomForTileset(Map& map, int index);

/// From another numbering to the one that `sheet` has now.
TileIdMapping mappingOnto(const Tileset& sheet, Remaps from);

} // namespace tileweld
