#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

// The ways to cut one polygon, behind cutIntoPieces.
namespace tileweld {

/// Where pieces go, and what bounds them.
struct PieceSink {
    PolygonSet& pieces;
    std::size_t maxVertices;
    const Progress* progress; ///< Only asked whether it was cancelled. May be null.
};

void addKeyhole(const Polygon& polygon, const PieceSink& sink);
void addTriangles(const Polygon& polygon, const PieceSink& sink);
void addConvexPieces(const Polygon& polygon, const PieceSink& sink);
void addRectangles(const Polygon& polygon, const PieceSink& sink);

inline void stopIfCancelled(const Progress* progress)
{
    if (progress != nullptr && progress->isCancelled()) {
        throw Cancelled();
    }
}

} // namespace tileweld
