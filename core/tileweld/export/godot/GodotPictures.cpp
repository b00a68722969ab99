#include "tileweld/export/godot/GodotPictures.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/godot/GodotValues.h"
#include "tileweld/formats/files/References.h"

namespace tileweld {

GodotPictures::GodotPictures(const ExportJob& job, GodotFile& file) : m_job(&job), m_file(&file)
{
    const std::filesystem::path& scene = job.options.file.empty() ? job.map.place() : job.options.file;
    m_folder = io::absolutePath(scene.empty() ? "level.tscn" : scene).parent_path();
}

std::string GodotPictures::textureOf(const Image& image, const std::string& place)
{
    constexpr std::array<std::string_view, 7> imported{".png", ".jpg", ".jpeg", ".webp",
                                                       ".bmp", ".tga", ".svg"};
    if (std::ranges::count(imported, asciiLowercase(toUtf8(image.path.extension()))) == 0) {
        warn(place, "Godot needs the picture as a PNG, JPEG, WebP, BMP, TGA or SVG file, so it is left out");
        return {};
    }
    if (!image.transparentColor.empty()) {
        warn(place, "Godot has no transparent colour, so that colour will show");
    }
    return m_file->texture(io::makeReference(image.path, m_folder));
}

const Image* GodotPictures::imageOf(const TileRef& tile)
{
    if (tile.tileset == nullptr || !tile.tileset->hasTile(tile.id)) {
        warn(placeOfTileset(tile), "tiles that no tileset has are left out");
        return nullptr;
    }
    if (const Tile* entry = tile.tileset->findTile(tile.id); entry != nullptr && !entry->animation.empty()) {
        warn(placeOfTileset(tile), "animated tiles stand still in the scene");
    }
    return &tile.tileset->imageOf(tile.id);
}

void GodotPictures::warn(const std::string& place, const std::string& cause)
{
    if (m_warned.emplace(place, cause).second) {
        m_job->warnings.push_back({.place = place, .cause = cause});
    }
}

void GodotPictures::addLook(const PlacedLayer& layer, double opacity, bool visible)
{
    constexpr std::array<double, 4> white{1, 1, 1, 1};
    std::array color{1.0, 1.0, 1.0, layer.opacity * opacity};
    std::vector<const Layer*> owners = layer.groups;
    owners.push_back(layer.layer);
    for (const Layer* owner : owners) {
        std::ranges::transform(color, channelsOfColor(owner->tintColor).value_or(white), color.begin(),
                               std::multiplies());
        if (!owner->blendMode.empty() || owner->parallax != Vec2{1, 1}) {
            warn("layer " + inQuotes(owner->name), "the scene has no parallax or blend modes");
        }
    }
    m_file->nodes() << (layer.visible && visible ? "" : "visible = false\n")
                    << (color == white ? "" : "modulate = " + godotColor(color) + '\n');
}

std::string placeOfTileset(const TileRef& tile)
{
    return tile.tileset != nullptr ? "tileset " + inQuotes(tile.tileset->name) : "";
}

} // namespace tileweld
