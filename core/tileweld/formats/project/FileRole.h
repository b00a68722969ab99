#pragma once

#include "tileweld/base/Files.h"

namespace tileweld {

enum class FileRole { World, Map, LdtkProject, Tileset, Template, Other };

/// By its extension or, where that says nothing, by keys that only such a file has.
FileRole roleOf(const std::filesystem::path& file, const Files& files);

} // namespace tileweld
