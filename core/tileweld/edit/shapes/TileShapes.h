#pragma once

#include "tileweld/geometry/Transform.h"
#include "tileweld/grid/Grid.h"
#include "tileweld/model/Tileset.h"

#include <functional>
#include <span>

// Reading and writing the collision shapes of tiles.
namespace tileweld {

using TileShapes = std::vector<MapObject>;

std::span<const MapObject> shapesOf(const Tileset& tileset, int id);
/// Gives an id to each shape that lacks one of its own.
void setShapes(Tileset& tileset, int id, TileShapes shapes);
/// Changes those shapes of the first of the tiles, and the shapes just like them on the others. A shape for
/// which `change` returns false is removed. It is given the index of the first tile's shape.
void changeShapesAlike(Tileset& tileset, std::span<const int> tileIds, std::span<const int> indices,
                       const std::function<bool(int index, MapObject&)>& change);
/// Removes the entry of a sheet's tile if it no longer says anything.
void dropIfBlank(Tileset& tileset, int id);

/// In pixels; at least 1 by 1.
Vec2 tileSizeOf(const Tileset& tileset, int id);
/// From a square of 1 by 1 to the tile's pixels: all of its image or, on an isometric tileset, the diamond
/// that will lie on the cell.
Transform tileFootprint(const Tileset& tileset, int id);
/// The same, but a map of diamonds lends them to a tileset that has no isometric grid of its own.
Transform footprintOn(const Grid& grid, const Tileset& tileset, int id);

/// The shapes of that tile that cover those polygons, which are in the pixels of its image. A level box
/// becomes a rectangle.
TileShapes shapesCovering(const Tileset& tileset, int id, const std::vector<std::vector<Vec2>>& polygons);

/// A rectangle as the polygon that looks the same. Any other shape as it is.
MapObject withEditablePoints(MapObject shape);

/// Gives bare new shapes the class and the properties that all the old ones share, such as being one-way.
void carrySettingsOver(std::span<const MapObject> old, TileShapes& shapes);

} // namespace tileweld
