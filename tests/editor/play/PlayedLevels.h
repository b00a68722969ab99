#pragma once

#include "tests/support/MapBuilding.h"

namespace tileweld::test {

/// 1 is a block, 2 a slope that rises to the right, 3 a one-way platform and 4 water.
inline Map playedLevel(const std::vector<std::string>& rows, int tile = 16)
{
    const double side = tile;
    MapObject platform = rectangleShape(0, 0, side, side / 4);
    platform.properties = oneProperty("one_way", "true");
    MapObject water = rectangleShape(0, 0, side, side);
    water.className = "water";
    Map map = mapWithTiles({{rectangleShape(0, 0, side, side)},
                            {polygonShape({{0, side}, {side, 0}, {side, side}})},
                            {platform},
                            {water}},
                           static_cast<int>(rows.back().size()), static_cast<int>(rows.size()), tile);
    addTileLayer(map, rows);
    return map;
}

} // namespace tileweld::test
