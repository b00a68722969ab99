#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

enum class PieceShape {
    Outline,   ///< Rings with holes: the polygons as they are.
    Keyhole,   ///< One ring per polygon, which reaches each hole over a bridge of no width.
    Convex,    ///< Few strictly convex pieces.
    Triangles, ///< The constrained Delaunay triangulation.
    Rects,     ///< The fewest rectangles; where edges slant, rectangles and convex pieces.
};

constexpr bool isConvex(PieceShape shape)
{
    return shape != PieceShape::Outline && shape != PieceShape::Keyhole;
}

/// Pieces that cover exactly the same area without overlap, clockwise and in canonical order. Each polygon
/// must be valid by the OGC rules. `maxVertices`, at least 3, bounds convex pieces other than the
/// rectangles of PieceShape::Rects. Throws Cancelled.
PolygonSet cutIntoPieces(const PolygonSet& polygons, PieceShape shape, int maxVertices,
                         Progress* progress = nullptr);

} // namespace tileweld
