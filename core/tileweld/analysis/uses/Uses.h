#pragma once

#include "tileweld/model/Map.h"

// Where a level uses a tile, a class or a template.

namespace tileweld {

/// An object, the cells of one layer, a layer itself, or with no layer the map.
struct Use {
    int layerId = 0;
    int objectId = 0;
    TileGrid cells; ///< A mask.
};

using TileTest = std::function<bool(const Tileset& tileset, int id)>;

std::vector<Use> usesOfTiles(const Map& map, const TileTest& isSought);
/// As the class of something, inherited or not, or as the type of a property.
std::vector<Use> usesOfClass(const Map& map, const std::string& name);
std::vector<Use> usesOfTemplate(const Map& map, const std::filesystem::path& file);

} // namespace tileweld
