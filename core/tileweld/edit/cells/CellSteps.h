#pragma once

#include "tileweld/grid/Grid.h"

// On staggered and hexagonal maps every other row or column is shifted by half a cell, so equal steps in
// cell numbers are not equal steps on screen. Doubled coordinates count half cells along those lines, and
// there they are. On other maps they are the cell numbers themselves.
namespace tileweld {

bool isStaggered(const Grid& grid);
/// Whether the cell's row or column is one of the shifted ones.
bool isShifted(const Grid& grid, Cell cell);

Cell doubledPointOf(const Grid& grid, Cell cell);
Cell cellAtDoubledPoint(const Grid& grid, Cell point);
/// The doubled steps to the cells that share a side with a cell.
std::vector<Cell> sideSteps(const Grid& grid);

Vec2 centreOfCell(const Grid& grid, Cell cell);
/// Both ends and the cells between, without a gap.
std::vector<Cell> lineOfCells(const Grid& grid, Cell from, Cell to);

/// The cells that may hold a tile: the map's, or on an infinite map those within the coordinate limit.
CellRect paintableArea(const Grid& grid);

} // namespace tileweld
