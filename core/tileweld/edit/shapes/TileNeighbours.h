#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

struct TileNeighbour {
    const Tileset* tileset;
    int id;
    Transform toTile; ///< From its image's pixels to those of the tile in the middle.
};

/// The tiles around that one in its sheet. A tile of a collection is shown beside itself.
std::vector<TileNeighbour> neighboursInSheet(const Tileset& tileset, int id);
/// The tiles around a cell that holds a tile, turned so that the cell's own tile is upright.
std::vector<TileNeighbour> neighboursOnMap(const Map& map, const TileGrid& cells, Cell cell);

} // namespace tileweld
