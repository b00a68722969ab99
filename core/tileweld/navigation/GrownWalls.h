#pragma once

#include "tileweld/collision/Outlines.h"

#include <functional>
#include <memory>

namespace tileweld {

class ShapeMerge;

/// An edge with the points next to it. The open side is on its left hand.
struct WallEdge {
    Point before;
    Point from;
    Point to;
    Point after;
    bool isDeadly = false;

    auto operator<=>(const WallEdge&) const = default;
};

void addWallsOfRing(Ring ring, std::vector<WallEdge>& walls);
/// Of both its sides.
void addWallsOfLine(const Line& line, std::vector<WallEdge>& walls);
/// Of its polygons and open lines, but not its one-way lines.
void addWallsOf(const GroupOutline& group, std::vector<WallEdge>& walls);

/// The places where a body would touch a wall: the union of one shape for each edge. The merge makes it, so
/// it is exact on the lattice, and after an edit only the edges that have changed are welded again.
class GrownWalls {
public:
    using Growth = std::function<std::vector<Point>(const WallEdge&)>;

    /// No shape reaches farther than `reach` px from its edge. `tile` is the size of the map's details.
    GrownWalls(double tile, double reach, Growth growth);
    ~GrownWalls();
    GrownWalls(const GrownWalls&) = delete;
    GrownWalls& operator=(const GrownWalls&) = delete;

    /// Throws Error past a limit, or Cancelled. The next call then starts from scratch.
    PolygonSet around(std::vector<WallEdge> walls, Progress* progress);

private:
    void add(ShapeMerge& merge, const std::vector<WallEdge>& walls, int count, Progress* progress) const;

    int m_bucketPixels;
    double m_reach;
    Growth m_growth;
    std::vector<WallEdge> m_walls; ///< Sorted: those in the merge.
    std::unique_ptr<ShapeMerge> m_merge;
};

} // namespace tileweld
