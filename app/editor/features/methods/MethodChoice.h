#pragma once

#include "tileweld/collision/Settings.h"

#include <QStringList>

namespace tileweld {

class Editor;

/// In the order of Method.
QStringList methodTitles();
/// Empty if it suits the grid.
QString whyUnavailable(Method method, const Grid& grid);

/// False if the current map cannot have the method, or it would take much memory and the user declines.
bool confirmMethod(Editor& editor, Method method);

} // namespace tileweld
