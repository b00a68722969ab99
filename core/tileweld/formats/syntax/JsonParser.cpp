#include "tileweld/formats/syntax/Json.h"

#include <nlohmann/json.hpp>

namespace tileweld::io {
namespace {

/// Cuts the text into nodes, each with its place and its spelling, which no JSON library keeps. Escapes,
/// literals and the words for what is malformed are left to the library.
class JsonTreeBuilder {
public:
    explicit JsonTreeBuilder(SyntaxTree& tree) : m_tree(tree), m_text(tree.text) {}

    void build()
    {
        m_tree.prolog = takeSpaces();
        m_tree.root = &value({.depth = 0, .offset = m_position});
        m_tree.epilog = takeSpaces();
        require(next() == '\0');
    }

private:
    char next() const { return m_position < m_text.size() ? m_text[m_position] : '\0'; }
    std::string_view since(size_t start) const { return m_text.substr(start, m_position - start); }
    std::string_view takeWhile(bool (*belongs)(char))
    {
        const size_t start = m_position;
        while (belongs(next())) {
            ++m_position;
        }
        return since(start);
    }
    static bool isSpace(char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; }
    static bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
    std::string_view takeSpaces() { return takeWhile(isSpace); }
    void take(char mark)
    {
        require(next() == mark);
        ++m_position;
    }

    /// Fills in a node whose name and place are known.
    const Node& value(Node start)
    {
        Node& node = m_tree.add(std::move(start));
        const size_t first = m_position;
        if (next() == '"') {
            node.kind = Node::Kind::String;
            node.value = string();
            node.spelling = since(first);
        } else if (next() != '{' && next() != '[') {
            node.spelling = node.value = literal();
            node.kind = node.value == "null" ? Node::Kind::Null : Node::Kind::Literal;
        } else if (!takeCells(node)) {
            takeChildren(node);
        }
        return node;
    }

    std::string_view string()
    {
        const size_t first = m_position;
        bool isPlain = true;
        for (take('"'); next() != '"'; m_position += next() == '\\' ? 2 : 1) {
            require(static_cast<unsigned char>(next()) >= ' ');
            isPlain = isPlain && next() != '\\';
        }
        take('"');
        if (isPlain) {
            return m_text.substr(first + 1, m_position - first - 2);
        }
        const auto unescaped = nlohmann::json::parse(since(first), nullptr, false);
        require(unescaped.is_string());
        return m_tree.keep(unescaped.get<std::string>());
    }

    std::string_view literal()
    {
        const std::string_view word = takeWhile(
            [](char letter) { return letter > ' ' && letter != ',' && letter != ']' && letter != '}'; });
        const bool isCount =
            word == "0" || (!word.empty() && word[0] != '0' && std::ranges::all_of(word, isDigit));
        require(isCount || nlohmann::json::accept(word));
        return word;
    }

    void takeChildren(Node& node)
    {
        m_tree.checkNesting(node.depth, m_position);
        node.kind = next() == '{' ? Node::Kind::Object : Node::Kind::Array;
        const char closer = node.kind == Node::Kind::Object ? '}' : ']';
        size_t gap = ++m_position;
        for (takeSpaces(); next() != closer; takeSpaces()) {
            if (!node.children.empty()) {
                take(',');
                takeSpaces();
            }
            Node child{.depth = node.depth + 1, .offset = m_position, .lead = since(gap)};
            if (node.kind == Node::Kind::Object) {
                child.name = string();
                takeSpaces();
                take(':');
                takeSpaces();
                child.head = since(child.offset);
            }
            node.children.push_back(&value(std::move(child)));
            gap = m_position;
        }
        node.tail = since(gap);
        take(closer);
    }

    /// An array of cells may have millions of numbers. It stays text, which is read along with CSV.
    bool takeCells(Node& node)
    {
        const size_t first = m_position;
        if (next() == '[' && (node.name == "data" || node.name == "intGridCsv")) {
            take('[');
            const std::string_view cells =
                takeWhile([](char letter) { return isDigit(letter) || letter == ',' || isSpace(letter); });
            if (next() == ']' && std::ranges::any_of(cells, isDigit)) {
                take(']');
                node.kind = Node::Kind::Cells;
                node.spelling = node.value = cells;
                return true;
            }
        }
        m_position = first;
        return false;
    }

    void require(bool isWellFormed) const
    {
        if (!isWellFormed) {
            refuse();
        }
    }

    [[noreturn]] void refuse() const
    {
        const size_t place = m_position;
        std::string cause = "a number is too large";
        try {
            std::ignore = nlohmann::json::parse(
                m_text, [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; });
        } catch (const nlohmann::json::exception& error) {
            // The library's text starts with its idea of the place, and may quote a token of any length.
            const std::string_view text = error.what();
            if (const size_t start = text.find(" - "); start != std::string_view::npos) {
                cause = text.substr(start + 3, text.find("; last read") - start - 3);
            }
        }
        const std::string_view before = m_text.substr(0, place);
        if (before.ends_with("NaN") || before.ends_with("nan") || before.ends_with("Infinity")) {
            cause = "NaN and Infinity are not numbers";
        }
        const bool atEnd = place >= m_text.size();
        throw Error(m_tree.messageAt(
            std::min(place, m_text.size() - 1),
            (atEnd ? "the JSON is cut short or malformed: " : "the JSON is malformed: ") + cause));
    }

    SyntaxTree& m_tree;
    std::string_view m_text;
    size_t m_position = 0;
};

} // namespace

void parseJson(SyntaxTree& tree)
{
    JsonTreeBuilder(tree).build();
}

} // namespace tileweld::io
