#include "files/References.h"

namespace tileweld {

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second)
{
    std::error_code ignored;
    return !first.empty() && (first == second || std::filesystem::equivalent(first, second, ignored));
}

std::vector<const Image*> imagesOf(const Map& map)
{
    std::vector<const Image*> images;
    for (const MapTileset& entry : map.tilesets) {
        images.push_back(&entry.tileset->image);
        for (const auto& [id, tile] : entry.tileset->tiles) {
            images.push_back(&tile.image);
        }
    }
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* layer = placed.layer->as<ImageLayer>()) {
            images.push_back(&layer->image);
        }
    }
    std::erase_if(images, [](const Image* image) { return image->isEmpty(); });
    return images;
}

} // namespace tileweld
