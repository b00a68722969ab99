#pragma once

#include "tileweld/analysis/problems/Problems.h"

namespace tileweld::problems {

/// "0.4 px", to two digits.
std::string inPixels(double length);

/// "1 gap" or "212 gaps".
std::string counted(ProblemKind kind, std::size_t count);

/// "tile 14", with its tileset where the map has several; `object 5 on layer "Walls"`; `layer "Walls"`.
std::string culpritName(const Map& map, Culprit culprit);

/// "tile 14's box". Any further tiles have the same shapes as the first.
std::string shapeName(const Map& map, std::span<const Culprit> tiles, ObjectShape type);

const MapObject& objectOf(const Map& map, Culprit object);

} // namespace tileweld::problems
