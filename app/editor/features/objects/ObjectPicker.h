#pragma once

#include <QString>
#include <functional>

#include "tileweld/grid/Cell.h"

namespace tileweld {

class Editor;

/// Gives `take` the id of the next object that is clicked on the canvas, whatever the tool, also on a locked
/// layer. Escape, the right button, or any change of map or selection calls it off.
void pickObject(Editor& editor, std::function<void(int)> take);
/// The same for a cell of the current layer.
void pickCell(Editor& editor, const QString& prompt, std::function<void(Cell)> take);

} // namespace tileweld
