#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/formats/files/Files.h"
#include "tileweld/model/Project.h"

namespace tileweld {

/// A map and its unsaved tilesets and templates, as files in memory over those on disk. Each has its own
/// place, so every relative path in them stays right.
struct WorkingCopy {
    std::filesystem::path file; ///< The map's.
    MemoryFiles files{&diskFiles()};
};

/// Throws Error or Cancelled.
WorkingCopy workingCopyOf(const Map& map, const Project& onDisk, Progress* progress);

} // namespace tileweld
