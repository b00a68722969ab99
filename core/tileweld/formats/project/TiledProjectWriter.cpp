#include "tileweld/base/Text.h"
#include "tileweld/formats/project/JsonValues.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/project/WorldFile.h"

namespace tileweld {
namespace io {
namespace {

Json typedEntryOf(const Property& property, const char* customTypeKey);

Json bareValueOf(const Property& property)
{
    if (property.as<ClassValue>() != nullptr || property.as<ListValue>() != nullptr) {
        Json json = property.as<ClassValue>() != nullptr ? Json::object() : Json::array();
        for (const Property& member : property.members()) {
            if (json.is_object()) {
                json[member.name] = bareValueOf(member);
            } else {
                json.push_back(typedEntryOf(member, "propertytype"));
            }
        }
        return json;
    }
    const bool isLiteral = property.as<bool>() != nullptr || property.as<std::int64_t>() != nullptr ||
                           property.as<double>() != nullptr || property.as<ObjectValue>() != nullptr;
    return isLiteral ? Json::parse(property.text(), nullptr, false) : Json(property.text());
}

Json typedEntryOf(const Property& property, const char* customTypeKey)
{
    const bool wasBare = property.preserved.form && property.preserved.form->isBareValue;
    Json entry = wasBare ? Json::object() : asRead(property.preserved);
    entry["type"] = property.type();
    if (property.as<OpaqueValue>() == nullptr || !entry.contains("value")) {
        entry["value"] = bareValueOf(property);
    }
    if (!property.customType.empty()) {
        entry[customTypeKey] = property.customType;
    }
    return entry;
}

Json typeEntryOf(const PropertyType& type)
{
    Json entry = asRead(type.preserved);
    // An older file's types stay as short as they were.
    const auto put = [&](const char* key, const Json& value, const Json& ifAbsent) {
        if (!type.preserved.form || entry.contains(key) || value != ifAbsent) {
            entry[key] = value;
        }
    };
    entry["id"] = type.id;
    entry["name"] = type.name;
    put("type", type.isClass ? "class" : "enum", "enum");
    if (!type.isClass) {
        put("storageType", type.storesNumber ? "int" : "string", "string");
        put("values", type.values, Json::array());
        put("valuesAsFlags", type.hasFlags, false);
        return entry;
    }
    Json members = Json::array();
    for (const Property& member : type.members) {
        members.emplace_back(typedEntryOf(member, "propertyType"))["name"] = member.name;
    }
    put("members", members, Json::array());
    put("useAs", type.uses, Json::array({"property"}));
    put("drawFill", type.drawsFill, true);
    if (type.color.empty()) {
        entry.erase("color");
    } else {
        entry["color"] = type.color;
    }
    return entry;
}

/// As Qt indents JSON, with sorted keys, so that Tiled's next save changes nothing.
void appendIndentedJson(const Json& json, std::size_t depth, std::string& text)
{
    if (!json.is_structured()) {
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
        return;
    }
    std::vector<std::pair<std::string, const Json*>> items;
    for (const auto& item : json.items()) {
        items.emplace_back(json.is_object() ? item.key() : "", &item.value());
    }
    std::ranges::stable_sort(items, {}, &std::pair<std::string, const Json*>::first);
    text += json.is_object() ? '{' : '[';
    for (const char* separator = "\n"; const auto& [key, value] : items) {
        text.append(std::exchange(separator, ",\n")).append(4 * (depth + 1), ' ');
        if (json.is_object()) {
            appendIndentedJson(key, 0, text);
            text += ": ";
        }
        appendIndentedJson(*value, depth + 1, text);
    }
    text.append("\n").append(4 * depth, ' ') += json.is_object() ? '}' : ']';
}

} // namespace
} // namespace io

std::string serializeProjectFile(const ProjectFile& content)
{
    if (content.isWorld()) {
        return serializeWorld(content, content.path);
    }
    if (content.isSettings()) {
        return serializeSettingsFile(content);
    }
    io::Json root = io::asRead(content.preserved, {{"automappingRulesFile", ""},
                                                   {"commands", io::Json::array()},
                                                   {"extensionsPath", "extensions"},
                                                   {"folders", io::Json::array({"."})}});
    if (content.hasOldObjectTypes) {
        root.erase("objectTypesFile");
    }
    if (!content.types.empty() || root.contains("propertyTypes")) {
        io::Json types = io::Json::array();
        std::ranges::transform(content.types, std::back_inserter(types), io::typeEntryOf);
        root["propertyTypes"] = std::move(types);
    }
    std::string text;
    io::appendIndentedJson(root, 0, text);
    return text + '\n';
}

} // namespace tileweld
