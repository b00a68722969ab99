#pragma once

#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld {

/// What uses a tileset.
struct TilesetUsers {
    std::vector<LoadedMap> maps;
    std::vector<ObjectTemplate> templates;
    std::vector<Message> unreadable; ///< Maps and templates that name it, and may use it.
};

/// Reads each map and template of the project that uses the tileset, unless `isKnown` says so of its file.
/// Hidden folders are left out. Throws Cancelled.
TilesetUsers findUsers(const std::filesystem::path& tileset, const ProjectPlace& project,
                       const std::function<bool(const std::filesystem::path&)>& isKnown, ReadOptions options);

} // namespace tileweld
