#pragma once

#include "editor/session/FileState.h"
#include "tileweld/formats/MapFile.h"

namespace tileweld {

/// A document's unsaved files, written somewhere else. Reading `file` with `options` gives the map back as
/// if they were in their own places, so every relative path in them stays right.
struct WorkingCopy {
    std::filesystem::path file;
    ReadOptions options;
};

/// `folder` exists. Throws Error or Cancelled.
WorkingCopy writeWorkingCopy(const Map& map, const FileState& state, const std::filesystem::path& folder,
                             Progress* progress);

} // namespace tileweld
