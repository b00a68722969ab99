#pragma once

#include "tileweld/geometry/Point.h"

namespace tileweld {

/// A point of a tile's shape, with each coordinate that is within `weld` px of the tile's edge moved onto it.
inline Vec2 weldedPoint(Vec2 point, Vec2 tileSize, double weld)
{
    const auto welded = [weld](double coordinate, double length) {
        const double edge = coordinate <= length / 2 ? 0 : length;
        constexpr double decimalNoise = 1e-9; // 16 - 15.6 is a little over 0.4.
        return std::abs(coordinate - edge) <= weld + decimalNoise ? edge : coordinate;
    };
    return {welded(point.x, tileSize.x), welded(point.y, tileSize.y)};
}

} // namespace tileweld
