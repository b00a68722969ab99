#pragma once

#include <filesystem>

namespace tileweld {

class Document;
class Editor;

/// Before a save: puts what LDtk has no place for into the open `tileweld.json`, and asks where to make one
/// if need be. False if the user cancels.
bool gatherLdtkNotes(Editor& editor, Document& document);
/// Writes the project under another name, or the level as a Tiled map, and opens that. The original stays
/// open as it is. False if it is cancelled or fails, which is shown.
bool saveCopyOfLdtk(Editor& editor, Document& document, const std::filesystem::path& file);

} // namespace tileweld
