#pragma once

#include "tileweld/geometry/pieces/Cutters.h"

namespace tileweld {

enum class WallRule { Keep, RemoveIfNeedless };

/// Strictly convex faces of any size, made by joining the triangles between `walls` (Hertel and Mehlhorn).
PolygonSet convexFaces(const Polygon& polygon, std::span<const Segment> walls, WallRule rule,
                       const Progress* progress);

/// Adds a strictly convex ring as the fewest pieces that are within the sink's vertex limit.
void addWithinVertexLimit(Ring ring, const PieceSink& sink);

} // namespace tileweld
