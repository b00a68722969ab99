#pragma once

#include "tileweld/grid/Grid.h"
#include "tileweld/grid/TileGrid.h"
#include "tileweld/weld/Shape.h"

#include <optional>

namespace tileweld {

/// Shapes that repeat on a grid: each cell places those of its gid.
struct PlacedTiles {
    Grid grid; ///< On another grid than the merge's, each tile is filed on its own, which is slower.
    TileGrid cells;
    /// Relative to a cell's anchor. It is called from any thread, and what it throws ends the merge.
    std::function<std::vector<Shape>(Gid)> shapesOf;
    Vec2 offset;                           ///< Pixels that all those shapes have been moved by already.
    std::optional<std::size_t> alikeLayer; ///< An earlier layer whose gids give the same shapes.
    /// Throws the Error for a cell whose shapes pass the coordinate limit.
    std::function<void(Gid, Cell)> refuse;
};

} // namespace tileweld
