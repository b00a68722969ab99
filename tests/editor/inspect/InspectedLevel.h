#pragma once

#include "tests/editor/EditorFixture.h"
#include "tests/support/MapBuilding.h"

namespace tileweld::test {

/// A ring of cells from (32, 32) to (112, 112) round a hole from (48, 48) to (96, 96); a floor from
/// (160, 160) whose first two cells are blocks and whose third is a flipped block; a ramp at (224, 96); a
/// one-way line from (160, 48) to (208, 48); and the water called "pond" from (48, 176) to (96, 208).
inline Map inspectedLevel(const EditorFixture& fixture)
{
    Map map = smallMap(fixture);
    map.layers[0].name = "Ground";
    TileGrid& cells = map.layers[0].as<TileLayer>()->cells;
    for (int step = 2; step <= 6; ++step) {
        for (const Cell cell : {Cell{step, 2}, Cell{step, 6}, Cell{2, step}, Cell{6, step}}) {
            cells.set(cell, 1);
        }
    }
    cells.setRow({10, 10}, std::array<Gid, 3>{1, 1, 1 | flipHorizontal});
    cells.set({14, 6}, 2);

    MapObject ledge = polylineShape({{160, 48}, {208, 48}});
    ledge.properties = oneProperty("one_way", "true");
    MapObject pond = rectangleShape(48, 176, 48, 32);
    pond.name = "pond";
    pond.className = "water";
    addObjectLayer(map, {ledge, pond}).visible = false;
    std::swap(map.layers[0], map.layers[1]);
    return map;
}

inline bool looksOrange(const QColor& color)
{
    return color.red() > 170 && color.red() > color.blue() + 80;
}

} // namespace tileweld::test
