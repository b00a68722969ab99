#pragma once

#include "tileweld/formats/ProjectListing.h"

namespace tileweld {

class Editor;
class FindingsPanel;

/// The panel of results, and the commands that fill it.
FindingsPanel& addProjectSearches(Editor& editor);
/// Of a tileset or a template.
void findUsesOfFile(FindingsPanel& results, const ProjectEntry& entry);

} // namespace tileweld
