#pragma once

#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/geometry/Transform.h"

#include <map>

namespace tileweld::problems {

/// Where a tile with shapes collides.
struct TileUse {
    std::size_t count = 0;
    std::vector<Transform> placements; ///< From its image to the map; up to Problem::mostPlaces of them.
    bool isInCells = false;            ///< Otherwise it is only placed as an object.
};

struct TileUses {
    TileUses(const Map& map, Progress* progress);

    std::map<Culprit, TileUse> tiles;
    std::vector<Problem> mixedLayers;
};

inline Culprit culpritOf(const TileRef& tile)
{
    return {Culprit::Type::Tile, tile.tilesetIndex, tile.id};
}

inline TileRef tileOf(const Map& map, Culprit tile)
{
    return {&*map.tilesets[tile.owner].tileset, tile.owner, tile.item};
}

/// From the pixels of the tile's image to the map, before the layer's offset.
Transform placementInCell(const Map& map, Gid gid, Cell cell);

} // namespace tileweld::problems
