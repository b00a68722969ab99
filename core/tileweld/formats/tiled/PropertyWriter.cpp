#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"
#include "tileweld/formats/tiled/TiledWriter.h"

namespace tileweld::io {
namespace {

Element propertyOrigin(const Property& property, bool bare)
{
    return property.preserved.form && property.preserved.form->isBareValue == bare
               ? originOf(property.preserved)
               : Element();
}

/// The node that held the property's value, or none.
Element valueOrigin(const Property& property)
{
    const Element bare = propertyOrigin(property, true);
    return bare ? bare : propertyOrigin(property, false).member("value");
}

/// As its file spelled it, while it has that value.
std::string spellingOf(const Property& property)
{
    const Element was = valueOrigin(property);
    const bool isAsRead = was && was.node().isScalar() &&
                          parsePropertyValue(property.type(), was.node().value) == property.value;
    const bool keepsType =
        !propertyOrigin(property, false) ||
        propertyOrigin(property, false).get("type", Words{}, std::string("string")) == property.type();
    return isAsRead && keepsType ? std::string(was.node().value) : property.text();
}

std::string valueToWrite(const Output& output, const Property& property)
{
    const auto* file = property.as<FileValue>();
    if (file == nullptr) {
        return spellingOf(property);
    }
    // A value that came from a file is relative to that file, wherever the property has been copied since.
    const Element was = valueOrigin(property);
    const bool isAsRead = was && was.node().value == file->reference;
    return rebaseReference(file->reference, isAsRead ? was.tree()->path.parent_path() : output.sourceFolder,
                           output.folder());
}

Scalar typedJsonScalar(std::string_view type, const std::string& text)
{
    if (const std::optional<bool> value = parseSwitch(text); value && type == "bool") {
        return Switch::format(*value, Syntax::Json);
    }
    if (const std::optional<double> value = parseNumber(text);
        value && (type == "int" || type == "float" || type == "object")) {
        // A long whole number has more digits than a double keeps.
        const std::string_view digits = std::string_view(text).substr(text.starts_with('-') ? 1 : 0);
        const bool isPlain =
            !digits.starts_with('0') && digits.find_first_not_of("0123456789") == digits.npos;
        return {isPlain ? text : formatNumber(*value), Node::Kind::Literal};
    }
    return {text};
}

const Node* writeProperty(const Draft& owner, const ListForm& list, const Property& property);

/// A property's value alone, under `key`.
Node jsonValueOf(const Draft& owner, std::string_view key, const Property& property, bool typeChanged)
{
    const Element was = valueOrigin(property);
    Node node = was && was.isJson() ? was.node() : Node();
    node.head = node.name == key ? node.head : "";
    node.name = key;
    const auto become = [&](Node::Kind kind) {
        node = node.kind == kind ? std::move(node) : Node{.kind = kind, .name = key};
    };
    if (property.type() == "class" || property.type() == "list") {
        become(property.type() == "class" ? Node::Kind::Object : Node::Kind::Array);
        node.children.clear();
        for (const Property& member : property.members()) {
            const bool wasBare = static_cast<bool>(propertyOrigin(member, true));
            if (property.type() == "class" && !wasBare &&
                std::ranges::count(owner.output().types, property.customType, &PropertyType::name) == 0) {
                owner.output().warn("JSON cannot hold the type of the class member " + inQuotes(member.name) +
                                    "; Tiled takes it from the class in its project");
            }
            node.children.push_back(
                property.type() == "class" || wasBare
                    ? &owner.output().tree.add(jsonValueOf(owner, member.name, member, false))
                    : writeProperty(owner, lists::items, member));
        }
        return node;
    }
    const std::string text = valueToWrite(owner.output(), property);
    const bool isAsRead =
        node.kind == Node::Kind::Null ? text.empty() : node.isScalar() && node.value == text;
    if (!isAsRead || typeChanged) {
        Scalar scalar = typedJsonScalar(property.type(), text);
        become(scalar.kind);
        node.value = owner.output().tree.keep(std::move(scalar.text));
        node.spelling = {};
    }
    return node;
}

void writeXmlValue(Draft& draft, const Property& property)
{
    const bool hasMembers = property.type() == "class" || property.type() == "list";
    const std::string text = hasMembers ? "" : valueToWrite(draft.output(), property);
    const Element original = draft.original();
    if (!original || text != (original.has("value") ? original.words("value") : original.content())) {
        const bool inContent = text.find('\n') != std::string::npos;
        draft.setText(inContent ? text : "");
        if (inContent || hasMembers) {
            draft.remove("value");
        } else {
            draft.set("value", {text});
        }
    }
    std::vector<const Node*> items;
    if (property.type() == "class") {
        writeProperties(draft, property.members());
    } else if (property.type() == "list") {
        for (const Property& item : property.members()) {
            items.push_back(writeProperty(draft, lists::items, item));
        }
        draft.setList(lists::items, items);
    }
}

const Node* writeProperty(const Draft& owner, const ListForm& list, const Property& property)
{
    Draft draft = owner.item(list, propertyOrigin(property, false));
    const bool typeChanged = draft.origin().get("type", Words{}, std::string("string")) != property.type();
    const std::string type(property.type());
    propertyFields(draft, property, type, &list == &lists::items);
    if (!draft.isJson()) {
        writeXmlValue(draft, property);
    } else if (draft.member("value") != nullptr || !draft.original() || !property.text().empty() ||
               !property.members().empty()) {
        draft.put(jsonValueOf(draft, "value", property, typeChanged));
    }
    return draft.node();
}

} // namespace

void writeOldProperties(Draft& values, std::string_view valuesKey, Draft& types, std::string_view typesKey,
                        const Properties& properties)
{
    const Properties old = readOldProperties(values.origin().peek(valuesKey), types.origin().peek(typesKey));
    const auto staysInPlace = [&](const Property& each) {
        return valueToWrite(values.output(), each) == spellingOf(each);
    };
    if (old == properties && std::ranges::all_of(properties, staysInPlace)) {
        return;
    }
    std::vector<const Node*> valueNodes;
    std::vector<const Node*> typeNodes;
    SyntaxTree& tree = values.output().tree;
    for (const Property& property : properties) {
        const bool typeChanged = std::ranges::find(old, property) == old.end();
        valueNodes.push_back(&tree.add(jsonValueOf(values, property.name, property, typeChanged)));
        typeNodes.push_back(
            &tree.add({.kind = Node::Kind::String, .name = property.name, .value = property.type()}));
    }
    values.child(valuesKey).setMembers(std::move(valueNodes));
    types.child(typesKey).setMembers(std::move(typeNodes));
}

void writeProperties(Draft& owner, const Properties& properties)
{
    if (owner.isJson() && owner.original().peek("properties").is(Node::Kind::Object)) {
        if (std::ranges::all_of(properties, &std::string::empty, &Property::customType)) {
            writeOldProperties(owner, "properties", owner, "propertytypes", properties);
            return;
        }
        owner.remove("propertytypes");
    }
    std::vector<const Node*> items;
    for (const Property& property : properties) {
        items.push_back(writeProperty(owner, lists::properties, property));
    }
    owner.setList(lists::properties, items);
}

} // namespace tileweld::io
