#pragma once

#include "tileweld/collision/query/Sources.h"

namespace tileweld {

/// What a cell's tile or an object does, and the flag, rule, property or word that decided each part of that.
/// The first line is the verdict.
std::vector<std::string> explanationOf(const Map& map, const Source& source);

/// Such as `layer "Ground", cell (3, 4), tile 7 of "Meadow"`.
std::string nameOf(const Map& map, const Source& source);

/// Each layer's tile and objects at a point, whether or not they collide, the topmost first.
std::vector<Source> thingsAt(const Map& map, Vec2 point);

} // namespace tileweld
