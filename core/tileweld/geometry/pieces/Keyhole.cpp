#include "tileweld/base/DisjointSets.h"
#include "tileweld/geometry/pieces/Cutters.h"
#include "tileweld/geometry/pieces/Faces.h"

namespace tileweld {

/// The bridges are the shortest diagonals that join all rings. Rings that touch need none.
void addKeyhole(const Polygon& polygon, const PieceSink& sink)
{
    if (polygon.holeCount() == 0) {
        sink.pieces.addPolygon(polygon.outer());
        return;
    }
    const Triangulation mesh(polygon, {}, sink.progress);
    DisjointSets joinedVertices(mesh.vertexCount());
    const auto join = [&](HalfEdge edge) {
        return joinedVertices.unite(mesh.origin(edge), mesh.origin(Triangulation::next(edge)));
    };
    for (HalfEdge edge = 0; edge < mesh.edgeCount(); ++edge) {
        if (mesh.role(edge) == EdgeRole::Boundary) {
            join(edge);
        }
    }
    Faces faces(mesh);
    for (const HalfEdge edge : innerEdgesByLength(mesh)) {
        if (!join(edge)) {
            faces.remove(edge);
        }
    }
    faces.forEachRing([&](Ring ring) { sink.pieces.addPolygon(ring); });
}

} // namespace tileweld
