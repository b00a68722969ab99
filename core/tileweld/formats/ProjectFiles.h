#pragma once

#include "tileweld/formats/reading/LoadedMap.h"

namespace tileweld {

/// The files that make a map's project. Either may be empty.
struct ProjectPlace {
    std::filesystem::path settingsFile; ///< `tileweld.json`
    std::filesystem::path tiledProject;
    std::filesystem::path folder;
    /// Where its maps may be: the folder, and those that Tiled's project lists.
    std::vector<std::filesystem::path> searchedFolders;
};

/// Looks in the map's folder and above. Throws Error if that does not settle which Tiled project it is in.
ProjectPlace findProject(const std::filesystem::path& mapFile, const Files& files = diskFiles());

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
