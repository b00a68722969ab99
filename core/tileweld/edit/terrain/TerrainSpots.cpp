#include "tileweld/edit/terrain/TerrainSpots.h"

namespace tileweld {

TerrainSpots::TerrainSpots(const Grid& grid) : m_grid(grid)
{
    Vec2 right = grid.anchor({1, 0}) - grid.anchor({0, 0});
    Vec2 down = grid.anchor({0, 1}) - grid.anchor({0, 0});
    if (grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal) {
        const Vec2 slanted = grid.staggersColumns ? right : down;
        right = {std::abs(slanted.x), std::abs(slanted.y)};
        down = {-right.x, right.y};
    }
    const Bounds first = grid.boundsOf(CellRect::of({0, 0}));
    m_toPixels = {right * 0.5, down * 0.5, Vec2{first.left + first.right, first.top + first.bottom} * 0.5};
}

Cell TerrainSpots::cellAt(Spot centre) const
{
    return m_grid.cellAt(pixelOf(centre));
}

Spot TerrainSpots::nearestCentre(Vec2 pixel) const
{
    const Vec2 place = m_toPixels.inverted()(pixel);
    const auto even = [](double value) { return 2 * static_cast<int>(std::floor(value / 2 + 0.5)); };
    return {even(place.x), even(place.y)};
}

Spot TerrainSpots::nearestSpot(Vec2 pixel, bool corners, bool edges) const
{
    const Vec2 place = m_toPixels.inverted()(pixel);
    const Spot centre = nearestCentre(pixel);
    return centre + std::ranges::min(wangSpots, {}, [&](Spot offset) {
               return (isCornerSpot(offset) ? corners : edges)
                          ? std::hypot(centre.x + offset.x - place.x, centre.y + offset.y - place.y)
                          : std::numeric_limits<double>::infinity();
           });
}

std::vector<Spot> TerrainSpots::centresAround(Spot spot)
{
    std::vector<Spot> centres;
    for (const Spot offset : wangSpots) {
        const Spot centre = spot + offset;
        if (centre.x % 2 == 0 && centre.y % 2 == 0) {
            centres.push_back(centre);
        }
    }
    return centres;
}

} // namespace tileweld
