#pragma once

#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/formats/syntax/Element.h"

namespace tileweld {
namespace io {

/// The listed maps, and then those in its folder that a pattern finds. Warnings go to `notes`. Throws Error.
WorldLayout readWorldLayout(const Element& root, const Files& files, LoadedMap& notes);

} // namespace io

/// As the content of `file`. What has not changed keeps its bytes. Throws Error.
std::string serializeWorld(const ProjectFile& world, const std::filesystem::path& file);

} // namespace tileweld
