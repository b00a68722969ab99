#pragma once

#include "tileweld/geometry/pieces/Triangulation.h"

#include <functional>

namespace tileweld {

/// The triangles inside a polygon, growing into larger faces as edges between them are removed.
class Faces {
public:
    /// It points to `mesh`.
    explicit Faces(const Triangulation& mesh);

    /// Joins the two different faces on either side.
    void remove(HalfEdge edge);
    /// Whether two convex faces would still be convex then.
    bool staysConvexWithout(HalfEdge edge) const;

    void forEachRing(const std::function<void(Ring)>& visit) const;

private:
    const Triangulation* m_mesh;
    std::vector<HalfEdge> m_next;
    std::vector<HalfEdge> m_previous;
    std::vector<bool> m_absent;
};

/// One side of each edge that has the polygon on both, from the shortest to the longest.
std::vector<HalfEdge> innerEdgesByLength(const Triangulation& mesh);

} // namespace tileweld
