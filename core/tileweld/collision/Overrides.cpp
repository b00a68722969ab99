#include "tileweld/collision/Overrides.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"

#include <set>

namespace tileweld {
namespace {

Error unknownName(const Map& map, const std::string& kind, const std::string& name,
                  const std::set<std::string>& known)
{
    return Error(
        {map.path, "",
         "no " + kind + " is called " + inQuotes(name) +
             (known.empty() ? "; the map has none" : "; the " + kind + "s are " + listed(known, inQuotes))});
}

/// The properties of every layer with that name.
std::vector<Properties*> propertiesOfLayers(Map& map, const std::string& name)
{
    std::vector<Properties*> found;
    std::set<std::string> known;
    for (const PlacedLayer& placed : map.allLayers()) {
        known.insert(placed.layer->name);
        const Property* number = findSetting(placed.layer->properties, setting::intGridValue);
        // An IntGrid value that is solid by its name would not follow its LDtk layer's switch.
        const bool followsGroup = number != nullptr && !placed.groups.empty() &&
                                  placed.groups.back()->name == name &&
                                  settingsOf(*placed.layer) != settingsOf(placed.layer->properties);
        if (placed.layer->name == name || (number != nullptr && number->text() == name) || followsGroup) {
            found.push_back(&map.findLayer(placed.layer->id)->properties);
        }
    }
    if (found.empty()) {
        throw unknownName(map, "layer", name, known);
    }
    return found;
}

/// Those that layers and tiles name. A group may have no shapes until a tile is placed.
std::set<std::string> groupsNamedIn(const Map& map)
{
    std::set<std::string> groups;
    const auto add = [&](const OwnSettings& settings, std::string_view className = {}) {
        groups.insert(settings.group.value_or(std::string(trimmed(className))));
    };
    for (const PlacedLayer& placed : map.allLayers()) {
        add(settingsOf(placed));
    }
    for (const MapTileset& entry : map.tilesets) {
        for (const auto& [id, tile] : entry.tileset->tiles) {
            add(settingsOf(tile.properties));
            for (const MapObject& shape : tile.shapes) {
                add(settingsOf(shape), shape.className);
            }
        }
    }
    groups.erase("");
    return groups;
}

void requireGroups(const Map& map, const std::vector<std::string>& names)
{
    std::set<std::string> known = groupsNamedIn(map);
    if (std::ranges::all_of(names, [&](const std::string& name) { return known.contains(name); })) {
        return;
    }
    for (const CollisionGroup& group : merge(map).groups) {
        known.insert(group.name());
    }
    for (const std::string& name : names) {
        if (!known.contains(name)) {
            throw unknownName(map, "collision group", name, known);
        }
    }
}

} // namespace

Map withOverrides(Map map, const Overrides& overrides)
{
    if (overrides.method) {
        setSetting(map.properties, setting::method,
                   std::string(methodNames[static_cast<std::size_t>(*overrides.method)]));
    }
    if (overrides.border) {
        setSetting(map.properties, setting::border, true);
    }
    if (overrides.weld) {
        setSetting(map.properties, setting::weld, *overrides.weld);
    }
    for (const bool collides : {true, false}) {
        for (const std::string& name : collides ? overrides.solidLayers : overrides.ignoredLayers) {
            for (Properties* properties : propertiesOfLayers(map, name)) {
                setCollides(*properties, collides);
            }
        }
    }
    for (const auto& [name, group] : overrides.layerGroups) {
        for (Properties* properties : propertiesOfLayers(map, name)) {
            setSetting(*properties, setting::group, group);
        }
    }
    if (!overrides.sensors.empty()) {
        requireGroups(map, overrides.sensors);
        setSensors(map, overrides.sensors);
    }
    return map;
}

} // namespace tileweld
