#pragma once

#include "tileweld/formats/ProjectListing.h"

#include <QString>

// The project that the window shows is the current map's.

namespace tileweld {

class Editor;
class Workbench;

/// A file from which that project is found. Empty if there is none, as for a sample's copy.
std::filesystem::path memberOfCurrentProject(const Workbench& workbench);
/// With progress. Nothing if `member` is empty, or it fails or is cancelled.
std::optional<ProjectListing> listProjectOf(Workbench& workbench, const std::filesystem::path& member);
std::optional<ProjectListing> listCurrentProject(Workbench& workbench);
/// The current map may use tilesets from outside the project's folders.
void addWhatIsOpen(const Workbench& workbench, ProjectListing& listing);
/// A tileset is added to the current map, and a template is chosen in its palette.
void openEntry(Editor& editor, const ProjectEntry& entry);
QString iconNameOf(FileRole role);

} // namespace tileweld
