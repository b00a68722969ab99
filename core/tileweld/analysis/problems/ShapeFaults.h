#pragma once

#include "tileweld/analysis/problems/DrawnShapes.h"
#include "tileweld/analysis/problems/TileUses.h"

namespace tileweld::problems {

/// A shape that is wrong in itself.
struct ShapeFault {
    ProblemKind kind; ///< SelfCrossing or NoArea.
    Vec2 point;
};

std::optional<ShapeFault> faultOf(const DrawnShape& shape);

/// Of the tiles in use and the solid objects.
std::vector<Problem> findShapeFaults(const Map& map, const TileUses& uses, Progress* progress);

} // namespace tileweld::problems
