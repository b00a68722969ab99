#include "tileweld/collision/rules/Settings.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

namespace tileweld {
namespace {

constexpr std::array<std::string_view, 4> namesOfCollides{setting::collides, "collide", "collidable",
                                                          "solid"};

bool meansCollides(const Property& property)
{
    return std::ranges::any_of(namesOfCollides,
                               [&](std::string_view name) { return isSameSettingName(property.name, name); });
}

/// Whether `name` is one of `words` or its plural, in any case.
bool isOneOf(std::string_view name, std::initializer_list<std::string_view> words)
{
    std::string word = asciiLowercase(trimmed(name));
    if (word.ends_with('s')) {
        word.pop_back();
    }
    return std::ranges::find(words, word) != words.end();
}

} // namespace

OwnSettings OwnSettings::over(const OwnSettings& farther) const
{
    return {collides ? collides : farther.collides, oneWay ? oneWay : farther.oneWay,
            group ? group : farther.group};
}

OwnSettings settingsOf(const Properties& properties)
{
    OwnSettings settings;
    for (const Property& property : properties) {
        if (meansCollides(property)) {
            if (const std::optional<bool> value = parseSwitch(property.text())) {
                settings.collides = *value && settings.collides.value_or(true);
            }
        } else if (!settings.oneWay && isSameSettingName(property.name, setting::oneWay)) {
            settings.oneWay = parseSwitch(property.text());
        } else if (!settings.group && isSameSettingName(property.name, setting::group) &&
                   !trimmed(property.text()).empty()) {
            settings.group = trimmed(property.text());
        }
    }
    return settings;
}

OwnSettings settingsOf(const MapObject& object)
{
    const OwnSettings own = settingsOf(object.properties);
    return object.objectTemplate ? own.over(settingsOf(object.objectTemplate->object)) : own;
}

OwnSettings settingsOf(const Layer& layer)
{
    const OwnSettings own = settingsOf(layer.properties);
    return isOneOf(layer.name, {"collision", "collider"}) ? own.over({.collides = true}) : own;
}

OwnSettings settingsOf(const PlacedLayer& layer)
{
    OwnSettings settings = settingsOf(*layer.layer);
    for (std::size_t depth = layer.groups.size(); depth > 0; --depth) {
        settings = settings.over(settingsOf(*layer.groups[depth - 1]));
    }
    return layer.parallax != Vec2{1, 1} ? settings.over({.collides = false}) : settings;
}

void setCollides(Properties& properties, std::optional<bool> collides)
{
    const auto isSwitch = [](const Property& property) {
        return meansCollides(property) && parseSwitch(property.text()).has_value();
    };
    if (!collides) {
        std::erase_if(properties, isSwitch);
        return;
    }
    if (std::ranges::none_of(properties, isSwitch)) {
        setSetting(properties, setting::collides, *collides);
    }
    for (Property& property : properties) {
        if (isSwitch(property) && parseSwitch(property.text()) != collides) {
            property.value = *collides;
        }
    }
}

double weldOf(const Map& map)
{
    const Property* property = findSetting(map.properties, setting::weld);
    if (property == nullptr || trimmed(property->text()).empty()) {
        return 0;
    }
    const std::optional<double> weld = parseNumber(property->text());
    if (!weld || *weld < 0) {
        throw Error({map.path, "map property " + inQuotes(property->name),
                     inQuotes(property->text()) + " is not a distance in pixels, such as 0.5"});
    }
    return *weld;
}

std::optional<Method> parseMethod(std::string_view name)
{
    const auto found = std::ranges::find_if(
        methodNames, [&](std::string_view known) { return isSameSettingName(name, known); });
    return found != methodNames.end() ? std::optional(static_cast<Method>(found - methodNames.begin()))
                                      : std::nullopt;
}

Method methodOf(const Map& map)
{
    const Property* property = findSetting(map.properties, setting::method);
    if (property == nullptr || trimmed(property->text()).empty()) {
        return Method::Exact;
    }
    const std::optional<Method> method = parseMethod(property->text());
    if (!method) {
        throw Error({map.path, "map property " + inQuotes(property->name),
                     inQuotes(property->text()) + " is not one of exact, dots and per-tile"});
    }
    if (method == Method::Dots && map.grid.orientation != Orientation::Orthogonal) {
        throw Error({map.path, "", "the dots method is only for orthogonal maps"});
    }
    return *method;
}

Method statedMethod(const Properties& mapProperties)
{
    const Property* named = findSetting(mapProperties, setting::method);
    return named != nullptr ? parseMethod(named->text()).value_or(Method::Exact) : Method::Exact;
}

void setMethod(Properties& mapProperties, Method method)
{
    if (method == Method::Exact) {
        removeSetting(mapProperties, setting::method);
    } else {
        setSetting(mapProperties, setting::method,
                   std::string(methodNames.at(static_cast<std::size_t>(method))));
    }
}

bool hasBorder(const Map& map)
{
    const Property* property = findSetting(map.properties, setting::border);
    return property != nullptr && parseSwitch(property->text()).value_or(false);
}

std::vector<Message> unreadableSwitches(const Map& map)
{
    std::vector<Message> warnings;
    const auto check = [&](const Properties& properties, const auto& describeOwner) {
        for (const Property& property : properties) {
            const bool isSwitch = meansCollides(property) ||
                                  isSameSettingName(property.name, setting::oneWay) ||
                                  isSameSettingName(property.name, setting::border);
            if (isSwitch && !trimmed(property.text()).empty() && !parseSwitch(property.text())) {
                warnings.push_back(
                    {map.path, describeOwner() + ", property " + inQuotes(property.name),
                     inQuotes(property.text()) + " is neither true nor false, so it is ignored"});
            }
        }
    };
    check(map.properties, [] { return std::string("the map"); });
    for (const MapTileset& entry : map.tilesets) {
        for (const auto& tile : entry.tileset->tiles) {
            const auto describe = [&] {
                return "tile " + std::to_string(tile.first) + " of tileset " + inQuotes(entry.tileset->name);
            };
            check(tile.second.properties, describe);
            for (const MapObject& shape : tile.second.shapes) {
                check(shape.properties, describe);
            }
        }
    }
    for (const PlacedLayer& placed : map.allLayers()) {
        check(placed.layer->properties, [&] { return "layer " + inQuotes(placed.layer->name); });
        if (const auto* layer = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *layer->objects) {
                check(object->properties, [&] { return "object " + std::to_string(object->id); });
            }
        }
    }
    return warnings;
}

bool isSensor(const Map& map, std::string_view group)
{
    const Property* list = findSetting(map.properties, setting::sensors);
    if (list == nullptr) {
        return hasSensorName(group);
    }
    // A name with a comma in it is a run of the list's items.
    const std::string items = list->text();
    const std::vector<std::string_view> names = commaSeparated(items);
    return !std::ranges::search(names, commaSeparated(group)).empty();
}

bool hasSensorName(std::string_view group)
{
    return isOneOf(group, {"sensor", "trigger", "water", "ladder"});
}

void setSensors(Map& map, const std::vector<std::string>& groups)
{
    std::string list;
    for (const std::string& group : groups) {
        list += (list.empty() ? "" : ",") + group;
    }
    setSetting(map.properties, setting::sensors, list);
}

} // namespace tileweld
