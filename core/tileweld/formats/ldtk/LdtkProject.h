#pragma once

#include "tileweld/formats/reading/Loader.h"

namespace tileweld::io {

bool isLdtkFile(const Element& root);

/// A level's name is its identifier, after "World/" where two worlds share that.
std::vector<std::string> ldtkLevelNames(const Element& project);

std::vector<LevelPlane> ldtkPlanes(const Element& project);

/// Makes one level the loader's map. `name` may be empty if there is just one. Throws Error or Cancelled.
void importLdtkLevel(const Element& project, const std::string& name, Loader& loader);

} // namespace tileweld::io
