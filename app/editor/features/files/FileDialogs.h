#pragma once

#include <QString>

#include <filesystem>
#include <vector>

namespace tileweld {

class Document;
class Editor;

/// Where a file dialog starts: beside the current map or its tileset, else where one was last opened or
/// saved.
QString startFolder(const Editor& editor);

/// Both are empty if the user cancels.
std::vector<std::filesystem::path> askWhatToOpen(Editor& editor);
std::filesystem::path askWhereToSaveMap(Editor& editor, const Document& document);

} // namespace tileweld
