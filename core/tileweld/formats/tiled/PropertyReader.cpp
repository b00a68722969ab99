#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

namespace tileweld::io {
namespace {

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

Property readBareProperty(const Element& value, std::string_view type);

/// A scalar is taken as `type`.
PropertyValue readJsonValue(const Element& value, std::string_view type)
{
    if (!value.is(Node::Kind::Object) && !value.is(Node::Kind::Array)) {
        return parsePropertyValue(type, value && !value.is(Node::Kind::Null) ? value.node().value : "");
    }
    Properties members;
    for (const Element& member : value.items()) {
        const bool isTyped =
            value.is(Node::Kind::Array) && member.is(Node::Kind::Object) && member.has("type");
        members.push_back(isTyped ? readProperty(member)
                                  : readBareProperty(member, typeOfJsonValue(member.node())));
    }
    return value.is(Node::Kind::Object) ? PropertyValue(ClassValue{std::move(members)})
                                        : ListValue{std::move(members)};
}

/// A JSON value that does not state its type.
Property readBareProperty(const Element& value, std::string_view type)
{
    Property property{std::string(value.node().name), readJsonValue(value, type)};
    remember(property.preserved, value).isBareValue = true;
    return property;
}

} // namespace

Property readProperty(const Element& element)
{
    Property property;
    std::string type;
    remember(property.preserved, element);
    propertyFields(element, property, type);
    const Element value = element.member("value");
    if (element.isJson()) {
        property.value = readJsonValue(value, type);
    } else if (type == "class") {
        property.value = ClassValue{readProperties(element)};
    } else if (type == "list") {
        Properties items;
        std::ranges::transform(element.list(lists::items), std::back_inserter(items), readProperty);
        property.value = ListValue{std::move(items)};
    } else {
        property.value =
            parsePropertyValue(type, value ? std::string(value.node().value) : element.content());
    }
    return property;
}

Properties readOldProperties(const Element& values, const Element& types)
{
    std::map<std::string_view, std::string> typeByName;
    for (const Element& type : types.items()) {
        typeByName[type.node().name] = type.as(Words{});
    }
    Properties properties;
    for (const Element& value : values.items()) {
        const auto type = typeByName.find(value.node().name);
        const bool isStated = type != typeByName.end() && value.node().isScalar();
        properties.push_back(
            readBareProperty(value, isStated ? type->second : typeOfJsonValue(value.node())));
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

Properties TiledReader::typedProperties(const Element& owner) const
{
    Properties properties = readProperties(owner);
    if (owner.isJson()) {
        applyMemberTypes(properties, m_map.types());
    }
    return properties;
}

} // namespace tileweld::io
