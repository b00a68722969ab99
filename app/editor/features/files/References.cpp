#include "editor/features/files/References.h"

#include "render/ImageCache.h"

#include <set>

namespace tileweld {

namespace {

bool usesTemplate(const MapObject& object, const std::filesystem::path& file)
{
    return object.objectTemplate && object.objectTemplate->path == file;
}

void redirectTemplate(MapObject& object, const std::filesystem::path& to)
{
    object.objectTemplate = ObjectTemplate{to, object.objectTemplate->object, true};
}

void redirectInTileset(Tileset& tileset, const std::filesystem::path& from, const std::filesystem::path& to)
{
    const auto replace = [&](std::filesystem::path& path) { path = path == from ? to : path; };
    replace(tileset.path);
    replace(tileset.image.path);
    for (auto& [id, tile] : tileset.tiles) {
        replace(tile.image.path);
        for (MapObject& shape : tile.shapes) {
            if (usesTemplate(shape, from)) {
                redirectTemplate(shape, to);
            }
        }
    }
}

} // namespace

bool referToOtherFiles(const Map& first, const Map& second)
{
    const auto pictures = [](const Map& map) {
        std::vector<std::filesystem::path> files;
        for (const PlacedLayer& placed : map.allLayers()) {
            if (const auto* layer = placed.layer->as<ImageLayer>()) {
                files.push_back(layer->image.path);
            }
        }
        return files;
    };
    return first.tilesets != second.tilesets || pictures(first) != pictures(second);
}

std::vector<Reference> missingFilesOf(const Map& map, ImageCache& images)
{
    std::set<Reference> missing;
    const auto checkTemplate = [&](const MapObject& object) {
        if (object.objectTemplate && object.objectTemplate->missing) {
            missing.insert({FileKind::Template, object.objectTemplate->path});
        }
    };
    for (const MapTileset& entry : map.tilesets) {
        if (entry.tileset->missing) {
            missing.insert({FileKind::Tileset, entry.tileset->path});
        }
        for (const auto& [id, tile] : entry.tileset->tiles) {
            std::ranges::for_each(tile.shapes, checkTemplate);
        }
    }
    map.forEachObject(checkTemplate);
    for (const Image* image : imagesOf(map)) {
        if (!image->path.empty() && images.image(*image).isNull()) {
            missing.insert({FileKind::Image, image->path});
        }
    }
    return {missing.begin(), missing.end()};
}

void redirect(Map& map, const std::filesystem::path& from, const std::filesystem::path& to)
{
    for (MapTileset& entry : map.tilesets) {
        redirectInTileset(entry.tileset.edit(), from, to);
    }
    const Map before = map;
    for (const PlacedLayer& placed : before.allLayers()) {
        Layer& layer = *map.findLayer(placed.layer->id);
        if (auto* picture = layer.as<ImageLayer>(); picture != nullptr && picture->image.path == from) {
            picture->image.path = to;
        }
    }
    map.changeObjectsIf([&](const MapObject& object) { return usesTemplate(object, from); },
                        [&](MapObject& object) { redirectTemplate(object, to); });
}

} // namespace tileweld
