#include "tileweld/formats/ldtk/LdtkPrinter.h"

#include "tileweld/base/Text.h"

#include <unordered_map>

namespace tileweld::io::ldtk {
namespace {

/// Containers up to this weight take one line.
constexpr std::size_t heaviestLine = 85;
/// Only containers up to this size are weighed by their content.
constexpr std::size_t largestWeighed = 5;
constexpr std::size_t heavy = 99;

/// A value in its three versions. Each may be absent.
struct Version {
    const Node* old = nullptr;
    const Json* before = nullptr;
    const Json* after = nullptr;
    std::string_view key;

    bool isUntouched() const { return after == nullptr || (before != nullptr && *before == *after); }
};

/// As a part of the container that is being laid out.
std::size_t nestedWeight(const Json& value)
{
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        // UTF-16 units, of which a line break and a backslash count twice.
        std::size_t weight = 2;
        for (const unsigned char byte : text) {
            weight += (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 || byte == '\n' || byte == '\\' ? 2 : 1;
        }
        return weight;
    }
    if (value.is_object() || value.is_binary()) {
        return 10 * (value.is_binary() ? 6 : value.size());
    }
    if (value.is_array()) {
        return value.empty() ? 2 : value.front().is_number() && value.size() < 50 ? value.size() : heavy;
    }
    return value == false || (value.is_number() && std::trunc(value.get<double>()) != value) ? 5 : 4;
}

/// The value of the first of these keys that it has, which tells it from the other items of its array.
constexpr std::array<std::string_view, 10> identityKeys{
    "layerDefUid", "uid", "iid", "defUid", "value", "id", "enumValueId", "entityIid", "iids", "identifier"};

std::string identityOfItem(const Json& item)
{
    for (const std::string_view key :
         item.is_object() ? std::span(identityKeys) : std::span<const std::string_view>()) {
        if (const auto found = item.find(key); found != item.end()) {
            return found->dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }
    return {};
}

std::string identityOfItem(const Node* item)
{
    for (const std::string_view key : identityKeys) {
        if (const auto found = std::ranges::find(item->children, key, &Node::name);
            found != item->children.end()) {
            return jsonOf(**found).dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }
    return {};
}

/// The position of each item by its identity. Empty unless each has one of its own.
std::unordered_map<std::string, std::size_t> positionsOfItems(const auto& items)
{
    std::unordered_map<std::string, std::size_t> positions;
    for (const auto& item : items) {
        if (std::string identity = identityOfItem(item);
            identity.empty() || !positions.emplace(std::move(identity), positions.size()).second) {
            return {};
        }
    }
    return positions;
}

std::vector<Version> membersOf(const Version& object)
{
    const auto member = [](const Json* owner, std::string_view key) {
        const bool has = owner != nullptr && owner->contains(key);
        return has ? &*owner->find(key) : nullptr;
    };
    std::vector<Version> members;
    for (const Node* old :
         object.old != nullptr ? std::span(object.old->children) : std::span<const Node* const>()) {
        if (const Version one{old, member(object.before, old->name), member(object.after, old->name),
                              old->name};
            one.after != nullptr || one.before == nullptr) {
            members.push_back(one);
        }
    }
    for (const auto& [key, value] : object.after->get_ref<const Json::object_t&>()) {
        const Version one{nullptr, member(object.before, key), &value, key};
        if (std::ranges::count(members, one.key, &Version::key) == 0 && !one.isUntouched()) {
            members.push_back(one);
        }
    }
    return members;
}

/// For each of `before`, the item of the file that it was read from, or null.
std::vector<const Node*> sourcesOfItems(const Json& before, const std::vector<const Node*>& olds)
{
    const auto positions = positionsOfItems(olds);
    std::vector<const Node*> sources;
    for (const Json& item : before) {
        const auto found = positions.find(identityOfItem(item));
        sources.push_back(found != positions.end() ? olds[found->second] : nullptr);
    }
    // Old files lack iids.
    return before.size() == olds.size() && std::ranges::count(sources, nullptr) == std::ssize(sources)
               ? olds
               : sources;
}

std::vector<Version> itemsOfArray(const Version& array)
{
    std::vector<Version> items;
    std::ranges::transform(*array.after, std::back_inserter(items),
                           [](const Json& item) { return Version{.after = &item}; });
    if (array.old == nullptr || array.before == nullptr ||
        (array.before->empty() ? array.old->children.empty() : !array.before->front().is_object())) {
        return items;
    }
    const std::vector<const Node*>& olds = array.old->children;
    const std::vector<const Node*> sources = sourcesOfItems(*array.before, olds);
    const auto positions = positionsOfItems(*array.before);
    if (positions.empty() && !array.before->empty() && array.before->size() != olds.size()) {
        return items;
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        const auto found = positions.find(identityOfItem(*items[index].after));
        if (const std::size_t was = positions.empty()          ? index
                                    : found != positions.end() ? found->second
                                                               : sources.size();
            was < sources.size()) {
            items[index].old = sources[was];
            items[index].before = &(*array.before)[was];
        }
    }
    std::erase_if(items, [](const Version& item) { return item.old == nullptr && item.isUntouched(); });
    // What the model does not know, such as a field whose definition is gone, stays.
    for (std::size_t index = 0; index < olds.size(); ++index) {
        if (olds[index]->kind == Node::Kind::Object &&
            std::ranges::find(sources, olds[index]) == sources.end()) {
            items.insert(items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size())),
                         {olds[index]});
        }
    }
    return items;
}

class Patcher {
public:
    explicit Patcher(const SyntaxTree& model)
        : m_isMinified(trimmed(model.text).find('\n') == std::string::npos),
          m_isByLdtk(model.text.starts_with("{\n\t"))
    {
    }

    std::string text;

