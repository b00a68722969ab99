#pragma once

#include "editor/features/files/References.h"

namespace tileweld {

class Workbench;

/// Asks where a missing file of the current map is, and refers to it there as one undo step. Other missing
/// files that have moved along with it are found too.
void locate(Workbench& workbench, const Reference& missing);

} // namespace tileweld
