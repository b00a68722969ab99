#pragma once

#include "tileweld/formats/syntax/Values.h"
#include "tileweld/geometry/Point.h"

#include <type_traits>

namespace tileweld::io {

/// Whether a field that has its default value is written to a new file.
enum class Written { IfSet, InJson, Always };

/// Where a list stands in each syntax.
struct ListForm {
    std::string_view jsonKey;
    std::string_view xmlWrapper; ///< Empty if the items stand directly in their owner.
    std::span<const std::string_view> xmlTags;
    bool (*isKnownInJson)(const Node& item) = nullptr; ///< Null if every item is.

    bool isItem(const Node& node) const;
};

/// A node for reading, or none. What is asked for counts as understood. Wrong content throws Error.
class Element {
public:
    Element() = default;
    Element(const std::shared_ptr<const SyntaxTree>& tree, const Node* node) : m_tree(&tree), m_node(node) {}
    explicit Element(const std::shared_ptr<const SyntaxTree>& tree) : Element(tree, tree->root) {}
    /// It refers to the pointer, which must outlive it.
    explicit Element(std::shared_ptr<const SyntaxTree>&& tree) = delete;

    explicit operator bool() const { return m_node != nullptr; }
    const Node& node() const { return *m_node; }
    const std::shared_ptr<const SyntaxTree>& tree() const { return *m_tree; }
    bool isJson() const { return tree()->syntax == Syntax::Json; }
    bool is(Node::Kind kind) const { return m_node != nullptr && m_node->kind == kind; }

    /// The attribute, or the JSON member of any kind.
    Element member(std::string_view name) const;
    bool has(std::string_view name) const { return static_cast<bool>(member(name)); }
    /// Counts these as understood without reading them.
    void accept(std::initializer_list<std::string_view> names) const;
    /// The child element, or the JSON object.
    Element child(std::string_view name) const;
    /// The first child element or JSON member of that name. It does not count as understood.
    Element peek(std::string_view name) const;
    /// The items of a JSON array, or the members of a JSON object.
    std::vector<Element> items() const;
    /// The items of the JSON array of that name.
    std::vector<Element> array(std::string_view name) const;
    std::vector<Element> list(const ListForm& form) const;
    /// The text between an element's tags.
    std::string content() const;

    template <typename Kind>
    auto as(const Kind& kind) const
    {
        const auto value = m_node->isScalar() ? kind.parse(m_node->value) : std::nullopt;
        if (!value) {
            refuse(kind.complaint(m_node->value));
        }
        return *value;
    }

    template <typename Kind, typename Value>
    Value get(std::string_view name, const Kind& kind, const Value& fallback) const
    {
        const Element found = member(name);
        // Null is how JavaScript writes NaN, so only text may be null.
        const bool absent = !found || (found.is(Node::Kind::Null) && std::is_same_v<Value, std::string>);
        return absent ? fallback : static_cast<Value>(found.as(kind));
    }
    std::string words(std::string_view name) const { return get(name, Words{}, std::string()); }
    Element required(std::string_view name) const;

    /// The reading half of a table of fields; Draft has the other.
    template <typename Kind, typename Value>
    void field(std::string_view name, const Kind& kind, Value& value,
               const std::type_identity_t<Value>& fallback, Written /*written*/ = Written::IfSet) const
    {
        value = get(name, kind, fallback);
    }
    template <typename Kind, typename Value>
    void requiredField(std::string_view name, const Kind& kind, Value& value) const
    {
        value = static_cast<Value>(required(name).as(kind));
    }
    /// `width` and `height`. They replace a fallback that is not zero only if both are positive.
    void sizeFields(Vec2& size, Vec2 fallback, Written written) const;

    Message message(std::string cause) const { return tree()->messageAt(m_node->offset, std::move(cause)); }
    [[noreturn]] void fail(std::string cause) const { throw Error(message(std::move(cause))); }
    /// Fails with the node's name and value before the reason.
    [[noreturn]] void refuse(const std::string& reason) const;

private:
    Element find(std::string_view name, bool attribute) const;
    Element visit(const Node* node) const;

    const std::shared_ptr<const SyntaxTree>* m_tree = nullptr;
    const Node* m_node = nullptr;
};

/// The start of a file's text, in quotes, for a message.
std::string excerpt(std::string_view text);

} // namespace tileweld::io
