#pragma once

#include "tileweld/formats/reading/LoadedMap.h"
#include "tileweld/formats/syntax/Element.h"

// Both add their warnings, and the further files that they read, to `notes`. They throw Error.
namespace tileweld::io {

/// The classes and enums of a `.tiled-project`, with those of its old object types file.
void readPropertyTypes(const Element& project, ProjectFile& content, const Files& files, LoadedMap& notes);

void readSettings(const Element& root, ProjectFile& settings, LoadedMap& notes);

} // namespace tileweld::io
