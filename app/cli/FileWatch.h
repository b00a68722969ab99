#pragma once

#include "tileweld/base/Progress.h"

#include "tileweld/base/Files.h"
#include <functional>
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

/// Calls `run` now and after each change of a file that it has added to the watch, until Ctrl+C. It calls it
/// again at once if it returns false. The Progress is cancelled by Ctrl+C, so that a watch ends between two
/// writes.
void watchUntilStopped(const std::filesystem::path& subject,
                       const std::function<bool(FileWatch&, Progress&)>& run);

/// The places above that map where a `tileweld.json` would count, so that one which is made later is noticed.
std::vector<std::filesystem::path> settingsFilesAbove(std::filesystem::path map);

} // namespace tileweld::cli
