#include "tileweld/geometry/pieces/Cutters.h"
#include "tileweld/geometry/pieces/Faces.h"

namespace tileweld {

void addTriangles(const Polygon& polygon, const PieceSink& sink)
{
    const Triangulation mesh(polygon, {}, sink.progress);
    Faces(mesh).forEachRing([&](Ring triangle) { sink.pieces.addPolygon(triangle); });
}

} // namespace tileweld
