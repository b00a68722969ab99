#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Files.h"
#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"
#include <map>
#include <memory>
#include <mutex>

namespace tileweld {

enum class FileKind { Tileset, Template, Image };

/// A file that a map refers to and that is not there. The reference stays in the map.
struct MissingFile {
    FileKind kind = FileKind::Image;
    std::filesystem::path path;
    Message message; ///< Names the file and the place that refer to it.
    bool affectsCollision = false;
};

struct LoadedMap {
    Map map;
    std::vector<Message> warnings;
    std::vector<MissingFile> missing;
    /// The map and each tileset, template, level or project file that it needs, found or not. No images.
    std::vector<std::filesystem::path> sourceFiles;
    std::vector<LoadedMap> levels; ///< Of a world, whose `map` has none yet.
};

/// The Tiled projects in each folder that has been looked at. Without it, each of a thousand levels would
/// list the other 999.
struct ProjectsByFolder {
    std::mutex mutex;
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> files;
};

/// What messages call the options that would settle a choice.
struct OptionNames {
    std::string level = "--level";
    std::string world = "--world";
    std::string depth = "--depth";
    std::string tiledProject = "--project";
};

struct ReadOptions {
    std::string level; ///< Of an LDtk project that has several.
    Progress* progress = nullptr;
    bool usesProject = true;
    std::filesystem::path tiledProject; ///< In place of the one that would be found.
    /// The folder or Tiled project that the user has opened. It is the project of the maps in it that have no
    /// other.
    std::filesystem::path opened;
    const Files* files = &diskFiles();
    /// A reference that leads to one of these, if only through a symlink, gets this very path.
    std::vector<std::filesystem::path> knownFiles;
    /// Shared with its copies, so options serve for one piece of work.
    std::shared_ptr<ProjectsByFolder> projects = std::make_shared<ProjectsByFolder>();
    OptionNames names;
};

} // namespace tileweld
