#pragma once

#include "tileweld/grid/TileGrid.h"

#include <vector>

namespace tileweld {

struct Map;

/// What the properties panel shows.
enum class Subject { Map, Layer, Objects, Tileset, Tiles, Shapes };

/// What the user has picked in one document. It never names something that the map lacks.
struct Selection {
    int layerId = 0;               ///< The current layer; 0 only in a map without layers.
    TileGrid cells;                ///< A mask in the current layer's cells: not 0 is selected.
    std::vector<int> objectIds;    ///< On any layer.
    int tilesetIndex = -1;         ///< Into Map::tilesets; -1 only in a map without tilesets.
    std::vector<int> tileIds;      ///< Of that tileset. The first is the current tile.
    std::vector<int> shapeIndices; ///< Into the current tile's shapes.
    Subject subject = Subject::Map;
    /// The current layer and those selected with it, in drawing order. Making any other one current ends
    /// that.
    std::vector<int> layerIds;

    bool operator==(const Selection&) const = default;
};

/// Drops what the map does not have, and picks a layer and a tileset if none is current.
Selection validated(Selection selection, const Map& map);

} // namespace tileweld
