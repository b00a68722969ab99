#include "tileweld/formats/syntax/Json.h"

#include <algorithm>

namespace tileweld::io {
namespace {

/// As Tiled spells strings, slashes included.
void appendJsonString(std::string& output, std::string_view text)
{
    constexpr std::string_view escaped = "\"\\/\b\f\n\r\t";
    constexpr std::string_view escapes = "\"\\/bfnrt";
    output += '"';
    for (const char letter : text) {
        if (const size_t index = escaped.find(letter); index != std::string_view::npos) {
            output += {'\\', escapes[index]};
        } else if (static_cast<unsigned char>(letter) < ' ') {
            output +=
                {'\\', 'u', '0', '0', static_cast<char>('0' + letter / 16), "0123456789abcdef"[letter % 16]};
        } else {
            output += letter;
        }
    }
    output += '"';
}

/// Whether the separator that the node was read with suits its place now.
bool keepsJsonLead(const Node& node, int depth, bool first)
{
    return node.depth == depth && (node.lead.find(',') == std::string_view::npos) == first;
}

/// What Tiled puts before a child of `parent`.
std::string tiledJsonLead(const Node& parent, const Node& child, int depth, bool first)
{
    if (parent.kind == Node::Kind::Array) {
        return (first ? "" : ", ") + (child.kind == Node::Kind::Object ? jsonLineAt(depth + 1) : "");
    }
    return first && depth == 0 ? " " : (first ? "" : ",") + jsonLineAt(depth) + ' ';
}

void printJsonValue(const SyntaxTree& tree, const Node& node, int depth, std::string& output);

void printJsonContainer(const SyntaxTree& tree, const Node& node, int depth, std::string& output)
{
    tree.checkNesting(depth, 0);
    const bool isObject = node.kind == Node::Kind::Object;
    output += isObject ? '{' : '[';
    const auto model = std::ranges::find_if(
        node.children, [&](const Node* each) { return keepsJsonLead(*each, depth + 1, false); });
    bool first = true;
    for (const Node* child : node.children) {
        if (keepsJsonLead(*child, depth + 1, first)) {
            output += child->lead;
        } else if (!first && model != node.children.end()) {
            output += (*model)->lead;
        } else {
            output += tiledJsonLead(node, *child, depth, first);
        }
        first = false;
        if (isObject && child->depth == depth + 1 && !child->head.empty()) {
            output += child->head;
        } else if (isObject) {
            appendJsonString(output, child->name);
            output += ':' + (child->kind == Node::Kind::Object ? jsonLineAt(depth + 1) : "");
        }
        printJsonValue(tree, *child, depth + 1, output);
    }
    if (node.depth == depth) {
        output += node.tail;
    } else if (isObject) {
        output += jsonLineAt(depth);
    }
    output += isObject ? '}' : ']';
}

void printJsonValue(const SyntaxTree& tree, const Node& node, int depth, std::string& output)
{
    if (node.kind == Node::Kind::Object || node.kind == Node::Kind::Array) {
        printJsonContainer(tree, node, depth, output);
    } else if (node.kind == Node::Kind::Cells) {
        (output += '[').append(node.spelling) += ']';
    } else if (!node.spelling.empty()) {
        output += node.spelling;
    } else if (node.kind == Node::Kind::String) {
        appendJsonString(output, node.value);
    } else {
        output += node.value;
    }
}

} // namespace

std::string jsonLineAt(int depth)
{
    return '\n' + std::string(static_cast<size_t>(depth) * 4, ' ');
}

void printJson(const SyntaxTree& tree, std::string& output)
{
    printJsonValue(tree, *tree.root, 0, output);
}

} // namespace tileweld::io
