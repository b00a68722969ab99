#pragma once

#include "tileweld/model/Map.h"

// Where Tiled draws tiles and objects. Drawing and collision both go through here, so they cannot disagree.
// No result includes the layer's offset.
namespace tileweld {

/// The tile's own size in pixels; (0, 0) without a tileset.
Vec2 tileSize(const TileRef& tile);

/// From the pixels of the tile's image to pixels relative to its cell's anchor. `gid` gives the flips.
Transform tileInCell(const Grid& grid, const TileRef& tile, Gid gid);

/// From the pixels of a tile object's image to map pixels.
Transform tileInObject(const Grid& grid, const TileRef& tile, const MapObject& object);

/// From a tile object's own box, (0, 0) to drawnSize(), to map pixels. It leaves out flips and the tile
/// offset.
Transform tileObjectBox(const Grid& grid, const TileRef& tile, const MapObject& object);
Vec2 drawnSize(const TileRef& tile, const MapObject& object);

/// From the coordinates that a tile's shapes are stored in to the pixels of its image.
Transform shapeProjection(const Tileset& tileset, int tileId);

/// From a plain object's own coordinates, which start at its position, through `projection` and its rotation.
/// `projection` is Grid::projection() for an object on a map, shapeProjection() for a tile's shape.
Transform objectTransform(const MapObject& object, const Transform& projection);

/// The points of a plain object (for text, its box) after `transform`, which starts from the object's own
/// coordinates. Curves come within 0.2 px.
std::vector<Vec2> objectOutline(const MapObject& object, const Transform& transform);

/// From the unit square to where a tile object lies whose tileset is missing.
Transform unknownTileBox(const Grid& grid, const MapObject& object);

/// From a text object's box to map pixels. Only its position is projected.
Transform textTransform(const Grid& grid, const MapObject& object);

} // namespace tileweld
