#include "tileweld/formats/syntax/Xml.h"

#include <algorithm>

namespace tileweld::io {
namespace {

void appendXmlEscaped(std::string& output, std::string_view text, bool inAttribute)
{
    for (const char letter : text) {
        if (letter == '&') {
            output += "&amp;";
        } else if (letter == '<') {
            output += "&lt;";
        } else if (letter == '>') {
            output += "&gt;";
        } else if (letter == '"') {
            output += "&quot;";
        } else if (letter == '\r' || (inAttribute && (letter == '\n' || letter == '\t'))) {
            output += "&#" + std::to_string(letter) + ';';
        } else if (!isForbiddenInXml(letter)) {
            output += letter;
        }
    }
}

void printXmlAttribute(const Node& node, std::string& output)
{
    output += node.lead.empty() ? " " : node.lead;
    if (node.head.empty()) {
        output.append(node.name) += '=';
    }
    output += node.head;
    if (node.spelling.empty()) {
        output += '"';
        appendXmlEscaped(output, node.value, true);
        output += '"';
    }
    output += node.spelling;
}

void printXmlElement(const SyntaxTree& tree, const Node& node, int depth, std::string& output)
{
    tree.checkNesting(depth, 0);
    (output += '<') += node.name;
    const auto content = std::ranges::find_if_not(node.children, &Node::isScalar);
    std::for_each(node.children.begin(), content,
                  [&](const Node* each) { printXmlAttribute(*each, output); });

    const bool wasEmpty = node.depth < 0 || node.head.ends_with("/>");
    if (content == node.children.end() && wasEmpty) {
        output += node.depth < 0 ? "/>" : node.head;
        return;
    }
    output += wasEmpty ? ">" : node.head;
    // Spaces beside text would become part of it.
    const bool hasText = std::any_of(content, node.children.end(),
                                     [](const Node* each) { return each->kind == Node::Kind::Text; });
    const auto model = std::find_if(content, node.children.end(),
                                    [&](const Node* each) { return each->depth == depth + 1; });
    const std::string usualLead =
        model != node.children.end() ? std::string((*model)->lead) : xmlLineAt(depth + 1);
    std::for_each(content, node.children.end(), [&](const Node* child) {
        output += child->depth == depth + 1 || hasText ? child->lead : usualLead;
        if (child->kind == Node::Kind::Object) {
            printXmlElement(tree, *child, depth + 1, output);
        } else if (child->spelling.empty()) {
            appendXmlEscaped(output, child->value, false);
        } else {
            output += child->spelling;
        }
    });
    output += hasText || (node.depth == depth && !wasEmpty) ? std::string(node.tail) : xmlLineAt(depth);
    (output += "</").append(node.name) += '>';
}

} // namespace

std::string xmlLineAt(int depth)
{
    return '\n' + std::string(static_cast<size_t>(depth), ' ');
}

bool isForbiddenInXml(char letter)
{
    return static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\r' && letter != '\t';
}

void printXml(const SyntaxTree& tree, std::string& output)
{
    printXmlElement(tree, *tree.root, 0, output);
}

} // namespace tileweld::io
