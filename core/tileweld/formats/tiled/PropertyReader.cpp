#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

namespace tileweld::io {
namespace {

Property readProperty(const Element& element);

std::string typeOfJsonValue(const Node& value)
{
    switch (value.kind) {
    case Node::Kind::Object:
        return "class";
    case Node::Kind::Array:
        return "list";
    case Node::Kind::Literal:
        if (value.value == "true" || value.value == "false") {
            return "bool";
        }
        return value.value.find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    default:
        return "string";
    }
}

Property readBareProperty(const Element& value);

void readJsonValue(const Element& value, Property& property)
{
    if (value.is(Node::Kind::Object) || value.is(Node::Kind::Array)) {
        property.type = typeOfJsonValue(value.node());
        for (const Element& member : value.items()) {
            const bool isTyped =
                value.is(Node::Kind::Array) && member.is(Node::Kind::Object) && member.has("type");
            property.members.push_back(isTyped ? readProperty(member) : readBareProperty(member));
        }
    } else if (value && !value.is(Node::Kind::Null)) {
        property.value = value.node().value;
    }
}

/// A JSON value that does not state its type.
Property readBareProperty(const Element& value)
{
    Property property{.name = std::string(value.node().name), .type = typeOfJsonValue(value.node())};
    remember(property.preserved, value).isBareValue = true;
    readJsonValue(value, property);
    return property;
}

Property readProperty(const Element& element)
{
    Property property;
    remember(property.preserved, element);
    propertyFields(element, property);
    const Element value = element.member("value");
    if (element.isJson()) {
        readJsonValue(value, property);
    } else if (property.type == "class") {
        property.members = readProperties(element);
    } else if (property.type == "list") {
        for (const Element& item : element.list(lists::items)) {
            property.members.push_back(readProperty(item));
        }
    } else {
        property.value = value ? value.node().value : element.content();
    }
    return property;
}

} // namespace

Properties readOldProperties(const Element& values, const Element& types)
{
    std::map<std::string_view, std::string> typeByName;
    for (const Element& type : types.items()) {
        typeByName[type.node().name] = type.as(Words{});
    }
    Properties properties;
    for (const Element& value : values.items()) {
        Property& property = properties.emplace_back(readBareProperty(value));
        if (const auto type = typeByName.find(property.name);
            type != typeByName.end() && value.node().isScalar()) {
            property.type = type->second;
        }
    }
    return properties;
}

Properties readProperties(const Element& owner)
{
    if (owner.isJson() && owner.child("properties").is(Node::Kind::Object)) {
        return readOldProperties(owner.child("properties"), owner.child("propertytypes"));
    }
    Properties properties;
    for (const Element& element : owner.list(lists::properties)) {
        properties.push_back(readProperty(element));
    }
    return properties;
}

} // namespace tileweld::io
