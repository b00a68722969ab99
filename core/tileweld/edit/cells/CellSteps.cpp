#include "tileweld/edit/cells/CellSteps.h"

#include "tileweld/base/Limits.h"

namespace tileweld {

namespace {

/// In half cells, relative to row or column 0.
int staggerOffset(const Grid& grid, Cell cell)
{
    return (isShifted(grid, cell) ? 1 : 0) - (grid.staggersEven ? 1 : 0);
}

} // namespace

bool isStaggered(const Grid& grid)
{
    return grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
}

bool isShifted(const Grid& grid, Cell cell)
{
    return isStaggered(grid) && (((grid.staggersColumns ? cell.x : cell.y) & 1) != 0) != grid.staggersEven;
}

Cell doubledPointOf(const Grid& grid, Cell cell)
{
    if (isStaggered(grid)) {
        int& along = grid.staggersColumns ? cell.y : cell.x;
        along = 2 * along + staggerOffset(grid, cell);
    }
    return cell;
}

Cell cellAtDoubledPoint(const Grid& grid, Cell point)
{
    if (isStaggered(grid)) {
        int& along = grid.staggersColumns ? point.y : point.x;
        along = floorDiv(along - staggerOffset(grid, point), 2);
    }
    return point;
}

std::vector<Cell> sideSteps(const Grid& grid)
{
    if (!isStaggered(grid)) {
        return {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    }
    std::vector<Cell> steps{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    if (grid.orientation == Orientation::Hexagonal) {
        const Cell along = grid.staggersColumns ? Cell{0, 2} : Cell{2, 0};
        steps.insert(steps.end(), {along, Cell{} - along});
    }
    return steps;
}

Vec2 centreOfCell(const Grid& grid, Cell cell)
{
    const Bounds bounds = grid.boundsOf(CellRect::of(cell));
    return {(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2};
}

std::vector<Cell> lineOfCells(const Grid& grid, Cell from, Cell to)
{
    const Cell span = doubledPointOf(grid, to) - doubledPointOf(grid, from);
    const int steps = std::max(std::abs(span.x), std::abs(span.y));
    // Slightly off centre, so that a line along the cells' borders keeps to one side of them.
    const Vec2 start = centreOfCell(grid, from) + Vec2{0.013, 0.007};
    const Vec2 along = centreOfCell(grid, to) - centreOfCell(grid, from);
    std::vector<Cell> cells{from};
    for (int step = 1; step <= steps; ++step) {
        const Cell cell =
            step == steps ? to : grid.cellAt(start + along * (static_cast<double>(step) / steps));
        if (cell != cells.back()) {
            cells.push_back(cell);
        }
    }
    return cells;
}

CellRect paintableArea(const Grid& grid)
{
    if (!grid.infinite) {
        return grid.cells();
    }
    const int longestStep =
        std::max({grid.tileWidth + std::abs(grid.skewX), grid.tileHeight + std::abs(grid.skewY), 1});
    const int reach = limits::coordinatePx / longestStep - 1;
    return {-reach, -reach, reach, reach};
}

} // namespace tileweld
