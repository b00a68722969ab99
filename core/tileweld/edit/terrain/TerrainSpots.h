#pragma once

#include "tileweld/grid/Grid.h"

#include <array>

namespace tileweld {

/// A place on a TerrainSpots, in half cells. Both numbers are even at a cell's centre, both odd at a
/// corner, and one of each at the middle of an edge.
using Spot = Cell;

/// From a cell's centre to each place of a WangId.
constexpr std::array<Spot, 8> wangSpots{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// The index of that step in wangSpots.
constexpr std::size_t placeOf(Spot step)
{
    return static_cast<std::size_t>(std::ranges::find(wangSpots, step) - wangSpots.begin());
}

constexpr bool isCornerSpot(Spot spot)
{
    return spot.x % 2 != 0 && spot.y % 2 != 0;
}

/// Gives the corners and edges that cells share one name each, on maps of any orientation. As in Tiled, the
/// "top" of a diamond is its upper right side.
class TerrainSpots {
public:
    explicit TerrainSpots(const Grid& grid);

    /// From spots to the layer's pixels.
    const Transform& toPixels() const { return m_toPixels; }
    Vec2 pixelOf(Spot spot) const { return m_toPixels(Vec2{1.0 * spot.x, 1.0 * spot.y}); }
    Cell cellAt(Spot centre) const;

    Spot nearestCentre(Vec2 pixel) const;
    /// At least one of `corners` and `edges` is true.
    Spot nearestSpot(Vec2 pixel, bool corners, bool edges) const;

    /// The centres of the two or four cells that share a spot.
    static std::vector<Spot> centresAround(Spot spot);

private:
    Grid m_grid;
    Transform m_toPixels;
};

} // namespace tileweld
