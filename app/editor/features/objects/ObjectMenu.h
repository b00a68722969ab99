#pragma once

#include <QPoint>

namespace tileweld {

class Editor;

/// Pops up what can be done to the selected objects. It does not block the caller.
void showObjectMenu(Editor& editor, QPoint screenPosition);

} // namespace tileweld
