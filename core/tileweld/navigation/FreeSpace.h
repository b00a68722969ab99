#pragma once

#include "tileweld/collision/Merger.h"
#include "tileweld/model/Map.h"
#include "tileweld/navigation/GrownWalls.h"
#include "tileweld/navigation/NavMesh.h"

namespace tileweld {

constexpr double mostRadius = 10'000;

/// In pixels: an agent that passes through a gap of one tile.
double defaultRadiusOf(const Map& map);
/// Throws Error unless it is a number of pixels from 0 up to the limit.
void checkRadius(double radius);

/// Where a disc may be in a map or world as that is edited: inside its bounds, and off all that blocks. Use
/// it from one thread at a time.
class FreeSpace {
public:
    /// The mesh comes no nearer to a wall than `radius` - 1/128 px, and covers all that is farther than
    /// `radius` + 0.25 px. Throws Error for a radius that makes no sense or past a limit, or Cancelled.
    NavMesh meshOf(const Shared<Map>& map, double radius, Progress* progress = nullptr);
    /// For a caller that has the map's collision at hand.
    NavMesh meshOf(const Map& map, const Collision& collision, double radius, Progress* progress = nullptr);
    /// Of the last mesh: the lines across the gaps that the disc fails to pass by a quarter of its width or
    /// less. Throws Cancelled.
    std::vector<std::array<Vec2, 2>> narrowGaps(Progress* progress = nullptr) const;

private:
    bool isClear(Vec2 centre, double radius) const;

    Merger m_merger;
    Collision m_collision;
    double m_radius = 0;
    Bounds m_bounds;
    std::vector<WallEdge> m_walls;
    std::optional<GrownWalls> m_grown;
};

/// Builds it once.
NavMesh navMeshOf(const Map& map, double radius, Progress* progress = nullptr);

} // namespace tileweld
