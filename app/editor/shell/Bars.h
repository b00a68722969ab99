#pragma once

namespace tileweld {

class Editor;

/// Builds the menus and toolbars from the actions and tools that the features have registered.
void buildMenusAndToolBars(Editor& editor);

} // namespace tileweld
