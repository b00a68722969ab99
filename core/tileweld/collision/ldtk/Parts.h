#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// Works out all that follows from an LDtk level's values, tiles and definitions: its grid and tilesets, each
/// layer's look and cells, and the parts that collide. `earlier` is a version for which that has been done,
/// or null; the cost then follows what differs from it. Throws Error past a limit.
void updateLdtkLevel(Map& map, const Map* earlier = nullptr);

/// The part that has the layer's values, as a solid group with a layer for each. Null unless it has values.
const Layer* valuePartOf(const Layer& layer);
/// Whether the layer with that id is one of its parts, and if it has a value, that value's index.
bool isPartOf(int partId, const Layer& layer);
std::optional<std::size_t> valueOfPart(int partId);
/// The layer's own cell that a cell of one of its parts, or else such an object, stands for.
Cell ldtkCellOf(const Map& map, const Layer& layer, Cell cell, const MapObject* object);

/// The swatches that stand for the layer's values in its cells.
Tileset swatchesOf(const LayerDefinition& layer);
/// The properties that the parts with the layer's tiles have, and their name.
Layer tilePartModel(const Layer& layer, const Map& map);

} // namespace tileweld
