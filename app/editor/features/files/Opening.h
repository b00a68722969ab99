#pragma once

#include "editor/session/FileState.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/MapFile.h"

// A failure is shown to the user, and leaves what is open as it is.
namespace tileweld {

class Document;
class Editor;

/// Opens a map in a new tab, or shows it if it is open. A file of another kind goes to its handler.
/// Null unless a map is now shown.
Document* openFile(Editor& editor, const std::filesystem::path& file);
/// The same for a Tiled map, or that level of an LDtk project. `file` is absolute.
Document* openLevel(Editor& editor, const std::filesystem::path& file, const std::string& level);

enum class ReloadScope {
    OwnMap,
    /// Also drops the unsaved changes in shared files that no other tab uses, or that clash with the disk.
    Everything,
};
/// Reads the document's files again, as a step that can be undone.
bool reload(Editor& editor, Document& document, ReloadScope scope = ReloadScope::Everything);

/// Reads a map and its pictures, with progress. Nothing if that fails or is cancelled.
std::optional<LoadedMap> loadMap(Editor& editor, const std::filesystem::path& file,
                                 const Files& files = diskFiles());
/// The same for a whole LDtk project.
std::optional<LoadedLdtk> loadLdtk(Editor& editor, const std::filesystem::path& file,
                                   const Files& files = diskFiles());
/// Of a map that has just been read from `file`.
FileState fileStateOf(const LoadedMap& loaded, const std::filesystem::path& file);

} // namespace tileweld
