#include "tests/bench/merge/NavigationTimings.h"
#include "tileweld/base/Error.h"
#include "tileweld/geometry/pieces/Pieces.h"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <memory>

namespace tileweld::bench {

PeerMesh recastMesh(const Outlines& outlines, const Bounds& bounds, int radius)
{
    // The ground lies at height 0, and the walls a step too high above it.
    std::vector<float> corners;
    std::vector<unsigned char> areas;
    const auto addTriangle = [&](const std::array<Vec2, 3>& points, bool isWall) {
        for (const Vec2 point : points) {
            corners.insert(corners.end(), {static_cast<float>(point.x - bounds.left), isWall ? 2.5F : 0.5F,
                                           static_cast<float>(point.y - bounds.top)});
        }
        areas.push_back(isWall ? RC_NULL_AREA : RC_WALKABLE_AREA);
    };
    addTriangle({Vec2{bounds.left, bounds.top}, {bounds.right, bounds.top}, {bounds.right, bounds.bottom}},
                false);
    addTriangle({Vec2{bounds.left, bounds.top}, {bounds.right, bounds.bottom}, {bounds.left, bounds.bottom}},
                false);
    for (const GroupOutline& group : outlines) {
        for (const Polygon triangle :
             group.sensor ? PolygonSet() : cutIntoPieces(group.polygons, PieceShape::Triangles, 3)) {
            addTriangle(
                {toPixels(triangle.outer()[0]), toPixels(triangle.outer()[1]), toPixels(triangle.outer()[2])},
                true);
        }
    }
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field(rcAllocHeightfield(),
                                                                             rcFreeHeightField);
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> compact(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(),
                                                                              rcFreeContourSet);
    const std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const std::array<float, 3> low{0, 0, 0};
    const std::array<float, 3> high{static_cast<float>(bounds.width()), 10,
                                    static_cast<float>(bounds.height())};
    constexpr int agentHeight = 3;
    constexpr float usualContourError = 1.3F;
    constexpr int mostCorners = 6;
    rcContext context(false);
    bool isBuilt = false;
    PeerMesh result{processorMillisecondsOf([&] {
        isBuilt = rcCreateHeightfield(&context, *field, static_cast<int>(high[0]), static_cast<int>(high[2]),
                                      low.data(), high.data(), 1, 1) &&
                  rcRasterizeTriangles(&context, corners.data(), areas.data(), static_cast<int>(areas.size()),
                                       *field, 0);
        rcFilterWalkableLowHeightSpans(&context, agentHeight, *field);
        isBuilt = isBuilt && rcBuildCompactHeightfield(&context, agentHeight, 0, *field, *compact) &&
                  rcErodeWalkableArea(&context, radius, *compact) &&
                  rcBuildRegionsMonotone(&context, *compact, 0, 0, 0) &&
                  rcBuildContours(&context, *compact, usualContourError, 0, *contours) &&
                  rcBuildPolyMesh(&context, *contours, mostCorners, *mesh);
    })};
    if (!isBuilt) {
        throw Error({.cause = "Recast cannot make a mesh of this map"});
    }
    result.polygons = static_cast<std::size_t>(mesh->npolys);
    const auto pointOf = [&](std::size_t vertex) {
        return Vec2{bounds.left + mesh->verts[3 * vertex], bounds.top + mesh->verts[3 * vertex + 2]};
    };
    for (std::size_t index = 0; index < result.polygons; ++index) {
        const unsigned short* polygon = mesh->polys + index * 2 * mostCorners;
        const auto count = std::find(polygon, polygon + mostCorners, RC_MESH_NULL_IDX) - polygon;
        for (int corner = 0; corner < count; ++corner) {
            if (polygon[mostCorners + corner] == RC_MESH_NULL_IDX) {
                result.border.push_back({pointOf(polygon[corner]), pointOf(polygon[(corner + 1) % count])});
            }
        }
    }
    return result;
}

} // namespace tileweld::bench
