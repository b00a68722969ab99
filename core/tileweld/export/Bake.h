#pragma once

#include "tileweld/export/ExportOptions.h"
#include "tileweld/formats/reading/LoadedMap.h"

#include <functional>

// Runs the saved exports of many levels. It works everything out first, so that a caller can ask before it
// writes.
namespace tileweld {

/// Why a file is not written unless the user says so. A project may be a stranger's.
struct BakeObstacles {
    bool isOutsideProject = false; ///< With symlinks resolved.
    bool isForeign = false;        ///< It exists, and lacks the format's marker.
};

struct BakedFile {
    std::filesystem::path path;
    std::filesystem::path realPath; ///< With symlinks resolved.
    std::filesystem::path map;
    std::vector<std::filesystem::path> inputs;
    bool isStale = false; ///< Missing, or not as an export would be now.
    bool isNew = false;
    std::string bytes; ///< Kept only if it is stale.
    BakeObstacles obstacles;
};

struct Bake {
    std::vector<BakedFile> files; ///< In the order of the maps. No two have one path.
    std::vector<Message> warnings;
    std::vector<Message> errors;                ///< Of the levels and targets that are left out.
    std::vector<std::filesystem::path> sources; ///< All that was read or missed, with repeats.
    /// By `tileweld.json` and `maps`: whether that entry of its exports has matched a level.
    std::map<std::pair<std::filesystem::path, std::string>, bool> patterns;
    std::vector<std::filesystem::path>
        levelFiles; ///< Those of them that belong to levels, and not to exports.
};

/// Reads and exports, on all cores, each level of those files that `wants` picks. Without that, a level
/// that cannot be read is an error. It writes nothing. Throws Cancelled.
Bake prepareBake(const std::vector<std::filesystem::path>& mapFiles, Progress* progress = nullptr,
                 const std::function<bool(const LoadedMap&)>& wants = {});

/// Writes the files, whatever their obstacles, and makes their folders. Returns an error for each that
/// failed. Throws Cancelled, which leaves each file old or new.
std::vector<Message> writeBaked(const std::vector<const BakedFile*>& files, Progress* progress = nullptr);

/// Where the path really leads, also through a link whose target does not exist yet.
std::filesystem::path withLinksFollowed(std::filesystem::path file);

} // namespace tileweld
