#include "tileweld/analysis/problems/TileFrame.h"

#include "tileweld/model/Placement.h"

#include <numeric>

namespace tileweld::problems {
namespace {

TileSide sideBetween(Vec2 from, Vec2 to)
{
    if (std::pair(to.x, to.y) < std::pair(from.x, from.y)) {
        std::swap(from, to);
    }
    const std::int64_t across = std::llround((to.x - from.x) * unitsPerPixel);
    const std::int64_t down = std::llround((to.y - from.y) * unitsPerPixel);
    std::int64_t strides = std::max<std::int64_t>(std::gcd(across, down), 1);
    // Fewer strides make rounder numbers.
    constexpr double longestStride = 0.15;
    while (strides % 2 == 0 &&
           2 * distanceBetween(from, to) / static_cast<double>(strides) <= longestStride) {
        strides /= 2;
    }
    return {Ruler(from, to), {toPixels(across / strides), toPixels(down / strides)}};
}

Bounds boundsOfPoints(std::span<const Vec2> points)
{
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(point);
    }
    return bounds;
}

/// How far below the cell a shape of its size lies. The top face of a block is often drawn so.
double dropOf(const Bounds& cell, std::span<const DrawnShape> shapes, double hairline)
{
    for (const DrawnShape& shape : shapes) {
        const Bounds drawn = boundsOfPoints(shape.points);
        if (std::max({std::abs(drawn.left - cell.left), std::abs(drawn.right - cell.right),
                      std::abs(drawn.height() - cell.height()) / 2}) <= 2 * hairline) {
            const double drop = (drawn.top + drawn.bottom - cell.top - cell.bottom) / 2;
            const double quarter = cell.height() / 4;
            for (const double usual : {0.0, -cell.top, std::round(drop / quarter) * quarter}) {
                if (std::abs(drop - usual) <= hairline) {
                    return usual;
                }
            }
            return std::round(drop);
        }
    }
    return 0;
}

} // namespace

Vec2 TileSide::pointAt(double along) const
{
    return ruler.origin + stride * std::round(along / distanceBetween({}, stride));
}

TileFrame::TileFrame(const Grid& grid, const TileRef& tile, std::span<const DrawnShape> shapes,
                     bool isInCells)
{
    const auto addSides = [this](std::span<const Vec2> corners) {
        for (std::size_t index = 0; index < corners.size(); ++index) {
            if (const Vec2 next = corners[(index + 1) % corners.size()];
                distanceBetween(corners[index], next) >= 1) {
                sides.push_back(sideBetween(corners[index], next));
            }
        }
    };
    const Vec2 size = tileSize(tile);
    middle = size * 0.5;
    if (isInCells) {
        std::vector<Vec2> cell = grid.cellShape();
        std::ranges::transform(cell, cell.begin(), tileInCell(grid, tile, 0).inverted());
        const Bounds bounds = boundsOfPoints(cell);
        if (grid.orientation != Orientation::Orthogonal) {
            const Transform lowered = Transform::translation({0, dropOf(bounds, shapes, hairlineOf(grid))});
            std::ranges::transform(cell, cell.begin(), lowered);
            middle = lowered(Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5);
            std::ranges::transform(cell, std::back_inserter(slantedCell),
                                   [](Vec2 corner) { return toPixels(toLattice(corner)); });
        }
        // An image that is nearly its cell's size has to meet its neighbours where the cell does.
        addSides(cell);
        if (grid.orientation != Orientation::Orthogonal ||
            std::max({std::abs(bounds.left), std::abs(bounds.top), std::abs(bounds.right - size.x),
                      std::abs(bounds.bottom - size.y)}) <= hairlineOf(grid)) {
            return;
        }
    }
    addSides(std::array<Vec2, 4>{{{0, 0}, {size.x, 0}, size, {0, size.y}}});
}

const TileSide* TileFrame::sideNear(Vec2 point, double reach, const TileSide* other) const
{
    const TileSide* nearest = nullptr;
    double least = reach + latticeStep / 2;
    for (const TileSide& side : sides) {
        const double along = side.ruler.along(point);
        const double distance = std::abs(side.ruler.above(point));
        const bool isBeside = along >= -2 * reach && along <= side.ruler.length + 2 * reach;
        if (isBeside && distance < least &&
            (other == nullptr || distanceBetween(side.ruler.direction, other->ruler.direction) > 0.1)) {
            least = distance;
            nearest = &side;
        }
    }
    return nearest;
}

} // namespace tileweld::problems
