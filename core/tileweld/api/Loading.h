#pragma once

#include "tileweld/World.h"
#include "tileweld/collision/Overrides.h"

namespace tileweld {

/// Throws WorldError for an option that makes no sense.
Overrides overridesOf(const LoadOptions& options);
/// Of the map and its levels. Unlike the command's flag, the option can also switch the border off.
void applyBorder(Map& map, const LoadOptions& options);
/// For a map or world that needs no other file: the chosen level, with the options applied. Throws Error.
Map withOptions(Map map, const LoadOptions& options);

} // namespace tileweld
