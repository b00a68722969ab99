#pragma once

#include <filesystem>

// A `file` property that names a level, as a door's does.
namespace tileweld {

struct Property;

/// Empty unless it is such a property. `holder` is the file that has it.
std::filesystem::path levelNamedBy(const Property& property, const std::filesystem::path& holder);

} // namespace tileweld
