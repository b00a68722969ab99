#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/model/Tileset.h"

// Each returns false if the user cancelled or it failed, which is shown. The document then stays modified.
namespace tileweld {

class Document;
class Editor;
struct FileState;
struct Map;

/// Writes the map, and each external tileset that changed. Asks for a file if the map has none.
bool save(Editor& editor, Document& document);
bool saveAs(Editor& editor, Document& document);

/// Both ask first about unsaved changes.
bool closeDocument(Editor& editor, Document& document);
bool closeAllDocuments(Editor& editor);

/// The external tilesets whose files do not hold what the map has.
std::vector<Shared<Tileset>> unsavedTilesets(const Map& map, const FileState& state);

} // namespace tileweld
