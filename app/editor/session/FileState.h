#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Files.h"

#include <QString>
#include <algorithm>

namespace tileweld {

/// How a map stands to the files on disk.
struct FileState {
    std::filesystem::path path;   ///< Where Save writes; empty if it must ask.
    std::filesystem::path source; ///< What Reload reads.
    std::string level;            ///< Of an LDtk project.
    QString name;                 ///< Shown while there is no `path`.
    /// Of the files that it was read from, other than the project's shared ones, when last read or written.
    FileVersions versions;
    std::vector<Message> warnings;
    /// Its files that have changed on disk, and could not be taken over without a question.
    std::vector<std::filesystem::path> changedOutside;
    /// An LDtk project as it was read, from which each save starts.
    std::shared_ptr<const std::map<std::filesystem::path, std::string>> ldtkSources;

    bool isUpToDate() const
    {
        return std::ranges::all_of(
            versions, [](const auto& entry) { return FileVersion::of(entry.first) == entry.second; });
    }
};

} // namespace tileweld
