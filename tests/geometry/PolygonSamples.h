#pragma once

#include "tileweld/geometry/PolygonSet.h"

#include <string>

namespace tileweld::test {

/// The polygons of seeded random maps of every roughness, and of the cases. Some are stretched over the
/// whole range of coordinates. Each has a name to show on failure.
const std::vector<std::pair<std::string, PolygonSet>>& polygonSamples();

/// The merged outlines of a grid of 16 px cells, of which those marked `#` are solid.
PolygonSet polygonsOfRows(std::vector<std::string> rows);

/// One polygon, given in whole pixels.
PolygonSet polygonInPixels(const std::vector<std::vector<Point>>& rings);

/// Whether the directed edges of the two add up to the same border, however they are divided. If so, and
/// no piece is inside out or crosses itself, the pieces cover exactly the same area and do not overlap.
bool haveSameBorder(const PolygonSet& one, const PolygonSet& other);

} // namespace tileweld::test
