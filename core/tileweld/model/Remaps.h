#pragma once

#include "tileweld/model/Map.h"

// When a sheet gets another width, keeping each tile at its column and row renumbers the tiles. The tileset
// lists such remaps in a property, and each map and template those that it has followed. So one that was out
// of reach at the time can be told, and repaired.
namespace tileweld {

struct Remap {
    int fromColumns;
    int toColumns;

    bool operator==(const Remap&) const = default;
};
/// Oldest first. They stand for a numbering of the tiles.
using Remaps = std::vector<Remap>;

Remaps remapsOf(const Tileset& tileset);
void setRemaps(Tileset& tileset, const Remaps& remaps);

/// `user` are the properties of a map, or of a template's object.
Remaps remapsFollowed(const Properties& user, const Tileset& tileset);
void setRemapsFollowed(Properties& user, const Tileset& tileset, const Remaps& remaps);

/// A tile's id in another numbering, or -1 if that has no place for it.
int remappedTileId(int id, const Remaps& from, const Remaps& to);

/// The indices of the tilesets in whose present numbering some tile of the map, or of a template in it, would
/// have another id.
std::vector<int> tilesetsLeftBehind(const Map& map);

/// A map that has missed a remap, but shows no tile that it moved, must not seem to once it is painted on.
void catchUpWhereUnaffected(Map& map);

} // namespace tileweld
