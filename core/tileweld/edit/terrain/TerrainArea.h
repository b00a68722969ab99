#pragma once

#include "tileweld/edit/terrain/TerrainFill.h"
#include "tileweld/grid/CellRegion.h"

namespace tileweld {

/// A terrain, for the tools that paint whole cells.
struct TerrainInk {
    const TerrainRules* rules = nullptr;
    int color = 0; ///< 0 erases.
    std::uint32_t seed = 0;
};

/// Covers the region with the terrain, and gives the cells around it their transitions. Tiles there that are
/// not of the set stay, as do all cells outside `mask`, if there is one. Returns TerrainResult::lacksTile.
bool coverWithTerrain(TileGrid& cells, const Grid& grid, const CellRegion& region, const TerrainInk& ink,
                      const TileGrid* mask = nullptr);

} // namespace tileweld
