#pragma once

#include "tileweld/model/Map.h"

namespace tileweld::test {

/// Without what two readings of one map may differ in: its path, and tile entries that say nothing.
inline Map comparable(Map map)
{
    map.path.clear();
    for (MapTileset& entry : map.tilesets) {
        std::erase_if(entry.tileset.edit().tiles, [](const auto& tile) { return tile.second == Tile(); });
    }
    return map;
}

} // namespace tileweld::test
