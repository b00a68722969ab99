#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/ldtk/LdtkImport.h"

namespace tileweld::io {
namespace {

/// A point or a tile rectangle, as its numbers with commas between.
std::string joinedFieldMembers(const Element& value)
{
    std::string text;
    for (const Element& member : value.items()) {
        text.append(text.empty() ? "" : ",").append(member.node().value);
    }
    return text;
}

Property importFieldValue(std::string_view type, const Element& value, const EntityIds& ids)
{
    if (value.is(Node::Kind::Array)) {
        constexpr std::string_view prefix = "Array<";
        const bool saysArray = type.starts_with(prefix) && type.ends_with('>');
        const std::string_view itemType =
            saysArray ? type.substr(prefix.size(), type.size() - prefix.size() - 1) : type;
        ListValue list;
        for (const Element& item : value.items()) {
            list.items.push_back(importFieldValue(itemType, item, ids));
        }
        return {.value = std::move(list)};
    }
    if (value.is(Node::Kind::Null)) {
        return {};
    }
    if (value.is(Node::Kind::Object) && type == "EntityRef") {
        // Tiled's references stay within a map, so one to another level stays an iid.
        const std::string iid = value.words("entityIid");
        const auto id = ids.find(iid);
        return id == ids.end() ? Property{.value = iid} : Property{.value = ObjectValue{id->second}};
    }
    if (value.is(Node::Kind::Object)) {
        return {.value = joinedFieldMembers(value)};
    }
    const std::map<std::string_view, std::string> types{
        {"Int", "int"}, {"Float", "float"}, {"Bool", "bool"}, {"Color", "color"}, {"FilePath", "file"}};
    const auto known = types.find(type);
    return {.value = parsePropertyValue(known == types.end() ? "string" : known->second, value.node().value)};
}

} // namespace

EntityIds numberEntities(const std::vector<Element>& instances, Map& map)
{
    std::map<std::string, int> uses;
    for (const Element& instance : instances) {
        for (const Element& entity : instance.array("entityInstances")) {
            ++uses[entity.words("iid")];
        }
    }
    EntityIds ids;
    for (const auto& [iid, count] : uses) {
        if (count == 1) {
            ids[iid] = map.nextObjectId++;
        }
    }
    return ids;
}

Properties importFields(const Element& owner, const EntityIds& ids)
{
    Properties properties;
    for (const Element& field : owner.array("fieldInstances")) {
        if (const Element value = field.child("__value")) {
            properties.push_back(importFieldValue(field.words("__type"), value, ids));
            properties.back().name = field.words("__identifier");
        }
    }
    std::string tags;
    for (const Element& tag : owner.array("__tags")) {
        tags += (tags.empty() ? "" : ",") + tag.as(Words{});
    }
    if (!tags.empty()) {
        properties.push_back(
            {std::string(findSetting(properties, setting::tags) == nullptr ? setting::tags
                                                                           : setting::entityTags),
             tags});
    }
    if (const std::string iid = owner.words("iid");
        !iid.empty() && findSetting(properties, "iid") == nullptr) {
        properties.push_back({.name = "iid", .value = iid});
    }
    std::ranges::stable_sort(properties, {}, &Property::name);
    return properties;
}

Layer importEntities(const Element& instance, const EntityIds& ids, Map& map)
{
    ObjectLayer layer{.drawsByIndex = true};
    const double cellSize = instance.get("__gridSize", ldtkSize, map.grid.tileWidth);
    for (const Element& entity : instance.array("entityInstances")) {
        const auto id = ids.find(entity.words("iid"));
        const std::string name = entity.words("__identifier");
        const Vec2 size{entity.get("width", Pixels{}, cellSize), entity.get("height", Pixels{}, cellSize)};
        const Vec2 pivot = entity.has("__pivot") ? readLdtkPair(entity, "__pivot") : Vec2();
        layer.objects.edit().emplace_back(
            MapObject{.id = id != ids.end() ? id->second : map.nextObjectId++,
                      .name = name,
                      .className = name,
                      .position = readLdtkPair(entity, "px") - Vec2{pivot.x * size.x, pivot.y * size.y},
                      .size = size,
                      .properties = importFields(entity, ids)});
    }
    return {.content = std::move(layer)};
}

} // namespace tileweld::io
