#pragma once

#include "tileweld/edit/shapes/TileShapes.h"

class QPainter;

namespace tileweld {

class Document;

/// Draws shapes as they would lie on that tile, in their groups' colours. The painter is in the pixels of
/// the tile's image. One-way shapes have a heavy top, and shapes that are switched off are grey. A tile
/// without shapes is drawn as its dots give it or, if it is solid, full.
void drawTileShapes(QPainter& painter, const Document& document, const Tileset& tileset, int id,
                    std::span<const MapObject> shapes);

} // namespace tileweld
