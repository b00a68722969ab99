#pragma once

#include "tileweld/collision/rules/Settings.h"

#include <QStringList>

namespace tileweld {

class Workbench;

/// In the order of Method.
QStringList methodTitles();
/// Empty if it suits the grid.
QString whyUnavailable(Method method, const Grid& grid);

/// False if the current map cannot have the method, or it would take much memory and the user declines.
bool confirmMethod(Workbench& workbench, Method method);

} // namespace tileweld
