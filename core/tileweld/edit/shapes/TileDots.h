#pragma once

#include "tileweld/model/Map.h"
#include "tileweld/weld/Dots.h"

#include <functional>

// Reading and writing the `dots` property of tiles.
namespace tileweld {

/// Nothing if the tile has no such property, or it cannot be read.
std::optional<DotMask> ownDotsOf(const Tileset& tileset, int id);
/// Those that the tile's areas cover or touch, which count where it has none of its own.
DotMask dotsOfShapes(const Map& map, int tilesetIndex, int id);

/// Whether the tile's property of that name is a game's own, such as a count.
bool hasForeignDots(const Tileset& tileset, int id);
/// Given nothing, it removes the property. A game's own is left alone.
void setOwnDots(Tileset& tileset, int id, std::optional<DotMask> dots);
/// `placeOf` says where each goes. Places count from the centre dot, and stay within -1 and 1.
void moveOwnDots(Tileset& tileset, int id, const std::function<Cell(Cell)>& placeOf);

} // namespace tileweld
