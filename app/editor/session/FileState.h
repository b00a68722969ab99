#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Shared.h"
#include "tileweld/model/Tileset.h"

#include <QString>

namespace tileweld {

/// Tells whether a file has been written since.
struct FileVersion {
    std::filesystem::file_time_type time;
    std::uintmax_t size = 0;
    bool exists = false;

    static FileVersion of(const std::filesystem::path& file);
    bool operator==(const FileVersion&) const = default;
};

/// How a document stands to the files on disk.
struct FileState {
    std::filesystem::path path;   ///< Where Save writes; empty if it must ask.
    std::filesystem::path source; ///< What Reload reads: `path`, or an LDtk project.
    std::string level;            ///< Of that project.
    QString name;                 ///< Shown while there is no `path`.
    /// Of the map, its tilesets and its templates, when last read or written.
    std::map<std::filesystem::path, FileVersion> versions;
    /// What the files of external tilesets hold.
    std::map<std::filesystem::path, Shared<Tileset>> savedTilesets;
    std::vector<Message> warnings;
    bool isChangedOutside = false;
};

} // namespace tileweld
