#include "tileweld/geometry/pieces/Cutters.h"
#include "tileweld/geometry/pieces/Faces.h"

#include <numeric>

namespace tileweld {
namespace {

/// Which vertices are joined by the edges given so far.
class JoinedVertices {
public:
    explicit JoinedVertices(const Triangulation& mesh) : m_mesh(&mesh), m_parents(mesh.vertexCount())
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    /// False if its ends were joined already.
    bool join(HalfEdge edge)
    {
        const std::uint32_t one = rootOf(m_mesh->origin(edge));
        const std::uint32_t other = rootOf(m_mesh->origin(Triangulation::next(edge)));
        m_parents[std::max(one, other)] = std::min(one, other);
        return one != other;
    }

private:
    std::uint32_t rootOf(std::uint32_t vertex)
    {
        while (m_parents[vertex] != vertex) {
            m_parents[vertex] = m_parents[m_parents[vertex]];
            vertex = m_parents[vertex];
        }
        return vertex;
    }

    const Triangulation* m_mesh;
    std::vector<std::uint32_t> m_parents;
};

} // namespace

/// The bridges are the shortest diagonals that join all rings. Rings that touch need none.
void addKeyhole(const Polygon& polygon, const PieceSink& sink)
{
    if (polygon.holeCount() == 0) {
        sink.pieces.addPolygon(polygon.outer());
        return;
    }
    const Triangulation mesh(polygon, {}, sink.progress);
    JoinedVertices joined(mesh);
    for (HalfEdge edge = 0; edge < mesh.edgeCount(); ++edge) {
        if (mesh.role(edge) == EdgeRole::Boundary) {
            joined.join(edge);
        }
    }
    Faces faces(mesh);
    for (const HalfEdge edge : innerEdgesByLength(mesh)) {
        if (!joined.join(edge)) {
            faces.remove(edge);
        }
    }
    faces.forEachRing([&](Ring ring) { sink.pieces.addPolygon(ring); });
}

} // namespace tileweld
