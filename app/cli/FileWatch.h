#pragma once

#include "tileweld/base/Progress.h"

#include <filesystem>
#include <map>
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
    /// A file that is not there has a version too.
    using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    static Version versionOf(const std::filesystem::path& file);

    std::map<std::filesystem::path, Version> m_versions;
};

} // namespace tileweld::cli
