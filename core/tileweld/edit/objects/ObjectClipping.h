#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// Copied objects, with what they need to mean the same on another map.
struct ObjectClipping {
    std::vector<MapObject> objects;
    std::vector<MapTileset> tilesets;
    std::filesystem::path mapPath; ///< Their `file` properties are relative to it.
    Vec2 centre;                   ///< In stored coordinates.
    std::string levelIid;          ///< Of an LDtk level, which shares its file with others.

    /// Adds them, moved by `shift`, and the tilesets that they use. Returns their ids. Those that were cut
    /// from this map get theirs back, so that references to them hold again.
    std::vector<int> pasteInto(Map& map, int layerId, Vec2 shift) const;
};

} // namespace tileweld
