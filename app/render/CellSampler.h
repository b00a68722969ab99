#pragma once

#include "render/Sprites.h"

class QPainter;

namespace tileweld {

/// Draws cells by asking for each screen pixel which cell it shows, so the cost follows the pixels however
/// many cells there are. Each tile is confined to its cell; on a map that is not orthogonal, it is one
/// colour. `toScreen` only scales and moves; `area` and the painter are in screen pixels.
void drawSampledCells(QPainter& painter, const TileGrid& cells, const Grid& grid, Sprites& sprites,
                      const QTransform& toScreen, const QRect& area);

} // namespace tileweld
