#pragma once

#include "tileweld/formats/MapFile.h"

#include <functional>

namespace tileweld {

struct Overrides;

/// The map or world to merge, with the overrides applied. Each of its warnings goes to `warn`.
/// Throws Error for a name that matches nothing, or a missing file that could change the collision.
Map preparedMap(const LoadedMap& loaded, Overrides overrides,
                const std::function<void(const Message&)>& warn);

} // namespace tileweld
