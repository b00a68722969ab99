#include "tileweld/export/Export.h"

#include <set>

namespace tileweld {
namespace {

std::set<std::filesystem::path> filesOfMap(const Map& map)
{
    std::set<std::filesystem::path> files{map.path};
    const auto addTemplate = [&](const MapObject& object) {
        if (object.objectTemplate) {
            files.insert(object.objectTemplate->path);
        }
    };
    for (const MapTileset& entry : map.tilesets) {
        files.insert({entry.tileset->path, entry.tileset->image.path});
        for (const auto& [id, tile] : entry.tileset->tiles) {
            files.insert(tile.image.path);
            std::ranges::for_each(tile.shapes, addTemplate);
        }
    }
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* images = placed.layer->as<ImageLayer>()) {
            files.insert(images->image.path);
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                addTemplate(*object);
            }
        }
    }
    return files;
}

} // namespace

void refuseToOverwriteInput(const std::filesystem::path& file, const Map& map,
                            const std::vector<std::filesystem::path>& otherInputs)
{
    std::set<std::filesystem::path> inputs = filesOfMap(map);
    inputs.insert(otherInputs.begin(), otherInputs.end());
    for (const Shared<Map>& level : map.levels) {
        inputs.merge(filesOfMap(*level));
    }
    if (isWorldFile(file)) {
        inputs.insert(file); // A map does not know the worlds that it is in.
    }
    for (const std::filesystem::path& input : inputs) {
        std::error_code absent;
        if (std::filesystem::equivalent(file, input, absent)) {
            throw Error({.file = file,
                         .cause = "the map is made from this file, so the output may not replace it; "
                                  "choose another name"});
        }
    }
}

} // namespace tileweld
