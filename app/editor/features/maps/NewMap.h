#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

class Workbench;

/// Empty, with the current map's layers and the project's tilesets.
Map levelLikeCurrent(Workbench& workbench);
/// Asks for its size, and opens a new map in the project of the file `member`, which may be empty.
void createMap(Workbench& workbench, const std::filesystem::path& member);

} // namespace tileweld
