#pragma once

#include "tileweld/analysis/problems/DrawnShapes.h"
#include "tileweld/analysis/problems/Measures.h"

namespace tileweld::problems {

/// A line in a tile's image on which it meets its neighbours.
struct TileSide {
    Ruler ruler; ///< Opposite sides run the same way from matching ends, so distances along them compare.
    Vec2 stride; ///< A short way along it between two lattice points.

    bool isLevelOrUpright() const { return stride.x == 0 || stride.y == 0; }
    /// Rounded to a stride, since a point that the lattice moved off a slanted side would leave a crack.
    Vec2 pointAt(double along) const;
};

/// The sides that a tile's shapes were probably drawn to, in the pixels of its image.
struct TileFrame {
    /// On an orthogonal map, the edges of the image and of the cell. On others, the cell's diamond or
    /// hexagon, raised or lowered to where a shape of the same size has been drawn.
    TileFrame(const Grid& grid, const TileRef& tile, std::span<const DrawnShape> shapes, bool isInCells);

    /// The nearest within `reach`, and not parallel to `other`. Null if there is none.
    const TileSide* sideNear(Vec2 point, double reach, const TileSide* other = nullptr) const;

    std::vector<TileSide> sides;
    std::vector<Vec2> slantedCell; ///< The corners of that diamond or hexagon; otherwise empty.
    Vec2 middle;
};

} // namespace tileweld::problems
