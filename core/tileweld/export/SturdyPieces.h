#pragma once

#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// What an engine asks of a convex piece, in lattice units.
struct PieceLimits {
    double spacing = 0; ///< Any two points are farther apart.
    double height = 0; ///< Each corner is farther from the line between its neighbours. At most half of that.
};

struct SturdyPieces {
    PolygonSet pieces;
    std::vector<Point> losses; ///< A point of each piece that stood alone, and was too thin to keep.
};

/// Convex pieces within the limits for the same solids, whose outside moves by about `spacing`. A piece
/// gives up area only at the outside. Where it meets another it grows instead, so the two may overlap.
SturdyPieces sturdyPieces(const PolygonSet& pieces, PieceLimits limits);

} // namespace tileweld
