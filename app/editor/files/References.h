#pragma once

#include "MapFile.h"

// The other files that a map refers to.
namespace tileweld {

/// Also through links. False if either is empty.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// Every picture of the map's tilesets and layers. They point into the map.
std::vector<const Image*> imagesOf(const Map& map);

} // namespace tileweld
