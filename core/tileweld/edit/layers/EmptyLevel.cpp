#include "tileweld/edit/layers/EmptyLevel.h"

#include "tileweld/collision/rules/Settings.h"

namespace tileweld {

Map emptiedLike(const Map& sibling)
{
    Map map = sibling;
    map.preserved = {};
    map.nextObjectId = 1;
    std::erase_if(map.properties, [](const Property& property) { return !isSettingName(property.name); });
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
