#pragma once

#include "tileweld/base/Files.h"
#include "tileweld/model/Tileset.h"

namespace tileweld {

/// For LdtkTileset::opaque, from the sheet's pixels. Empty if those cannot be read.
std::string opaqueTilesOf(const Tileset& sheet, const Files& files = diskFiles());

} // namespace tileweld
