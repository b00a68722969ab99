#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// One side of an edge of a Triangulation, with its triangle on the right hand. Triangle t has 3t to 3t + 2.
using HalfEdge = std::uint32_t;

enum class EdgeRole : std::uint8_t {
    Diagonal,
    Wall,     ///< A cut that the caller asked for.
    Boundary, ///< Of the polygon, seen from inside.
    Backside, ///< The same from outside.
};

/// The constrained Delaunay triangulation of a valid polygon, in exact arithmetic.
///
/// The points go into a frame one by one, and then the edges are forced in. That needs to know nothing of
/// how rings nest or touch, so pinches and touching holes are no special cases.
class Triangulation {
public:
    /// `walls` lie within the polygon and may end on any edge, but do not cross. Throws Cancelled.
    Triangulation(const Polygon& polygon, std::span<const Segment> walls, const Progress* progress);

    static HalfEdge next(HalfEdge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static HalfEdge previous(HalfEdge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    /// Counts those outside the polygon too.
    HalfEdge edgeCount() const { return static_cast<HalfEdge>(m_origins.size()); }
    bool isInside(HalfEdge edge) const { return m_inside[edge / 3]; }
    HalfEdge twin(HalfEdge edge) const { return m_twins[edge]; }
    EdgeRole role(HalfEdge edge) const { return m_roles[edge]; }
    Point from(HalfEdge edge) const { return m_points[m_origins[edge]]; }
    Point to(HalfEdge edge) const { return from(next(edge)); }

    /// Rings that touch share a vertex.
    std::size_t vertexCount() const { return m_points.size(); }
    std::uint32_t origin(HalfEdge edge) const { return m_origins[edge]; }

private:
    using Vertex = std::uint32_t;
    static constexpr HalfEdge noEdge = ~HalfEdge{0};

    void insertPoints(const Progress* progress);
    HalfEdge locate(Point point, HalfEdge start) const;
    void splitTriangle(HalfEdge first, Vertex vertex);

    void forceSegment(Segment segment, EdgeRole role);
    HalfEdge edgeTowards(Vertex start, Point target) const;
    HalfEdge cutThrough(HalfEdge first, Point target);
    HalfEdge fillCavity(const std::vector<HalfEdge>& rim);
    void markInside();

    HalfEdge addTriangle(Vertex a, Vertex b, Vertex c);
    void link(HalfEdge one, HalfEdge other);
    bool shouldFlip(HalfEdge edge) const;
    void flip(HalfEdge edge);

    std::vector<Point> m_points;      ///< Sorted, followed by the frame's four corners.
    std::vector<HalfEdge> m_outgoing; ///< One for each vertex.
    std::vector<Vertex> m_origins;
    std::vector<HalfEdge> m_twins;
    std::vector<EdgeRole> m_roles;
    std::vector<bool> m_inside;
    std::vector<HalfEdge> m_freeTriangles;
    std::vector<HalfEdge> m_suspects; ///< Edges that may need a flip.
};

} // namespace tileweld