    void print(Version value, int indent, bool takesLines = false)
    {
        if (value.old != nullptr && value.isUntouched()) {
            copy(*value.old);
            return;
        }
        const Json& json = *value.after;
        if (!json.is_structured()) {
            printScalar(json);
            return;
        }
        if (value.old == nullptr ||
            value.old->kind != (json.is_object() ? Node::Kind::Object : Node::Kind::Array)) {
            value.old = nullptr;
            value.before = nullptr;
        } else if (value.before != nullptr && value.before->type() != json.type()) {
            value = {.after = &json};
        }
        if (json.is_array() && json.size() > heaviestLine && json.front().is_number()) {
            printManyNumbers(json, indent);
            return;
        }
        const std::vector<Version> parts = json.is_object() ? membersOf(value) : itemsOfArray(value);
        text += json.is_object() ? '{' : '[';
        if (value.old != nullptr && value.old->children.size() == parts.size() &&
            (!m_isByLdtk || parts.size() > largestWeighed)) {
            printInOldPlaces(*value.old, parts, indent);
        } else if (!parts.empty()) {
            layOut(json, parts, indent, takesLines);
        }
        text += json.is_object() ? '}' : ']';
    }

private:
    void copy(const Node& node)
    {
        if (node.kind != Node::Kind::Object && node.kind != Node::Kind::Array) {
            text += node.kind == Node::Kind::Cells ? '[' + std::string(node.spelling) + ']'
                                                   : std::string(node.spelling);
            return;
        }
        text += node.kind == Node::Kind::Object ? '{' : '[';
        for (const Node* child : node.children) {
            text.append(child->lead).append(child->head);
            copy(*child);
        }
        text.append(node.tail) += node.kind == Node::Kind::Object ? '}' : ']';
    }

    void printScalar(const Json& value)
    {
        if (value.is_binary()) {
            std::ranges::copy_if(value.get_binary(), std::back_inserter(text),
                                 [this](char letter) { return !m_isMinified || letter != ' '; });
        } else if (value.is_number_integer()) {
            text += std::to_string(value.get<std::int64_t>());
        } else if (value.is_number()) {
            const auto number = value.get<double>();
            text += number == std::trunc(number) && std::abs(number) < 1e15
                        ? std::to_string(static_cast<std::int64_t>(number))
                        : formatNumber(number);
        } else {
            text += value.dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }

    void startLine(int indent)
    {
        if (!m_isMinified) {
            (text += '\n').append(static_cast<std::size_t>(indent), '\t');
        }
    }

    void printKey(const Version& member)
    {
        printScalar(member.key);
        const bool isEmptyObject =
            member.after != nullptr && member.after->is_object() && member.after->empty();
        text += m_isMinified ? ":" : isEmptyObject ? " : " : ": ";
    }

    void printManyNumbers(const Json& numbers, int indent)
    {
        constexpr std::size_t perLine = 35;
        text += '[';
        startLine(indent + 1);
        for (std::size_t count = 1; count <= numbers.size(); ++count) {
            printScalar(numbers[count - 1]);
            text += count < numbers.size() ? "," : "";
            if (count % perLine == 0) {
                startLine(indent + 1);
            }
        }
        startLine(indent);
        text += ']';
    }

    void printInOldPlaces(const Node& old, const std::vector<Version>& parts, int indent)
    {
        const bool hasLines = old.tail.find('\n') != std::string_view::npos;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            text += old.children[index]->lead;
            if (parts[index].old != nullptr) {
                text += parts[index].old->head;
            } else if (old.kind == Node::Kind::Object) {
                printKey(parts[index]);
            }
            print(parts[index], indent + (hasLines ? 1 : 0));
        }
        text += old.tail;
    }

    void layOut(const Json& json, const std::vector<Version>& parts, int indent, bool takesLines)
    {
        const bool hasNumbers = json.is_array() && !json.empty() && json.front().is_number();
        std::size_t weight = json.is_object() ? 10 * parts.size() : hasNumbers ? nestedWeight(json) : heavy;
        if (parts.size() <= largestWeighed && !hasNumbers) {
            weight = 0;
            for (const Version& part : parts) {
                weight += nestedWeight(part.after != nullptr ? *part.after : jsonOf(*part.old));
            }
        }
        const bool hasLines = takesLines || weight > heaviestLine;
        const bool isPadded =
            !m_isMinified && !hasLines &&
            (json.is_object() ||
             (!hasNumbers && (parts.size() > 1 || (!json.empty() && json.front().is_boolean()))));
        for (const Version& part : parts) {
            text += &part != parts.data() ? "," : "";
            text += isPadded ? " " : "";
            if (hasLines) {
                startLine(indent + 1);
            }
            if (json.is_object()) {
                printKey(part);
            }
            print(part, indent + (hasLines ? 1 : 0), part.key == "__header__");
        }
        text += isPadded ? " " : "";
        if (hasLines) {
            startLine(indent);
        }
    }

    bool m_isMinified;
    bool m_isByLdtk;
};

} // namespace

Json printedTile(std::string_view text)
{
    return Json::binary({text.begin(), text.end()});
}

std::string patched(const SyntaxTree* original, const SyntaxTree& model, const Json& before,
                    const Json& after)
{
    const SyntaxTree& manner = original != nullptr ? *original : model;
    Patcher patcher(manner);
    patcher.print({original != nullptr ? original->root : nullptr, &before, &after}, 0, true);
    // As one literal, to which the file's line ends and surroundings are added.
    SyntaxTree tree;
    tree.syntax = Syntax::Json;
    tree.takeLayoutOf(&manner);
    tree.root = &tree.add({.kind = Node::Kind::Literal, .value = patcher.text});
    return printSyntaxTree(tree);
}

} // namespace tileweld::io::ldtk
