#pragma once

#include "tileweld/model/Tileset.h"

#include <string_view>

namespace tileweld {

constexpr std::string_view automapTilesPath = ":/automap-tiles.tsx";

/// The five special tiles of automapping rules. Maps refer to them as to a file, but each editor brings its
/// own.
Tileset automapTiles(std::string_view spelledPath = automapTilesPath);
/// In either of its spellings.
bool isAutomapTilesPath(std::string_view path);

} // namespace tileweld
