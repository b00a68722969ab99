#pragma once

#include "tileweld/edit/terrain/TerrainRules.h"
#include "tileweld/edit/terrain/TerrainSpots.h"

#include <set>

namespace tileweld {

/// One dab of the terrain brush.
struct TerrainDab {
    std::set<Spot> spots;
    int color = 0;          ///< 0 erases.
    std::uint32_t seed = 0; ///< Picks among equal tiles, so that a preview shows what a click will lay.
};

struct TerrainResult {
    std::map<Cell, Gid> changes;
    bool lacksTile = false; ///< Some cell needed a pattern that the set does not have, and got the nearest.
};

/// The tiles that give the dab's spots its colour. Neighbours are repaired, through a third terrain where
/// two have no transition. A terrain that has no transition to nothing lays whole tiles on empty cells.
TerrainResult fillTerrain(const TerrainRules& rules, const Grid& grid, const TileGrid& cells,
                          const TerrainDab& dab);

} // namespace tileweld
