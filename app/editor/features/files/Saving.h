#pragma once
#include "tileweld/formats/files/Replacing.h"

// Each returns false if the user cancelled or it failed, which is shown. The document then stays modified.
namespace tileweld {

class Document;
class Editor;

/// Writes the map with its unsaved tilesets and templates, all or none. Asks for a file if the map has none.
bool save(Editor& editor, Document& document);
bool saveAs(Editor& editor, Document& document);
bool saveAll(Editor& editor);

/// Both ask first about unsaved changes.
bool closeDocument(Editor& editor, Document& document);
bool closeAllDocuments(Editor& editor);

/// All or none, even if the editor is killed meanwhile. Any thread may ask. Throws Error.
void writeTogether(std::span<const FileContent> files);
/// Puts back the files of a save that was killed half-way.
void mendInterruptedSave(Editor& editor);

} // namespace tileweld
