#include "tileweld/navigation/NavMesh.h"

#include "tileweld/base/DisjointSets.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Limits.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Faces.h"

#include <algorithm>
#include <utility>

namespace tileweld {

NavMesh::NavMesh(const std::vector<Line>& rings, Progress* progress)
{
    if (rings.empty()) {
        return;
    }
    // The triangulation goes by the side of each edge alone, so all the rings can pass as one polygon.
    PolygonSet whole;
    whole.addPolygon(rings.front());
    for (const Line& ring : std::span(rings).subspan(1)) {
        whole.addHole(ring);
    }
    if (static_cast<std::int64_t>(whole.pointCount()) > limits::meshVertices) {
        throw Error({.cause = "the navigation mesh is too large; the limit is " +
                              std::to_string(limits::meshVertices) + " vertices"});
    }
    const Triangulation triangles(whole[0], {}, progress);
    Faces faces(triangles);
    const std::vector<HalfEdge> inner = innerEdgesByLength(triangles);
    std::for_each(inner.rbegin(), inner.rend(), [&](HalfEdge edge) {
        if (faces.staysConvexWithout(edge)) {
            faces.remove(edge);
        }
    });
    Progress::report(progress, 1);
    std::vector<Bounds> boxes;
    faces.forEachRing([&](Ring ring) {
        std::ranges::rotate_copy(ring, std::ranges::min_element(ring), std::back_inserter(m_points));
        m_polygonOfCorner.resize(m_points.size(), size());
        m_firstCorners.push_back(static_cast<Corner>(m_points.size()));
        boxes.push_back(boundsOf(ring));
    });
    m_tree = BoxTree(boxes);
    findNeighbours();
}

void NavMesh::findNeighbours()
{
    struct Side {
        std::int64_t first;
        std::int64_t second;
        Corner corner;
    };
    std::vector<Side> sides(cornerCount());
    for (Corner corner = 0; corner < cornerCount(); ++corner) {
        const std::int64_t from = point(corner).key();
        const std::int64_t to = point(next(corner)).key();
        sides[corner] = {std::min(from, to), std::max(from, to), corner};
    }
    std::sort(sides.begin(), sides.end(), [](const Side& one, const Side& other) {
        return one.first != other.first ? one.first < other.first : one.second < other.second;
    });
    m_twins.assign(cornerCount(), none);
    DisjointSets islands(size());
    for (std::size_t index = 1; index < sides.size(); ++index) {
        const Side& one = sides[index - 1];
        const Side& other = sides[index];
        if (one.first == other.first && one.second == other.second) {
            m_twins[one.corner] = other.corner;
            m_twins[other.corner] = one.corner;
            islands.unite(polygonOf(one.corner), polygonOf(other.corner));
        }
    }
    m_islandCount = islands.numberSets();
    for (std::uint32_t index = 0; index < size(); ++index) {
        m_islands.push_back(islands.numberOf(index));
    }
}

std::vector<std::uint32_t> NavMesh::polygonsAt(Point at) const
{
    std::vector<std::uint32_t> found;
    const Bounds place = Bounds::at(toPixels(at));
    m_tree.forEach([&](const Bounds& box) { return box.touches(place); },
                   [&](std::size_t index) {
                       const Ring ring = polygon(static_cast<std::uint32_t>(index));
                       Point last = ring.back();
                       if (std::ranges::all_of(ring, [&](Point corner) {
                               return orientation(std::exchange(last, corner), corner, at) >= 0;
                           })) {
                           found.push_back(static_cast<std::uint32_t>(index));
                       }
                   });
    return found;
}

std::uint32_t NavMesh::largestIsland() const
{
    std::vector<Wide> areas(m_islandCount);
    for (std::uint32_t index = 0; index < size(); ++index) {
        areas[islandOf(index)] += doubledArea(polygon(index));
    }
    return areas.empty() ? none : static_cast<std::uint32_t>(std::ranges::max_element(areas) - areas.begin());
}

} // namespace tileweld
