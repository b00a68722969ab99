#include "tileweld/geometry/pieces/Pieces.h"

#include "tileweld/base/Parallel.h"
#include "tileweld/geometry/pieces/Cutters.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

auto cutterFor(PieceShape shape)
{
    switch (shape) {
    case PieceShape::Keyhole:
        return addKeyhole;
    case PieceShape::Triangles:
        return addTriangles;
    case PieceShape::Rects:
        return addRectangles;
    default:
        return addConvexPieces;
    }
}

} // namespace

PolygonSet cutIntoPieces(const PolygonSet& polygons, PieceShape shape, int maxVertices, Progress* progress)
{
    if (shape == PieceShape::Outline) {
        return polygons;
    }
    std::vector<PolygonSet> piecesOfWorker(workerCount());
    parallelFor(polygons.size(), [&](std::size_t index, int worker) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(polygons.size()));
        cutterFor(shape)(polygons[index],
                         {piecesOfWorker[worker], static_cast<std::size_t>(maxVertices), progress});
    });
    return inCanonicalOrder(piecesOfWorker);
}

} // namespace tileweld
