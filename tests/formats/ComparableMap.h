#pragma once

#include "tileweld/base/Text.h"
#include "tileweld/model/Map.h"

// Two readings of one map compare unequal as they are: they have their own paths and template objects, and
// XML and JSON spell numbers differently. These functions take that away.
namespace tileweld::test {

inline void makeComparable(Properties& properties)
{
    for (Property& property : properties) {
        if (const std::optional<bool> on = parseSwitch(property.value); on && property.type == "bool") {
            property.value = *on ? "true" : "false";
        } else if (const std::optional<double> number = parseNumber(property.value);
                   number && property.type != "string") {
            property.value = formatNumber(*number);
        }
        makeComparable(property.members);
    }
}

inline void makeComparable(MapObject& object)
{
    makeComparable(object.properties);
    if (object.objectTemplate) {
        object.properties.push_back({.name = "(template)", .value = toUtf8(object.objectTemplate->path)});
        object.objectTemplate = nullptr;
    }
}

inline void makeComparable(std::vector<Layer>& layers)
{
    for (Layer& layer : layers) {
        makeComparable(layer.properties);
        if (auto* group = layer.as<GroupLayer>()) {
            makeComparable(group->layers);
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            for (Shared<MapObject>& object : objects->objects.edit()) {
                makeComparable(object.edit());
            }
        }
    }
}

inline Map comparable(Map map)
{
    map.path.clear();
    makeComparable(map.properties);
    makeComparable(map.layers);
    for (MapTileset& entry : map.tilesets) {
        Tileset& tileset = entry.tileset.edit();
        makeComparable(tileset.properties);
        for (auto& [id, tile] : tileset.tiles) {
            makeComparable(tile.properties);
            for (MapObject& shape : tile.shapes) {
                makeComparable(shape);
            }
        }
        std::erase_if(tileset.tiles, [](const auto& tile) { return tile.second == Tile(); });
    }
    return map;
}

} // namespace tileweld::test
