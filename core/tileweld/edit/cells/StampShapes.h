#pragma once

#include "tileweld/edit/cells/GidTurns.h"
#include "tileweld/edit/cells/Stamp.h"
#include "tileweld/grid/CellRegion.h"

namespace tileweld {

/// The tiles of `region`, with the top-left corner of its bounds as (0, 0).
Stamp captureStamp(const Map& map, const TileGrid& cells, const CellRegion& region);

/// The same from those tile layers, bottom first. Of several, the stamp keeps each that has a tile there.
Stamp captureStamp(const Map& map, const std::vector<int>& layerIds, const CellRegion& region);
/// Gives the stamp those layers, and the cells that show of them.
void setStampLayers(Stamp& stamp, std::vector<StampLayer> layers);

/// Flipped or turned as a whole, for a map with that grid.
Stamp turnedStamp(const Stamp& stamp, Turn turn, const Grid& grid);

/// The grid that the stamp's own cell numbers refer to.
Grid gridOfStamp(const Stamp& stamp, Grid mapGrid);

/// Moved as `from` moves to `to`, keeping its form on every orientation.
TileGrid shiftedCells(const TileGrid& cells, const Grid& grid, Cell from, Cell to);

} // namespace tileweld
