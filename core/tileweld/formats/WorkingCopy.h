#pragma once

#include "tileweld/base/Files.h"
#include "tileweld/base/Progress.h"
#include "tileweld/formats/LdtkFile.h"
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

/// The same for the whole LDtk project of that level, with its `tileweld.json`.
WorkingCopy workingCopyOfLdtk(const Map& level, const Project& current, const Project& onDisk,
                              const LdtkSources& sources);

} // namespace tileweld
