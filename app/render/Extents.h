#pragma once

#include "tileweld/model/Map.h"

// How far the things of a map reach when drawn, in map pixels.
namespace tileweld {

/// Around any tile of the map's tilesets, relative to its cell's anchor.
Bounds tileReach(const Map& map);
/// Around whatever is drawn for those cells, given tileReach().
Bounds drawnBounds(const Grid& grid, const CellRect& cells, const Bounds& reach);
/// With its marker, but not the width of its outline. No layer offset.
Bounds drawnBounds(const Map& map, const MapObject& object);

/// The map's cells; on an infinite map the used ones, or if there are none its nominal size.
Bounds mapBounds(const Map& map);
/// What Tiled's picture of the map covers: whole chunks of an infinite map, and room for layer offsets.
Bounds pictureBounds(const Map& map);

} // namespace tileweld
