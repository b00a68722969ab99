#pragma once

#include "tileweld/export/godot/GodotFile.h"

#include <set>

namespace tileweld {

/// Refers to a map's pictures from a Godot 4 scene, and says once what is lost of each thing.
class GodotPictures {
public:
    GodotPictures(const ExportJob& job, GodotFile& file);

    /// Empty, with a warning, if Godot cannot load it.
    std::string textureOf(const Image& image, const std::string& place);
    /// Null, with a warning, unless the tile exists.
    const Image* imageOf(const TileRef& tile);
    void warn(const std::string& place, const std::string& cause);

    /// Writes the visibility, tint and opacity of the last node.
    void addLook(const PlacedLayer& layer, double opacity = 1, bool visible = true);

private:
    const ExportJob* m_job;
    GodotFile* m_file;
    std::filesystem::path m_folder;
    std::set<std::pair<std::string, std::string>> m_warned;
};

std::string placeOfTileset(const TileRef& tile);

} // namespace tileweld
