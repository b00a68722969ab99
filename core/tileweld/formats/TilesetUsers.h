#pragma once

#include "tileweld/formats/project/ProjectFiles.h"

namespace tileweld {

/// What uses a tileset, or a class.
struct TilesetUsers {
    std::vector<LoadedMap> maps;
    std::vector<ObjectTemplate> templates;
    std::vector<Message> unreadable; ///< Maps and templates that name it, and may use it.
    std::vector<Tileset> tilesets;
};

/// Which files to read, and which of them to keep. Without its function, a kind of file is passed over.
struct UserSearch {
    std::filesystem::path named; ///< Only those that name this file; empty for all.
    std::function<bool(const Map&)> wantsMap;
    std::function<bool(const ObjectTemplate&)> wantsTemplate;
    std::function<bool(const Tileset&)> wantsTileset;
};
UserSearch searchForUsersOf(const std::filesystem::path& tileset);

/// Reads each such file of the project, its rule maps included, unless `isKnown` says so of its file.
/// Hidden folders are left out. Throws Cancelled.
TilesetUsers findUsers(const UserSearch& search, const ProjectPlace& project,
                       const std::function<bool(const std::filesystem::path&)>& isKnown, ReadOptions options);

} // namespace tileweld
