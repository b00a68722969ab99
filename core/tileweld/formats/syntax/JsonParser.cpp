#include "tileweld/formats/syntax/Json.h"

#include <nlohmann/json.hpp>

namespace tileweld::io {
namespace {

/// Feeds the parser from a position that the tree builder can see and move.
struct SharedCursor {
    // NOLINTBEGIN(readability-identifier-naming): the standard names these.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char** position;

    const char& operator*() const { return **position; }
    SharedCursor& operator++()
    {
        ++*position;
        return *this;
    }
    bool operator==(const SharedCursor& other) const { return *position == *other.position; }
};

/// Follows the parser's events through the text, so that each node gets its place and its spelling.
class JsonTreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit JsonTreeBuilder(SyntaxTree& tree) : m_tree(tree), m_text(tree.text), m_parserAt(m_text.data()) {}

    void build()
    {
        const char* end = m_text.data() + m_text.size();
        m_tree.prolog = takeSeparators();
        nlohmann::json::sax_parse(SharedCursor{&m_parserAt}, SharedCursor{&end}, this);
        m_tree.epilog = takeUpTo(m_text.find('\0', m_position));
    }

    bool null() override { return literal(Node::Kind::Null); }
    bool boolean(bool /*value*/) override { return literal(); }
    bool number_integer(number_integer_t /*value*/) override { return literal(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return literal(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return literal(); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool string(string_t& value) override
    {
        Node& node = begin(Node::Kind::String);
        node.spelling = takeUpTo(parsed());
        node.value = unquoted(value, node.spelling);
        return true;
    }
    bool key(string_t& name) override
    {
        m_member.lead = takeSeparators();
        m_member.offset = m_position;
        m_member.name = unquoted(name, takeUpTo(parsed()));
        return true;
    }
    bool start_object(size_t /*count*/) override { return open(Node::Kind::Object); }
    bool end_object() override { return close(); }
    bool start_array(size_t /*count*/) override
    {
        open(Node::Kind::Array);
        skipCells(*m_open.back());
        return true;
    }
    bool end_array() override { return close(); }

    bool parse_error(size_t /*position*/, const std::string& token,
                     const nlohmann::json::exception& error) override
    {
        // The library's own text starts with its idea of the place, and may quote a token of any length.
        std::string cause = error.what();
        const size_t start = cause.find(" - ");
        cause = start == std::string::npos ? "a number is too large" : cause.substr(start + 3);
        cause = cause.substr(0, cause.find("; last read"));
        if (token.ends_with('N') || token.ends_with('I') || token.ends_with("na")) {
            cause = "NaN and Infinity are not numbers";
        }
        const bool atEnd = parsed() == m_text.size();
        throw Error(m_tree.messageAt(
            parsed() - 1,
            (atEnd ? "the JSON is cut short or malformed: " : "the JSON is malformed: ") + cause));
    }

private:
    size_t parsed() const { return static_cast<size_t>(m_parserAt - m_text.data()); }
    std::string_view takeUpTo(size_t end)
    {
        const std::string_view taken = m_text.substr(m_position, end - m_position);
        m_position += taken.size();
        return taken;
    }
    std::string_view takeSeparators() { return takeUpTo(m_text.find_first_not_of(" \t\n,:", m_position)); }
    std::string_view unquoted(std::string_view value, std::string_view spelling)
    {
        return m_tree.keep(value, spelling.substr(1, spelling.size() - 2));
    }

    Node& begin(Node::Kind kind)
    {
        Node& node = m_tree.add({.kind = kind, .depth = static_cast<int>(m_open.size())});
        const std::string_view separators = takeSeparators();
        if (!m_open.empty() && m_open.back()->kind == Node::Kind::Object) {
            node.name = m_member.name;
            node.lead = m_member.lead;
            node.offset = m_member.offset;
            node.head = m_text.substr(node.offset, m_position - node.offset);
        } else {
            node.lead = separators;
            node.offset = m_position;
        }
        if (m_open.empty()) {
            m_tree.root = &node;
        } else {
            m_open.back()->children.push_back(&node);
        }
        return node;
    }
    bool literal(Node::Kind kind = Node::Kind::Literal)
    {
        Node& node = begin(kind);
        node.spelling = node.value =
            takeUpTo(std::min(parsed(), m_text.find_first_of(" \t\n,]}", m_position)));
        return true;
    }
    bool open(Node::Kind kind)
    {
        Node& node = begin(kind);
        m_tree.checkNesting(node.depth, m_position);
        m_open.push_back(&node);
        takeUpTo(parsed());
        return true;
    }
    bool close()
    {
        m_open.back()->tail = takeSeparators();
        m_open.pop_back();
        takeUpTo(parsed());
        return true;
    }

    /// An array of cells may have millions of numbers. It stays text, which is read along with CSV.
    void skipCells(Node& array)
    {
        if (array.name != "data" && array.name != "intGridCsv") {
            return;
        }
        const char* end = m_parserAt;
        bool hasDigits = false;
        for (; (*end >= '0' && *end <= '9') || *end == ',' || *end == ' ' || *end == '\n' || *end == '\t';
             ++end) {
            hasDigits |= *end >= '0';
        }
        if (*end == ']' && hasDigits) {
            m_parserAt = end;
            array.kind = Node::Kind::Cells;
            array.spelling = array.value = takeUpTo(parsed());
        }
    }

    SyntaxTree& m_tree;
    std::string_view m_text;
    const char* m_parserAt;
    size_t m_position = 0; ///< Up to here, the text has been given to nodes.
    Node m_member;         ///< The key that waits for its value.
    std::vector<Node*> m_open;
};

} // namespace

void parseJson(SyntaxTree& tree)
{
    JsonTreeBuilder(tree).build();
}

} // namespace tileweld::io
