#include "tileweld/grid/Grid.h"

#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {
namespace {

/// Tiled's whole-pixel measures of a hexagon. A staggered map's diamond is one with sides of length 0.
struct Hexagon {
    explicit Hexagon(const Grid& grid)
    {
        // Tiled takes any length, but with less than this the rows would not advance.
        const int shortest = std::min(2 - (grid.staggersColumns ? grid.tileWidth : grid.tileHeight), 0);
        const double side =
            grid.orientation == Orientation::Hexagonal ? std::max(grid.hexSideLength, shortest) : 0;
        const Vec2 sides = grid.staggersColumns ? Vec2{side, 0} : Vec2{0, side};
        slope = {std::trunc((grid.tileWidth - sides.x) / 2), std::trunc((grid.tileHeight - sides.y) / 2)};
        step = slope + sides;
        size = step + slope;
    }

    Vec2 slope; ///< The extent of a slanted side.
    Vec2 step;  ///< Half a cell along a row, and a whole one across it.
    Vec2 size;
};

bool isStaggered(const Grid& grid)
{
    return grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
}

/// From a cell's column and row to its top corner in pixels. On a staggered map, without the shift.
Transform cellToPixels(const Grid& grid)
{
    const double width = grid.tileWidth;
    const double height = grid.tileHeight;
    if (isStaggered(grid)) {
        const Vec2 step = Hexagon(grid).step;
        return Transform::scaling(grid.staggersColumns ? Vec2{step.x, 2 * step.y} : Vec2{2 * step.x, step.y});
    }
    if (grid.orientation == Orientation::Isometric) {
        return {{width / 2, height / 2}, {-width / 2, height / 2}, {std::trunc(grid.height * width / 2), 0}};
    }
    if (grid.orientation == Orientation::Oblique) {
        return {{width, static_cast<double>(grid.skewY)}, {static_cast<double>(grid.skewX), height}, {}};
    }
    return Transform::scaling({width, height});
}

Vec2 toVec2(Cell cell)
{
    return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

/// Dividing last keeps a point on a cell's border in the right cell.
Vec2 pixelsToCell(const Transform& toPixels, Vec2 pixel)
{
    const Vec2 from = pixel - toPixels.origin;
    const double scale = toPixels.determinant();
    if (scale == 0) {
        return {};
    }
    return {(from.x * toPixels.yAxis.y - from.y * toPixels.yAxis.x) / scale,
            (from.y * toPixels.xAxis.x - from.x * toPixels.xAxis.y) / scale};
}

int floorToIndex(double value)
{
    constexpr double farthest = 1 << 29;
    return std::isnan(value) ? 0 : static_cast<int>(std::floor(std::clamp(value, -farthest, farthest)));
}

/// How far `point` lies inside a convex clockwise shape; negative outside.
double depthIn(const std::vector<Vec2>& shape, Vec2 point)
{
    double depth = std::numeric_limits<double>::infinity();
    Vec2 from = shape.back();
    for (const Vec2 to : shape) {
        const Vec2 side = to - from;
        depth = std::min(depth, (side.x * (point.y - from.y) - side.y * (point.x - from.x)) /
                                    std::hypot(side.x, side.y));
        from = to;
    }
    return depth;
}

} // namespace

Vec2 Grid::anchor(Cell cell) const
{
    const Transform toPixels = cellToPixels(*this);
    if (isStaggered(*this)) {
        const Hexagon hexagon(*this);
        const bool isShifted = (((staggersColumns ? cell.x : cell.y) & 1) != 0) != staggersEven;
        const Vec2 shift = staggersColumns ? Vec2{0, hexagon.step.y} : Vec2{hexagon.step.x, 0};
        return toPixels(toVec2(cell)) + Vec2{0, hexagon.size.y} + (isShifted ? shift : Vec2{});
    }
    const Vec2 corner = toPixels(toVec2(cell) + Vec2{0, 1});
    return orientation == Orientation::Isometric ? corner + Vec2{0, tileHeight / 2.0} : corner;
}

Vec2 Grid::anchorStep() const
{
    const Vec2 tile = toVec2({tileWidth, tileHeight});
    if (isStaggered(*this)) {
        return Hexagon(*this).step;
    }
    return orientation == Orientation::Isometric ? tile * 0.5 : tile;
}

std::vector<Vec2> Grid::cellShape() const
{
    if (!isStaggered(*this)) {
        const Transform toPixels = cellToPixels(*this);
        const Vec2 top = toPixels.origin - anchor({0, 0});
        return {top, top + toPixels.xAxis, top + toPixels.xAxis + toPixels.yAxis, top + toPixels.yAxis};
    }
    const auto [slope, step, size] = Hexagon(*this);
    std::vector<Vec2> shape{{slope.x, -size.y}, {step.x, -size.y}, {size.x, -step.y}, {size.x, -slope.y},
                            {step.x, 0},        {slope.x, 0},      {0, -slope.y},     {0, -step.y}};
    shape.erase(std::unique(shape.begin(), shape.end()), shape.end());
    return shape;
}

Cell Grid::cellAt(Vec2 pixel) const
{
    const Vec2 place = pixelsToCell(cellToPixels(*this), pixel);
    const Cell guess{floorToIndex(place.x), floorToIndex(place.y)};
    if (!isStaggered(*this)) {
        return guess;
    }
    const std::vector<Vec2> shape = cellShape();
    const std::initializer_list<Cell> candidates{guess, guess - Cell{1, 0}, guess - Cell{0, 1},
                                                 guess - Cell{1, 1}};
    return std::ranges::max(candidates, {}, [&](Cell cell) { return depthIn(shape, pixel - anchor(cell)); });
}

Bounds Grid::boundsOf(const CellRect& area) const
{
    Bounds bounds;
    if (area.isEmpty()) {
        return bounds;
    }
    const std::vector<Vec2> shape = cellShape();
    // On a staggered map the second column or row may stick out the farthest.
    for (const int y : {area.top, std::min(area.top + 1, area.bottom - 1), area.bottom - 1}) {
        for (const int x : {area.left, std::min(area.left + 1, area.right - 1), area.right - 1}) {
            const Vec2 cellAnchor = anchor({x, y});
            for (const Vec2 corner : shape) {
                bounds.include(cellAnchor + corner);
            }
        }
    }
    return bounds;
}

bool Grid::isWithinLimit(Cell first, int columns, int rows) const
{
    // Neighbouring cells lie at least half a pixel apart, so this much is needed, and keeps the sums in
    // range.
    constexpr std::int64_t farthestCell = std::int64_t{4} * limits::coordinatePx;
    const auto isNear = [](std::int64_t start, int length) {
        return start >= -farthestCell && start + length <= farthestCell;
    };
    return isNear(first.x, columns) && isNear(first.y, rows) &&
           isWithinCoordinateLimit(boundsOf({first.x, first.y, first.x + columns, first.y + rows}));
}

CellRect Grid::cellsTouching(const Bounds& area) const
{
    if (area.isEmpty()) {
        return {};
    }
    const Transform toPixels = cellToPixels(*this);
    Bounds places;
    for (const double y : {area.top, area.bottom}) {
        for (const double x : {area.left, area.right}) {
            places.include(pixelsToCell(toPixels, {x, y}));
        }
    }
    const int overlap = isStaggered(*this) ? 1 : 0;
    return {floorToIndex(places.left) - overlap, floorToIndex(places.top) - overlap,
            floorToIndex(places.right) + 1, floorToIndex(places.bottom) + 1};
}

Transform Grid::projection() const
{
    if (orientation != Orientation::Isometric && orientation != Orientation::Oblique) {
        return {};
    }
    // An isometric map stores both axes in units of the tile's height.
    const double unitsAcross = orientation == Orientation::Isometric ? tileHeight : tileWidth;
    const Transform toPixels = cellToPixels(*this);
    return {{toPixels.xAxis.x / unitsAcross, toPixels.xAxis.y / unitsAcross},
            {toPixels.yAxis.x / tileHeight, toPixels.yAxis.y / tileHeight},
            toPixels.origin};
}

} // namespace tileweld
