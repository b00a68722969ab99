#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

struct StampLayer {
    std::string name; ///< Of the layer that it came from.
    TileGrid cells;
};

/// The tiles that the brushes paint with. It outlives a change of document.
struct Stamp {
    int width = 0; ///< Cells, from (0, 0).
    int height = 0;
    TileGrid cells;                   ///< Of several layers, the topmost tile in each cell.
    std::vector<MapTileset> tilesets; ///< Those of the map that it came from; they number `cells`.
    /// On a staggered or hexagonal map: whether its first row or column is one of the shifted ones.
    bool startsShifted = false;
    /// Bottom first. Empty in a stamp that goes on whichever layer is current.
    std::vector<StampLayer> layers;
    /// Those that may be put down in its place. They have none of their own.
    std::vector<Stamp> variations;
    double probability = 1; ///< Beside that of its variations.

    bool isEmpty() const { return width <= 0 || height <= 0; }
};

} // namespace tileweld
