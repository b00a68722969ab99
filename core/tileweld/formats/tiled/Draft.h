#pragma once

#include "tileweld/formats/tiled/FileForm.h"

#include "tileweld/model/PropertyTypes.h"
#include <set>

namespace tileweld::io {

/// A file being written.
struct Output {
    SyntaxTree tree;
    std::filesystem::path sourceFolder; ///< What the model's `file` properties are relative to; may be empty.
    /// Reading would assume the same ids again, so they need not be written.
    bool keepsAssumedIds = false;
    PropertyTypes types; ///< Of the project.
    std::vector<Message> warnings;
    /// Nodes point into what they were made from, and the model lacks these.
    std::deque<MapObject> borrowedObjects;
    std::set<const Node*> carried; ///< Unknown nodes that were brought over from the other syntax.

    std::filesystem::path folder() const { return tree.path.parent_path(); }
    bool isJson() const { return tree.syntax == Syntax::Json; }
    /// Adds a warning, once.
    void warn(const std::string& cause);
};

/// An element or JSON object being written. It starts as its origin, the one that was read, and changes only
/// where the model differs. From an origin in the other syntax it takes just the parts that we do not know.
class Draft {
public:
    /// `origin` may be none.
    Draft(Output& output, std::string_view name, const Element& origin, int depth);

    Output& output() const { return m_output; }
    bool isJson() const { return m_output.isJson(); }
    int depth() const { return m_depth; }
    const Node* node() const { return m_node; }
    const Element& origin() const { return m_origin; }
    /// The origin, if it is in this syntax.
    Element original() const { return m_isNew ? Element() : m_origin; }

    /// Leaves alone the fields that the reader of that part had to assume.
    void useAssumptions(const Preserved& part);
    void useAssumedIds(const Preserved& part)
    {
        useAssumptions(m_output.keepsAssumedIds ? part : Preserved());
    }

    // The writing half of a table of fields; Element has the other. `has` and `words` ask the origin.
    bool has(std::string_view name) const { return m_origin.has(name); }
    std::string words(std::string_view name) const { return m_origin.words(name); }
    template <typename Kind, typename Value>
    void field(std::string_view name, const Kind& kind, const Value& value,
               const std::type_identity_t<Value>& fallback, Written written = Written::IfSet)
    {
        const Node* existing = seek(name, true);
        if constexpr (std::is_same_v<Value, int>) {
            if (keepsAssumed(name, value)) {
                return;
            }
        }
        const bool needed = isNeeded(written);
        if (existing == nullptr || existing->kind == Node::Kind::Null) {
            if (value == fallback && !(needed && m_isNew)) {
                return;
            }
        } else if (const auto old = kind.parse(existing->value); old && static_cast<Value>(*old) == value) {
            return;
        }
        if (value == fallback && !needed) {
            remove(name);
        } else {
            setChecked(name, kind, kind.format(value, m_output.tree.syntax));
        }
    }
    template <typename Kind, typename Value>
    void requiredField(std::string_view name, const Kind& kind, const Value& value)
    {
        field(name, kind, value, Value{}, Written::Always);
    }
    void sizeFields(Vec2 size, Vec2 fallback, Written written);

    /// The attribute or JSON member that the draft has now, or null.
    const Node* member(std::string_view name) const { return find(name, true); }
    /// The child element or JSON member that the draft has now, or null.
    const Node* content(std::string_view name) const { return find(name, false); }
    /// Makes new attributes or elements go after this one, if it is there.
    void skipPastAttribute(std::string_view name) { seek(name, true); }
    void skipPast(std::string_view name) { seek(name, false); }
    void set(std::string_view name, Scalar value);
    /// `was` is the reference as it was read, or none. Its spelling stays if it still leads to `path`.
    void setReference(std::string_view name, const std::filesystem::path& path, const Element& was);
    /// Adds a node, or puts it in place of the one with its name.
    void put(Node node);
    void remove(std::string_view name);
    void removeChild(std::string_view name);
    /// Replaces the text and the cells between an element's tags. Null just removes them.
    void setContent(const Node* content);
    void setText(std::string text);

    /// The child element or JSON object of that name, which is added if need be.
    Draft child(std::string_view name);
    /// A draft for setList(). `tag` picks among the form's tags.
    Draft item(const ListForm& form, const Element& origin, std::size_t tag = 0) const;
    /// Puts the items in the places of the present ones, so that whatever stands between those stays.
    void setList(const ListForm& form, const std::vector<const Node*>& items,
                 Written written = Written::IfSet);
    /// Replaces all members of a JSON object.
    void setMembers(std::vector<const Node*> members) { m_node->children = std::move(members); }

private:
    template <typename Kind>
    void setChecked(std::string_view name, const Kind& kind, Scalar value)
    {
        if (!kind.parse(value.text)) {
            warnOfUnreadable(name, value.text, kind.complaint(value.text));
        }
        set(name, std::move(value));
    }
    void warnOfUnreadable(std::string_view name, std::string_view text, const std::string& reason);
    bool keepsAssumed(std::string_view name, int value);
    bool isNeeded(Written written) const;

    const Node* find(std::string_view name, bool attribute) const;
    /// As find(), and moves the place where the next new node goes to just after it.
    const Node* seek(std::string_view name, bool attribute);
    void place(const Node* node, const Node* replaced);
    std::size_t insertionIndex(const Node& node) const;
    void fillSlots(const std::function<bool(const Node&)>& isSlot, const std::vector<const Node*>& items);
    Draft(const Draft& parent, Node start, const Element& origin);

    Output& m_output;
    Element m_origin;
    Node* m_node;
    int m_depth;
    bool m_isNew;
    std::vector<const FileForm*> m_forms;
    const Node* m_lastAttribute = nullptr; ///< In XML, new nodes go after these.
    const Node* m_lastContent = nullptr;
};

/// The element that a part was read from, or none.
inline Element originOf(const Preserved& part)
{
    return part.form ? part.form->element() : Element();
}

} // namespace tileweld::io
