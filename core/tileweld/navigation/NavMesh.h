#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/collision/query/BoxTree.h"
#include "tileweld/geometry/PolygonSet.h"

namespace tileweld {

/// Convex polygons, clockwise on screen, that meet edge to edge. It never changes.
class NavMesh {
public:
    /// A point of one polygon, and the edge that starts there.
    using Corner = std::uint32_t;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    NavMesh() = default;
    /// Of the area on the right hand of the rings, however they nest. Throws Error past a limit, or
    /// Cancelled.
    NavMesh(const std::vector<Line>& rings, Progress* progress);

    std::uint32_t size() const { return static_cast<std::uint32_t>(m_firstCorners.size() - 1); }
    Ring polygon(std::uint32_t index) const
    {
        return Ring(m_points).subspan(firstCorner(index), firstCorner(index + 1) - firstCorner(index));
    }
    /// Those that hold the point, with their borders.
    std::vector<std::uint32_t> polygonsAt(Point at) const;

    /// A polygon's corners run up to the first of the next.
    Corner firstCorner(std::uint32_t polygon) const { return m_firstCorners[polygon]; }
    Corner cornerCount() const { return m_firstCorners.back(); }
    Point point(Corner corner) const { return m_points[corner]; }
    std::uint32_t polygonOf(Corner corner) const { return m_polygonOfCorner[corner]; }
    Corner next(Corner corner) const
    {
        return corner + 1 == firstCorner(polygonOf(corner) + 1) ? firstCorner(polygonOf(corner)) : corner + 1;
    }
    Corner previous(Corner corner) const
    {
        return (corner == firstCorner(polygonOf(corner)) ? firstCorner(polygonOf(corner) + 1) : corner) - 1;
    }
    /// The same edge in the neighbouring polygon, or `none` along a wall.
    Corner twin(Corner corner) const { return m_twins[corner]; }

    /// The parts between which there is no way.
    std::uint32_t islandCount() const { return m_islandCount; }
    std::uint32_t islandOf(std::uint32_t polygon) const { return m_islands[polygon]; }
    /// The one with the most area, or `none`.
    std::uint32_t largestIsland() const;

private:
    void findNeighbours();

    std::vector<Point> m_points;
    std::vector<Corner> m_firstCorners{0};
    std::vector<std::uint32_t> m_polygonOfCorner;
    std::vector<Corner> m_twins;
    std::vector<std::uint32_t> m_islands;
    std::uint32_t m_islandCount = 0;
    BoxTree m_tree;
};

} // namespace tileweld
