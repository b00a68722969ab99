#pragma once

namespace tileweld {

class Editor;
class OpenWorld;

/// Frames and names the levels, marks those that are broken, and moves over to one that is clicked.
void addLevelFrames(Editor& editor, OpenWorld& world);

} // namespace tileweld
