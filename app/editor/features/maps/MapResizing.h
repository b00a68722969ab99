#pragma once

#include "tileweld/grid/Cell.h"

#include <QString>

namespace tileweld {

class Editor;

/// To `area`, in its present cells. It is one undo step, with the map's entry in its world.
void resizeCurrentMap(Editor& editor, const QString& text, const CellRect& area, bool removesOutsideObjects);

} // namespace tileweld
