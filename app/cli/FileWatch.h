#pragma once

#include "tileweld/base/Progress.h"

#include "tileweld/formats/files/Files.h"
#include <vector>

namespace tileweld::cli {

/// Notices changes to files, which need not exist. It polls, so it also sees through saving by renaming,
/// network folders and folders that are replaced.
class FileWatch {
public:
    /// Whether any of them is new to it.
    bool add(const std::vector<std::filesystem::path>& files);

    /// Returns once a file has changed since it was added or last reported, and all have come to rest.
    /// Throws Cancelled.
    void waitForChange(Progress& progress);

private:
    FileVersions m_versions;
};

} // namespace tileweld::cli
