#include "tileweld/formats/tiled/Draft.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/References.h"
#include "tileweld/formats/syntax/Xml.h"
#include "tileweld/formats/tiled/UnknownParts.h"

namespace tileweld::io {
namespace {

void warnOfControlCharacters(Output& output, std::string_view text)
{
    if (!output.isJson() && std::ranges::any_of(text, isForbiddenInXml)) {
        output.warn("XML cannot hold the control characters in " + excerpt(text) + ", so they are left out");
    }
}

} // namespace

void Output::warn(const std::string& cause)
{
    constexpr size_t mostWarnings = 100;
    const Message message{tree.path, "", cause};
    if (warnings.size() < mostWarnings && std::ranges::find(warnings, message) == warnings.end()) {
        warnings.push_back(message);
    }
}

Draft::Draft(Output& output, std::string_view name, const Element& origin, int depth)
    : m_output(output), m_origin(origin.is(Node::Kind::Object) ? origin : Element()),
      m_node(&output.tree.add({})), m_depth(depth), m_isNew(!m_origin || origin.isJson() != isJson())
{
    if (!m_isNew) {
        *m_node = origin.node();
    } else if (m_origin) {
        for (const Node* unknown : carryUnknownParts(origin.node(), output)) {
            place(unknown, nullptr);
        }
        m_lastAttribute = nullptr; // Known attributes go before these.
    }
    if (m_node->name != name && isJson()) {
        m_node->head = {};
    }
    m_node->name = name;
}

Draft::Draft(const Draft& parent, Node start, const Element& origin)
    : m_output(parent.m_output), m_origin(origin), m_node(&m_output.tree.add(std::move(start))),
      m_depth(parent.m_depth + 1), m_isNew(false)
{
}

void Draft::useAssumptions(const Preserved& part)
{
    if (part.form && m_origin && part.form->node == &m_origin.node()) {
        m_forms.push_back(part.form.get());
    }
}

bool Draft::keepsAssumed(std::string_view name, int value)
{
    const bool isAssumed = std::ranges::any_of(m_forms, [&](const FileForm* form) {
        return std::ranges::find(form->assumed, std::pair(name, value)) != form->assumed.end();
    });
    if (!isAssumed || !m_isNew) {
        return isAssumed;
    }
    // In the other syntax what the origin lacks is filled in, since loaders of the newer forms expect it.
    if (has(name)) {
        set(name, Whole::format(m_origin.member(name).as(Whole{}), m_output.tree.syntax));
    }
    return has(name);
}

bool Draft::isNeeded(Written written) const
{
    return written == Written::Always || (written == Written::InJson && isJson());
}

void Draft::warnOfUnreadable(std::string_view name, std::string_view text, const std::string& reason)
{
    m_output.warn(inQuotes(name) + " is " + excerpt(text) + ", so the file will not open again; " + reason);
}

void Draft::sizeFields(Vec2 size, Vec2 fallback, Written written)
{
    Vec2 old;
    m_origin.sizeFields(old, fallback, written);
    if (old == size && !m_isNew) {
        seek("width", true);
        seek("height", true);
        return;
    }
    // One side alone would not override a template's size.
    const Written both = fallback != Vec2{} && size != fallback ? Written::Always : written;
    const Vec2 absent = size == fallback ? fallback : Vec2{};
    field("width", Pixels{}, size.x, absent.x, both);
    field("height", Pixels{}, size.y, absent.y, both);
}

const Node* Draft::find(std::string_view name, bool attribute) const
{
    const auto found = std::ranges::find_if(m_node->children, [&](const Node* node) {
        return node->name == name && (isJson() || node->isScalar() == attribute);
    });
    return found == m_node->children.end() ? nullptr : *found;
}

const Node* Draft::seek(std::string_view name, bool attribute)
{
    const Node* found = find(name, attribute);
    if (found != nullptr) {
        (attribute ? m_lastAttribute : m_lastContent) = found;
    }
    return found;
}

size_t Draft::insertionIndex(const Node& node) const
{
    const std::vector<const Node*>& children = m_node->children;
    if (isJson()) {
        // Tiled sorts keys.
        const bool isArray = m_node->kind == Node::Kind::Array;
        return std::ranges::find_if(children,
                                    [&](const Node* other) { return !isArray && other->name > node.name; }) -
               children.begin();
    }
    if (const auto last = std::ranges::find(children, node.isScalar() ? m_lastAttribute : m_lastContent);
        last != children.end()) {
        return last + 1 - children.begin();
    }
    return node.isScalar() ? 0 : std::ranges::find_if_not(children, &Node::isScalar) - children.begin();
}

void Draft::place(const Node* node, const Node* replaced)
{
    std::vector<const Node*>& children = m_node->children;
    if (replaced != nullptr) {
        *std::ranges::find(children, replaced) = node;
    } else {
        children.insert(children.begin() + static_cast<std::ptrdiff_t>(insertionIndex(*node)), node);
    }
    (node->isScalar() ? m_lastAttribute : m_lastContent) = node;
}

void Draft::put(Node node)
{
    const Node* old = find(node.name, node.isScalar());
    if (old != nullptr && node.depth < 0 && node.kind != Node::Kind::Object &&
        node.kind != Node::Kind::Array) {
        node.depth = old->depth;
        node.lead = old->lead;
        node.head = old->kind == Node::Kind::Object ? "" : old->head;
    }
    place(&m_output.tree.add(std::move(node)), old);
}

void Draft::set(std::string_view name, Scalar value)
{
    const Node::Kind kind = isJson() ? value.kind : Node::Kind::String;
    if (const Node* old = seek(name, true); old == nullptr || old->kind != kind || old->value != value.text) {
        warnOfControlCharacters(m_output, value.text);
        put({.kind = kind, .name = name, .value = m_output.tree.keep(std::move(value.text))});
    }
}

void Draft::setReference(std::string_view name, const std::filesystem::path& path, const Element& was)
{
    if (was.is(Node::Kind::String)) {
        const SyntaxTree& source = *was.tree();
        const auto elsewhere = source.foundElsewhere.find(&was.node());
        const std::filesystem::path target = resolveReference(was.node().value, m_output.folder());
        const bool holds = m_output.folder() == source.path.parent_path() ||
                           leadsThereOnDisk(std::string(was.node().value), m_output.folder());
        if ((target == path && holds) ||
            (elsewhere != source.foundElsewhere.end() && elsewhere->second == path &&
             target == resolveReference(was.node().value, source.path.parent_path()))) {
            set(name, {std::string(was.node().value)});
            return;
        }
    }
    set(name, {makeReference(path, m_output.folder())});
}

void Draft::remove(std::string_view name)
{
    const Node* old = find(name, true);
    const auto position = std::ranges::find(m_node->children, old);
    if (old != nullptr && old == m_lastAttribute) {
        m_lastAttribute = position == m_node->children.begin() ? nullptr : *(position - 1);
    }
    std::erase(m_node->children, old);
}

void Draft::removeChild(std::string_view name)
{
    std::erase(m_node->children, find(name, false));
}

void Draft::setContent(const Node* content)
{
    fillSlots(
        [](const Node& node) {
            return node.kind == Node::Kind::Text || node.kind == Node::Kind::Cells ||
                   (node.kind == Node::Kind::Object && node.name == "tile");
        },
        content != nullptr ? std::vector{content} : std::vector<const Node*>());
    if (content != nullptr && content->kind == Node::Kind::Text) {
        // Spaces around a comment would become part of the text.
        m_node->tail = {};
        for (const Node*& child : m_node->children) {
            if (!child->isScalar() && !child->lead.empty()) {
                Node& tight = m_output.tree.add(*child);
                tight.lead = {};
                child = &tight;
            }
        }
    }
}

void Draft::setText(std::string text)
{
    warnOfControlCharacters(m_output, text);
    SyntaxTree& tree = m_output.tree;
    setContent(text.empty() ? nullptr
                            : &tree.add({.kind = Node::Kind::Text, .value = tree.keep(std::move(text))}));
}

Draft Draft::child(std::string_view name)
{
    const Node* old = find(name, false);
    const bool isCarried = old != nullptr && old->kind == Node::Kind::Object && !old->understood;
    const Element origin = isCarried ? Element() : m_origin.peek(name);
    Draft result = isCarried ? Draft(*this, *old, origin) : Draft(m_output, name, origin, m_depth + 1);
    place(result.m_node, old);
    return result;
}

Draft Draft::item(const ListForm& form, const Element& origin, size_t tag) const
{
    const bool isWrapped = isJson() || !form.xmlWrapper.empty();
    return {m_output, isJson() ? "" : form.xmlTags[tag], origin, m_depth + (isWrapped ? 2 : 1)};
}

void Draft::fillSlots(const std::function<bool(const Node&)>& isSlot, const std::vector<const Node*>& items)
{
    std::vector<const Node*> children;
    auto next = items.begin();
    std::optional<size_t> end;
    for (const Node* child : m_node->children) {
        if (!isSlot(*child)) {
            children.push_back(child);
        } else {
            if (next != items.end()) {
                children.push_back(*next++);
            }
            end = children.size();
        }
    }
    if (!items.empty()) {
        children.insert(children.begin() +
                            static_cast<std::ptrdiff_t>(end ? *end : insertionIndex(*items.front())),
                        next, items.end());
        m_lastContent = items.back();
    }
    m_node->children = std::move(children);
}

void Draft::setList(const ListForm& form, const std::vector<const Node*>& items, Written written)
{
    const auto isSlot = [&](const Node& node) {
        return isJson() ? form.isKnownInJson == nullptr || form.isKnownInJson(node) : form.isItem(node);
    };
    const std::string_view name = isJson() ? form.jsonKey : form.xmlWrapper;
    if (name.empty()) {
        fillSlots(isSlot, items);
        return;
    }
    const Node* old = seek(name, false);
    const bool needed = isNeeded(written);
    if (items.empty() && (old != nullptr ? old->children.empty() : !(needed && m_isNew))) {
        return;
    }
    const Node::Kind kind = isJson() ? Node::Kind::Array : Node::Kind::Object;
    Draft wrapper(*this, old != nullptr && old->kind == kind ? *old : Node{.kind = kind, .name = name}, {});
    wrapper.fillSlots(isSlot, items);
    // The reader joins repeated wrappers, so their items are all in the first now.
    std::erase_if(m_node->children,
                  [&](const Node* node) { return node != old && node->name == name && !node->isScalar(); });
    if (wrapper.m_node->children.empty() && !needed) {
        removeChild(name);
    } else {
        place(wrapper.m_node, old);
    }
}

} // namespace tileweld::io
