#pragma once

#include "editor/features/properties/PanelField.h"

namespace tileweld {

/// Of the class or enum at that index. `holder` is a map of nothing but the Tiled project, under that
/// file's path, and the fields change the type there.
Fields fieldsOfType(const Map& holder, std::size_t index);

} // namespace tileweld
