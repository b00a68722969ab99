#pragma once

#include "tileweld/formats/reading/LoadedMap.h"

namespace tileweld {

/// Reads TMX, TMJ or LDtk, whichever the content is. Throws Error or Cancelled.
LoadedMap readMap(const std::filesystem::path& file, const ReadOptions& options = {});

namespace io {
class LdtkReader;
class SyntaxTree;
} // namespace io

/// A map's file or an LDtk project, parsed once for all its levels. Any thread may ask.
class MapSource {
public:
    /// Throws Error or Cancelled.
    explicit MapSource(const std::filesystem::path& file, const ReadOptions& options = {});

    /// Those of an LDtk project; empty for a Tiled map. Throws Error.
    std::vector<std::string> levelNames() const;
    /// The same levels, by where they lie.
    std::vector<LevelPlane> planes() const;
    /// Throws Error or Cancelled.
    LoadedMap read(const ReadOptions& options, std::optional<std::size_t> ldtkLevel = {}) const;
    /// Null for a Tiled map.
    const io::LdtkReader* ldtk() const { return m_ldtk.get(); }

private:
    std::shared_ptr<const io::SyntaxTree> m_tree;
    std::shared_ptr<const io::LdtkReader> m_ldtk;
};

/// Reads TSX or TSJ. Throws Error.
Tileset readTileset(const std::filesystem::path& file, const ReadOptions& options = {});
/// Reads TX or TJ. Throws Error.
ObjectTemplate readTemplate(const std::filesystem::path& file, const ReadOptions& options = {});

struct SerializedFile {
    std::string bytes;
    std::vector<Message> warnings; ///< What the format could not hold.
};

/// The map as the content of `file`, whose extension picks the format and to which paths are relative.
/// External tilesets are only referred to, and an LDtk level becomes a Tiled map. Throws Error or Cancelled.
SerializedFile serializeMap(const Map& map, const std::filesystem::path& file, Progress* progress = nullptr);
SerializedFile serializeTileset(const Tileset& tileset, const std::filesystem::path& file);
SerializedFile serializeTemplate(const ObjectTemplate& content);

} // namespace tileweld
