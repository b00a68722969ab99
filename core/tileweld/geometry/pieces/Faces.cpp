#include "tileweld/geometry/pieces/Faces.h"

#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {

Faces::Faces(const Triangulation& mesh)
    : m_mesh(&mesh), m_next(mesh.edgeCount()), m_previous(mesh.edgeCount()), m_absent(mesh.edgeCount())
{
    for (HalfEdge edge = 0; edge < mesh.edgeCount(); ++edge) {
        m_next[edge] = Triangulation::next(edge);
        m_previous[edge] = Triangulation::previous(edge);
        m_absent[edge] = !mesh.isInside(edge);
    }
}

void Faces::remove(HalfEdge edge)
{
    for (const HalfEdge side : {edge, m_mesh->twin(edge)}) {
        const HalfEdge arriving = m_previous[side];
        const HalfEdge leaving = m_next[m_mesh->twin(side)];
        m_next[arriving] = leaving;
        m_previous[leaving] = arriving;
        m_absent[side] = true;
    }
}

bool Faces::staysConvexWithout(HalfEdge edge) const
{
    const auto staysConvexAtStart = [this](HalfEdge side) {
        const RingCorner corner{m_mesh->from(m_previous[side]), m_mesh->from(side),
                                m_mesh->to(m_next[m_mesh->twin(side)])};
        const int turn = orientation(corner.before, corner.at, corner.after);
        return turn > 0 || (turn == 0 && dotAt(corner) < 0);
    };
    return staysConvexAtStart(edge) && staysConvexAtStart(m_mesh->twin(edge));
}

void Faces::forEachRing(const std::function<void(Ring)>& visit) const
{
    std::vector<bool> done = m_absent;
    std::vector<Point> ring;
    for (HalfEdge first = 0; first < m_next.size(); ++first) {
        ring.clear();
        for (HalfEdge edge = first; !done[edge]; edge = m_next[edge]) {
            done[edge] = true;
            ring.push_back(m_mesh->from(edge));
        }
        if (!ring.empty()) {
            visit(ring);
        }
    }
}

std::vector<HalfEdge> innerEdgesByLength(const Triangulation& mesh)
{
    struct Entry {
        float length;
        std::uint32_t from; ///< With `to`, it settles ties by position and not by the mesh's history.
        std::uint32_t to;
        HalfEdge edge;

        auto operator<=>(const Entry&) const = default;
    };
    std::vector<Entry> entries;
    for (HalfEdge edge = 0; edge < mesh.edgeCount(); ++edge) {
        const std::uint32_t end = mesh.origin(Triangulation::next(edge));
        if (mesh.isInside(edge) && mesh.role(edge) != EdgeRole::Boundary && mesh.origin(edge) < end) {
            const auto length = static_cast<float>(distanceBetween(mesh.from(edge), mesh.to(edge)));
            entries.push_back({length, mesh.origin(edge), end, edge});
        }
    }
    std::ranges::sort(entries);
    std::vector<HalfEdge> edges(entries.size());
    std::ranges::transform(entries, edges.begin(), &Entry::edge);
    return edges;
}

} // namespace tileweld
