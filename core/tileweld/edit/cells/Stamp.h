#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// The tiles that the brushes paint with. It outlives a change of document.
struct Stamp {
    int width = 0; ///< Cells, from (0, 0).
    int height = 0;
    TileGrid cells;
    std::vector<MapTileset> tilesets; ///< Those of the map that it came from; they number `cells`.
    /// On a staggered or hexagonal map: whether its first row or column is one of the shifted ones.
    bool startsShifted = false;

    bool isEmpty() const { return width <= 0 || height <= 0; }
};

} // namespace tileweld
