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

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::any_of(names, [&](std::string_view known) { return isSameSettingName(name, known); });
}

bool meansSensor(std::string_view name)
{
    return isAnyOf(name, {"sensor", "is_sensor", "is_trigger"});
}

/// The map's own, or else its class's, with its meaning as its value.
std::optional<Property> mapSetting(const Map& map, std::string_view name)
{
    const Property* property = findSetting(map.properties, name);
    if (const PropertyType* type = findClass(map.types(), map.className, "map");
        type != nullptr && property == nullptr) {
        property = findSetting(type->members, name);
        property = property != nullptr && meaningOf(*property, map.types()).empty() ? nullptr : property;
    }
    return property != nullptr ? std::optional(Property{property->name, meaningOf(*property, map.types())})
                               : std::nullopt;
}

bool meansBody(std::string_view name)
{
    return isAnyOf(name, {"collision_body", "body_type"});
}

} // namespace

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> words)
{
    name = trimmed(name);
    return isAnyOf(name, words) ||
           ((name.ends_with('s') || name.ends_with('S')) && isAnyOf(name.substr(0, name.size() - 1), words));
}

bool isSettingName(std::string_view name)
{
    return meansCollides({std::string(name)}) || meansSensor(name) || meansBody(name) ||
           isAnyOf(name, {setting::group, setting::oneWay, setting::dots, setting::intGridValue,
                          setting::intGridGroup, setting::cell, setting::tags, setting::entityTags});
}

OwnSettings settingsOf(const Properties& properties, PropertyTypes types)
{
    OwnSettings settings;
    for (const Property& property : properties) {
        const auto meaning = [&] { return std::string(trimmed(meaningOf(property, types))); };
        if (meansCollides(property)) {
            if (const std::optional<bool> value = parseSwitch(meaning())) {
                settings.collides = *value && settings.collides.value_or(true);
            }
        } else if (!settings.oneWay && isSameSettingName(property.name, setting::oneWay)) {
            settings.oneWay = parseSwitch(meaning());
        } else if (!settings.group && isSameSettingName(property.name, setting::group) &&
                   !meaning().empty()) {
            settings.group = meaning();
        } else if (!settings.sensor && meansSensor(property.name)) {
            settings.sensor = parseSwitch(meaning());
        } else if (!settings.body && meansBody(property.name)) {
            settings.body = parseBody(meaning());
        }
    }
    return settings;
}

Material materialOf(const Properties& properties, PropertyTypes types)
{
    const auto meaning = [&](std::string_view name) {
        const Property* property = findSetting(properties, name);
        return property != nullptr ? std::string(trimmed(meaningOf(*property, types))) : "";
    };
    return {meaning(setting::material), parseCoefficient(meaning(setting::friction)),
            parseCoefficient(meaning(setting::restitution))};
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
    const std::optional<Property> property = mapSetting(map, setting::weld);
    if (!property || trimmed(property->text()).empty()) {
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
    const std::optional<Property> property = mapSetting(map, setting::method);
    if (!property || trimmed(property->text()).empty()) {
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
    const std::optional<Property> property = mapSetting(map, setting::border);
    return property && parseSwitch(property->text()).value_or(false);
}

std::vector<Message> unreadableSettings(const Map& map)
{
    std::vector<Message> warnings;
    const auto check = [&](const Properties& properties, const auto& describeOwner) {
        for (const Property& property : properties) {
            const bool isSwitch = meansCollides(property) ||
                                  isSameSettingName(property.name, setting::oneWay) ||
                                  isSameSettingName(property.name, setting::border);
            if (isSwitch && !trimmed(property.text()).empty() &&
                !parseSwitch(meaningOf(property, map.types()))) {
                warnings.push_back(
                    {map.path, describeOwner() + ", property " + inQuotes(property.name),
                     inQuotes(property.text()) + " is neither true nor false, so it is ignored"});
            } else if (isAnyOf(property.name, {setting::friction, setting::restitution}) &&
                       !trimmed(property.text()).empty() && !parseCoefficient(property.text())) {
                warnings.push_back({map.path, describeOwner() + ", property " + inQuotes(property.name),
                                    inQuotes(property.text()) + " is no number from 0 up, so it is ignored"});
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

std::string sensorGroupFor(const std::string& group)
{
    return group == defaultGroup ? "sensor" : group + "_sensor";
}

bool alwaysSenses(std::string_view group)
{
    return group == "sensor" || group.ends_with("_sensor");
}

bool isSensor(const Map& map, std::string_view group)
{
    if (alwaysSenses(group)) {
        return true;
    }
    // A neighbour may lack the group, so only its own list counts, and not what the name suggests.
    const auto sensesIn = [&](const Shared<Map>& level) {
        return (map.isWorld() || mapSetting(*level, setting::sensors)) && isSensor(*level, group);
    };
    if (map.isWorld() && findSetting(map.properties, setting::sensors) == nullptr) {
        return std::ranges::any_of(map.levels, sensesIn);
    }
    if (!map.isWorld() && std::ranges::any_of(map.levels, sensesIn)) {
        return true;
    }
    const std::optional<Property> list = mapSetting(map, setting::sensors);
    if (!list) {
        std::optional<bool> stated;
        for (const GroupSettings& entry : map.settingsFile() != nullptr
                                              ? std::span(map.settingsFile()->groups)
                                              : std::span<const GroupSettings>()) {
            stated = entry.name == group && entry.sensor ? entry.sensor : stated;
        }
        return stated.value_or(hasSensorName(group));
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
