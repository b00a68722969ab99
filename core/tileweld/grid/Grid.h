#pragma once

#include "tileweld/geometry/Transform.h"
#include "tileweld/grid/Cell.h"

#include <vector>

namespace tileweld {

enum class Orientation { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// The shape of a map's cells, and where each lies. Pixels are as Tiled draws them, before layer offsets.
struct Grid {
    Orientation orientation = Orientation::Orthogonal;
    int width = 0; ///< Cells. An infinite map is not bound by it, but an isometric origin follows `height`.
    int height = 0;
    int tileWidth = 0; ///< Pixels.
    int tileHeight = 0;
    bool infinite = false;
    bool staggersColumns = false; ///< Tiled's stagger axis x. Otherwise rows are staggered.
    bool staggersEven = false;
    int hexSideLength = 0;
    int skewX = 0;
    int skewY = 0;

    /// The cells of a finite map.
    CellRect cells() const { return {0, 0, width, height}; }
    bool contains(Cell cell) const { return infinite || cells().contains(cell); }

    /// The bottom-left corner of a tile's image in that cell. Always whole or half pixels.
    Vec2 anchor(Cell cell) const;
    /// The rectangle, diamond, hexagon or parallelogram of a cell, clockwise, relative to its anchor.
    std::vector<Vec2> cellShape() const;
    Cell cellAt(Vec2 pixel) const;

    /// Around the shapes of those cells.
    Bounds boundsOf(const CellRect& area) const;
    /// Whether that many cells, from `first` on, lie within limits::coordinatePx. Any numbers will do.
    bool isWithinLimit(Cell first, int columns = 1, int rows = 1) const;
    /// At least the cells whose shapes touch `area`. Not clipped to the map.
    CellRect cellsTouching(const Bounds& area) const;

    /// The largest rectangle whose multiples lead from any cell's anchor to any other's, if the map is not
    /// oblique.
    Vec2 anchorStep() const;

    /// From the coordinates that objects are stored in to pixels.
    Transform projection() const;

    bool operator==(const Grid&) const = default;
};

} // namespace tileweld
