#pragma once

#include "tileweld/base/Error.h"

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <vector>

namespace tileweld::io {

enum class Syntax { Xml, Json };

/// A piece of an XML or JSON file, with its exact spelling. An attribute is a String and an element an
/// Object, so that most code need not know which syntax it has. The views point into a SyntaxTree.
struct Node {
    enum class Kind : std::uint8_t {
        String,
        Literal, ///< A JSON number or boolean.
        Null,
        Object,
        Array,
        Cells,  ///< A JSON array of cell numbers, or a run of `<tile gid>`; `value` separates them by commas.
        Text,   ///< Between XML tags.
        Remark, ///< An XML comment or processing instruction.
    };

    Kind kind = Kind::Object;
    /// A reader has looked at it. What none has is unknown to us, and is carried along as it is.
    mutable bool understood = false;
    int depth = -1;                    ///< -1 if it was not read from a file.
    std::size_t offset = 0;            ///< Bytes into the tree's text.
    std::string_view name;             ///< Tag, attribute name or key.
    std::string_view value;            ///< Without quotes and escapes.
    std::vector<const Node*> children; ///< An element's attributes come first.

    std::string_view lead;     ///< The spaces, and in JSON the comma, before it.
    std::string_view head;     ///< From the name up to the value, or the `>` or `/>` of a start tag.
    std::string_view spelling; ///< Of the value.
    std::string_view tail;     ///< The spaces before the closing bracket or tag.

    bool isScalar() const { return kind == Kind::String || kind == Kind::Literal; }
};

/// Owns a file's text and its nodes.
class SyntaxTree {
public:
    SyntaxTree() = default;
    SyntaxTree(const SyntaxTree&) = delete;
    SyntaxTree& operator=(const SyntaxTree&) = delete;

    std::filesystem::path path;
    Syntax syntax = Syntax::Xml;
    std::string text; ///< UTF-8, with LF for line ends.
    bool hasByteOrderMark = false;
    bool hasCrLf = false;
    std::string_view prolog; ///< Around the root.
    std::string_view epilog;
    const Node* root = nullptr;
    /// The files that were found somewhere else than their references say, as in another letter case.
    mutable std::map<const Node*, std::filesystem::path> foundElsewhere;

    Node& add(Node node) { return m_nodes.emplace_back(std::move(node)); }
    std::string_view keep(std::string content) { return m_strings.emplace_back(std::move(content)); }
    /// `spelled` if that is the same text, which saves the copy.
    std::string_view keep(std::string_view content, std::string_view spelled);

    /// For writing: the line ends, and what surrounds the root, of a file in this syntax or else of a new
    /// one.
    void takeLayoutOf(const SyntaxTree* source);

    Message messageAt(std::size_t offset, std::string cause) const;
    /// Throws Error if a container that starts there lies too deep.
    void checkNesting(int depth, std::size_t offset) const;

private:
    std::deque<Node> m_nodes;
    std::deque<std::string> m_strings;
    mutable std::vector<std::size_t> m_lineStarts; ///< Filled by the first message.
};

/// Of XML or JSON, whichever the bytes of that file are. Throws Error.
std::shared_ptr<const SyntaxTree> parseSyntaxTree(const std::filesystem::path& file, std::string bytes);

/// The bytes of the file. Whatever was read from a file keeps its layout; the rest is laid out as Tiled does.
std::string printSyntaxTree(const SyntaxTree& tree);

} // namespace tileweld::io
