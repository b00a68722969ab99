#pragma once

#include "tileweld/analysis/reach/Terrain.h"

namespace tileweld::reach {

/// Makes the terrains of a map as that is edited, for a character of one size and steepest slope.
class TerrainBuilder {
public:
    TerrainBuilder(const Map& map, const Figures& figures);

    bool suits(const Figures& figures) const;
    /// The map says which of the groups are deadly. `isInWall` tells the inside of those that block or kill.
    /// Throws Error past a limit, or Cancelled.
    Terrain build(const Map& map, const std::vector<const GroupOutline*>& groups,
                  const std::function<bool(Vec2)>& isInWall, Progress* progress);

private:
    Figures m_figures;
    Bounds m_box;
    GrownWalls m_grown;
};

} // namespace tileweld::reach
