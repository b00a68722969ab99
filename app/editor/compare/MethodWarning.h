#pragma once

#include "Settings.h"

namespace tileweld {

class Editor;

/// Asks the user first where the method would take much memory on the current map. False if they decline.
bool confirmMethod(const Editor& editor, Method method);

} // namespace tileweld
