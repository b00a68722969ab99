#pragma once

#include "tileweld/model/WorldLayout.h"

namespace tileweld {

class Workbench;

/// Asks for a file, and writes the current map's world to it, with its levels as they are being edited.
void exportWorld(Workbench& workbench, const WorldLayout& layout);

} // namespace tileweld
