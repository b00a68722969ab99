#pragma once

#include "tileweld/formats/MapFile.h"

#include <set>

namespace tileweld {

/// The missing files that could change the collision.
std::set<std::filesystem::path> filesMissingForCollision(const Map& map);
/// Throws Error if there is one, which would leave holes in an export without a sign.
void refuseIncompleteMap(const Map& map);

/// Sets `affectsCollision` of each file: whether a layer that is not switched off uses something from it.
/// readMap does this for the map as it is read; do it again after changing which layers collide.
void weighMissingFiles(const Map& map, std::vector<MissingFile>& missing);

} // namespace tileweld
