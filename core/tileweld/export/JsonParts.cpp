#include "tileweld/export/JsonParts.h"

#include "tileweld/base/Text.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

std::string jsonOfValue(const Property& property)
{
    if (property.as<ClassValue>() != nullptr) {
        return jsonOfProperties(property.members());
    }
    if (property.as<ListValue>() != nullptr) {
        std::string items;
        for (const Property& item : property.members()) {
            items += (items.empty() ? "" : ", ") + jsonOfValue(item);
        }
        return '[' + items + ']';
    }
    const auto* number = property.as<double>();
    const bool isBare = property.as<bool>() != nullptr || property.as<std::int64_t>() != nullptr ||
                        property.as<ObjectValue>() != nullptr ||
                        (number != nullptr && std::isfinite(*number));
    return isBare ? property.text() : jsonString(property.text());
}

} // namespace

std::string jsonOfProperties(const Properties& properties)
{
    std::string members;
    for (const Property& property : properties) {
        members += (members.empty() ? "" : ", ") + jsonString(property.name) + ": " + jsonOfValue(property);
    }
    return '{' + members + '}';
}

std::string jsonOfMaterial(const Material& material)
{
    return R"({"name": )" + jsonString(material.name) +
           (material.friction ? R"(, "friction": )" + formatNumber(*material.friction) : "") +
           (material.restitution ? R"(, "restitution": )" + formatNumber(*material.restitution) : "") + '}';
}

void writeJsonFacts(TextWriter& out, const ObjectFacts& object)
{
    out << R"("id": )" << std::to_string(object.id) << R"(, "name": )" << jsonString(object.name)
        << R"(, "class": )" << jsonString(object.className) << R"(, "layer": )" << jsonString(object.layer);
    out << (object.level.empty() ? "" : R"(, "level": )" + jsonString(object.level));
    (out << R"(, "x": )").length(object.position.x) << R"(, "y": )";
    out.length(out.isYUp() ? -object.position.y : object.position.y) << R"(, "width": )";
    out.length(object.size.x) << R"(, "height": )";
    out.length(object.size.y) << R"(, "rotation": )" << formatNumber(object.rotation) << R"(, "properties": )"
                              << jsonOfProperties(object.properties);
    if (!object.body.empty()) {
        out << R"(, "body": )" << jsonString(object.body);
    }
    if (object.material) {
        out << R"(, "material": )" << *object.material;
    }
}

} // namespace tileweld
