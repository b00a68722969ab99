#include "tileweld/edit/layers/EmptyLevel.h"

#include "tileweld/base/Text.h"

namespace tileweld {

Map emptiedLike(const Map& sibling)
{
    Map map = sibling;
    map.preserved = {};
    map.nextObjectId = 1;
    // How it collides holds for the new level too, but not where it exports or what was accepted in it.
    std::erase_if(map.properties, [](const Property& property) {
        const std::string name = asciiLowercase(property.name);
        return !name.starts_with("collision") || name.find("export") != std::string::npos ||
               name.find("accepted") != std::string::npos;
    });
    for (const PlacedLayer& placed : sibling.allLayers()) {
        Layer& layer = *map.findLayer(placed.layer->id);
        layer.preserved = {};
        if (auto* tiles = layer.as<TileLayer>()) {
            tiles->cells = {};
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            objects->objects = {};
        }
    }
    return map;
}

} // namespace tileweld
