#pragma once

#include "tileweld/edit/cells/Stamp.h"

// A stamp is kept as a map, so that it is read and written like one. Each variation is a group of tile
// layers.
namespace tileweld {

/// Without a variation yet, for maps like that one.
Map emptyStampMap(const Map& model);
/// The stamp and each of its own variations.
void addVariations(Map& stored, const Stamp& stamp);
void setVariationProbability(Map& stored, std::size_t index, double probability);

/// One for each of the map's top-level layers, in their order. Tiles follow any remap of their sheet since.
std::vector<Stamp> variationsIn(Map stored);
/// All those that have tiles, as one stamp.
Stamp stampOfVariations(std::vector<Stamp> variations);

} // namespace tileweld
