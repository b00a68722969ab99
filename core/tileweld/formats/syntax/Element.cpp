#include "tileweld/formats/syntax/Element.h"

#include "tileweld/base/Text.h"

#include <algorithm>

namespace tileweld::io {

bool ListForm::isItem(const Node& node) const
{
    return node.kind == Node::Kind::Object && std::ranges::find(xmlTags, node.name) != xmlTags.end();
}

Element Element::visit(const Node* node) const
{
    // No write if it is set: writers look at what has been read, from any thread.
    if (node != nullptr && !node->understood) {
        node->understood = true;
    }
    return {*m_tree, node};
}

Element Element::find(std::string_view name, bool attribute) const
{
    if (m_node == nullptr) {
        return *this;
    }
    if (m_node->kind != Node::Kind::Object) {
        refuse("it must be an object");
    }
    const bool json = isJson();
    const Node* found = nullptr;
    for (const Node* node : m_node->children) {
        if (!json && attribute && !node->isScalar()) {
            break;
        }
        if (node->name == name && (json || attribute == node->isScalar())) {
            if (found != nullptr) {
                Element(*m_tree, node).fail(inQuotes(name) + " is given twice");
            }
            found = node;
        }
    }
    return visit(found);
}

Element Element::member(std::string_view name) const
{
    return find(name, true);
}

void Element::accept(std::initializer_list<std::string_view> names) const
{
    for (const std::string_view name : names) {
        member(name);
    }
}

Element Element::child(std::string_view name) const
{
    const Element found = find(name, false);
    return found.is(Node::Kind::Null) ? visit(nullptr) : found;
}

Element Element::peek(std::string_view name) const
{
    if (m_node == nullptr) {
        return *this;
    }
    const auto found = std::ranges::find_if(m_node->children, [&](const Node* node) {
        return node->name == name && (isJson() || !node->isScalar());
    });
    return {*m_tree, found == m_node->children.end() ? nullptr : *found};
}

Element Element::required(std::string_view name) const
{
    const Element found = member(name);
    if (!found) {
        fail(inQuotes(name) + " is missing" + (isJson() ? "" : " from <" + std::string(m_node->name) + ">"));
    }
    return found;
}

std::vector<Element> Element::items() const
{
    std::vector<Element> result;
    if (m_node != nullptr) {
        for (const Node* node : m_node->children) {
            result.push_back(visit(node));
        }
    }
    return result;
}

std::vector<Element> Element::array(std::string_view name) const
{
    const Element found = child(name);
    // Lua and PHP tools write an empty list as an empty object.
    if (found && !found.is(Node::Kind::Array) &&
        !(found.is(Node::Kind::Object) && found.node().children.empty())) {
        found.refuse("it must be an array");
    }
    return found.items();
}

std::vector<Element> Element::list(const ListForm& form) const
{
    if (m_node == nullptr || isJson()) {
        return array(form.jsonKey);
    }
    std::vector<Element> result;
    for (const Node* node : m_node->children) {
        if (form.xmlWrapper.empty() && form.isItem(*node)) {
            result.push_back(visit(node));
        } else if (node->kind == Node::Kind::Object && node->name == form.xmlWrapper) {
            std::ranges::copy(visit(node).list({.xmlTags = form.xmlTags}), std::back_inserter(result));
        }
    }
    return result;
}

std::string Element::content() const
{
    std::string text;
    for (const Node* node : m_node->children) {
        if (node->kind == Node::Kind::Text) {
            text += visit(node).node().value;
        }
    }
    return text;
}

void Element::sizeFields(Vec2& size, Vec2 fallback, Written /*written*/) const
{
    size = {get("width", Pixels{}, 0.0), get("height", Pixels{}, 0.0)};
    if (fallback != Vec2{} && (size.x <= 0 || size.y <= 0)) {
        size = fallback;
    }
}

void Element::refuse(const std::string& reason) const
{
    const std::string subject = m_node->name.empty() ? "an entry" : inQuotes(m_node->name);
    const std::string value = m_node->kind == Node::Kind::Object ? "an object"
                              : m_node->isScalar() || m_node->kind == Node::Kind::Null
                                  ? excerpt(m_node->value)
                                  : "an array";
    fail(subject + " is " + value + "; " + reason);
}

std::string excerpt(std::string_view text)
{
    size_t length = 40;
    if (text.size() <= length) {
        return inQuotes(text);
    }
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) {
        --length;
    }
    return inQuotes(std::string(text.substr(0, length)) + "…");
}

} // namespace tileweld::io
