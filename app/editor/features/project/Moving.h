#pragma once

#include <filesystem>

namespace tileweld {

class Editor;

/// Asks for a new name or place for a file of the current project, and mends what refers to it. The tabs are
/// closed first, which asks about unsaved work, and opened again afterwards.
void moveProjectFile(Editor& editor, const std::filesystem::path& from);

} // namespace tileweld
