#pragma once

#include "editor/features/files/References.h"

namespace tileweld {

class Editor;

/// Asks where a missing file of the current map is, and refers to it there as one undo step. Other missing
/// files that have moved along with it are found too.
void locate(Editor& editor, const Reference& missing);

} // namespace tileweld
