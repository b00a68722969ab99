#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"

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
    /// The map and each tileset, template or level file that it needs, found or not. No images.
    std::vector<std::filesystem::path> sourceFiles;
    bool imported = false; ///< From LDtk, whose files are never written.
};

struct ReadOptions {
    std::string level; ///< Of an LDtk project that has several.
    Progress* progress = nullptr;
    /// The content of each key (the map or a tileset, by absolute path; it need not exist) is read from its
    /// value instead. Paths still resolve as from the key.
    std::map<std::filesystem::path, std::filesystem::path> substitutes;
};

/// Reads TMX, TMJ or LDtk, whichever the content is. Throws Error or Cancelled.
LoadedMap readMap(const std::filesystem::path& file, const ReadOptions& options = {});

/// The levels of an LDtk project; empty for a Tiled map. Throws Error.
std::vector<std::string> levelNames(const std::filesystem::path& file);

/// Reads TSX or TSJ. Throws Error.
Tileset readTileset(const std::filesystem::path& file);

struct SerializedFile {
    std::string bytes;
    std::vector<Message> warnings; ///< What the format could not hold.
};

/// The map as the content of `file`, whose extension picks the format and to which paths are relative.
/// External tilesets are only referred to. Throws Error or Cancelled.
SerializedFile serializeMap(const Map& map, const std::filesystem::path& file, Progress* progress = nullptr);
SerializedFile serializeTileset(const Tileset& tileset, const std::filesystem::path& file);

} // namespace tileweld
