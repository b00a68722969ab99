#include "tileweld/navigation/GrownWalls.h"

#include "tileweld/base/Error.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/weld/merge/ShapeMerge.h"
#include "tileweld/weld/trace/PolygonTracer.h"

#include <algorithm>

namespace tileweld {

void addWallsOfRing(Ring ring, std::vector<WallEdge>& walls)
{
    const std::size_t size = ring.size();
    for (std::size_t index = 0; index < size; ++index) {
        walls.push_back({ring[(index + size - 1) % size], ring[index], ring[(index + 1) % size],
                         ring[(index + 2) % size]});
    }
}

void addWallsOfLine(const Line& line, std::vector<WallEdge>& walls)
{
    Line thereAndBack = line;
    thereAndBack.insert(thereAndBack.end(), line.rbegin() + 1, line.rend() - 1);
    addWallsOfRing(thereAndBack, walls);
}

void addWallsOf(const GroupOutline& group, std::vector<WallEdge>& walls)
{
    for (const Polygon polygon : group.polygons) {
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            addWallsOfRing(polygon.ring(ring), walls);
        }
    }
    for (const Line& line : group.lines) {
        addWallsOfLine(line, walls);
    }
}

GrownWalls::GrownWalls(double tile, double reach, Growth growth)
    : m_bucketPixels(static_cast<int>(std::clamp(4 * tile, 4.0, 65536.0))), m_reach(reach),
      m_growth(std::move(growth))
{
}

GrownWalls::~GrownWalls() = default;

void GrownWalls::add(ShapeMerge& merge, const std::vector<WallEdge>& walls, int count,
                     Progress* progress) const
{
    const auto shapesOf = [&](std::size_t index) {
        const WallEdge& wall = walls[index];
        if (!isWithinCoordinateLimit(
                grown(boundsBetween(toPixels(wall.from), toPixels(wall.to)), m_reach + 1))) {
            throw Error(
                {.cause = "with the room around it, a wall lies too far out; " + coordinateLimitText()});
        }
        return std::vector<Shape>{{.group = "walls", .points = m_growth(wall)}};
    };
    merge.addShapes(walls.size(), shapesOf, count, progress);
}

PolygonSet GrownWalls::around(std::vector<WallEdge> walls, Progress* progress)
{
    std::ranges::sort(walls);
    walls.erase(std::unique(walls.begin(), walls.end()), walls.end());
    std::unique_ptr<ShapeMerge> merge = std::move(m_merge);
    if (merge) {
        std::vector<WallEdge> gone;
        std::vector<WallEdge> come;
        std::ranges::set_difference(m_walls, walls, std::back_inserter(gone));
        std::ranges::set_difference(walls, m_walls, std::back_inserter(come));
        add(*merge, gone, -1, progress);
        add(*merge, come, 1, progress);
    }
    while (!merge || merge->wantedScale() != merge->scale()) {
        const Grid grid{.tileWidth = m_bucketPixels, .tileHeight = m_bucketPixels, .infinite = true};
        merge = std::make_unique<ShapeMerge>(grid, Method::Exact, merge ? merge->wantedScale() : 1);
        add(*merge, walls, 1, progress);
    }
    merge->apply(progress);
    m_walls = std::move(walls);
    m_merge = std::move(merge);
    const std::vector<MergedGroup> groups = m_merge->groups();
    return groups.empty() ? PolygonSet() : tracePolygons(*groups.front().field, 0, progress);
}

} // namespace tileweld
