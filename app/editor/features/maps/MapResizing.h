#pragma once

#include "tileweld/model/Map.h"

#include <QString>

namespace tileweld {

class Editor;

/// As a world lists it, in whole pixels.
Vec2 listedSizeOf(const Map& map);

/// To `area`, in its present cells. It is one undo step, with the map's entry in its world.
void resizeCurrentMap(Editor& editor, const QString& text, const CellRect& area, bool removesOutsideObjects);

} // namespace tileweld
