#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Unicode.h"
#include "tileweld/formats/syntax/Xml.h"

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

namespace tileweld::io {
namespace {

/// The builder follows the text, so pugixml must skip nothing inside the root.
constexpr unsigned everyXmlPart = pugi::parse_default | pugi::parse_declaration | pugi::parse_comments |
                                  pugi::parse_pi | pugi::parse_ws_pcdata | pugi::parse_fragment;

/// Walks pugixml's nodes and the text side by side, so that each node gets its place and its spelling.
class XmlTreeBuilder {
public:
    explicit XmlTreeBuilder(SyntaxTree& tree) : m_tree(tree), m_text(tree.text) {}

    void build(pugi::xml_node root)
    {
        m_tree.prolog = takeUpTo(static_cast<size_t>(root.offset_debug()) - 1);
        m_tree.root = &element(root, 0);
        m_tree.epilog = takeUpTo(m_text.size());
    }

private:
    std::string_view takeUpTo(size_t end)
    {
        end = std::clamp(end, m_position, m_text.size());
        const std::string_view taken = m_text.substr(m_position, end - m_position);
        m_position = end;
        return taken;
    }
    size_t after(std::string_view mark, size_t skipped = 0) const
    {
        return std::min(m_text.find(mark, m_position + skipped), m_text.size()) + mark.size();
    }
    std::string_view takeSpaces() { return takeUpTo(m_text.find_first_not_of(" \t\n", m_position)); }

    std::string_view decoded(std::string_view value, std::string_view spelled)
    {
        const std::string_view kept = m_tree.keep(value, spelled);
        if (kept.data() != spelled.data() && findInvalidUtf8(kept) != std::string_view::npos) {
            throw Error(
                m_tree.messageAt(m_position, "the XML is malformed: a &#...; stands for no character"));
        }
        return kept;
    }

    const Node* attribute(pugi::xml_attribute source, int depth)
    {
        Node node{.kind = Node::Kind::String, .depth = depth, .lead = takeSpaces()};
        node.offset = m_position;
        node.head = takeUpTo(m_text.find_first_of("\"'", m_position));
        node.name = node.head.substr(0, std::string_view(source.name()).size());
        node.spelling = takeUpTo(after(m_text.substr(m_position, 1), 1));
        node.value = decoded(source.value(), node.spelling.substr(1, node.spelling.size() - 2));
        return &m_tree.add(std::move(node));
    }

    Node& leaf(pugi::xml_node source, int depth)
    {
        Node node{.kind = Node::Kind::Text, .depth = depth, .offset = m_position};
        if (source.type() == pugi::node_pcdata) {
            node.spelling = takeUpTo(m_text.find('<', m_position));
        } else if (source.type() == pugi::node_cdata) {
            node.spelling = takeUpTo(after("]]>"));
        } else {
            node.kind = Node::Kind::Remark;
            node.spelling = takeUpTo(source.type() == pugi::node_comment ? after("-->", 4) : after("?>", 2));
        }
        node.value = decoded(source.value(), node.spelling);
        return m_tree.add(std::move(node));
    }

    /// Of a merge conflict's three markers, only the first is malformed XML.
    void refuseLeftoverMarkers(const Node& text) const
    {
        for (const std::string_view marker : {"\n=======\n", "\n>>>>>>> "}) {
            if (const size_t start = text.spelling.find(marker); start != std::string_view::npos) {
                throw Error(m_tree.messageAt(text.offset + start + 1,
                                             "there is a merge-conflict marker; resolve the conflict first"));
            }
        }
    }

    static bool isPlainCell(pugi::xml_node source)
    {
        const pugi::xml_attribute gid = source.first_attribute();
        const std::string_view digits = gid.value();
        return source.type() == pugi::node_element && source.name() == std::string_view("tile") &&
               source.first_child().empty() &&
               (gid.empty() || (gid.name() == std::string_view("gid") && gid.next_attribute().empty() &&
                                !digits.empty() && digits.find_first_not_of("0123456789") == digits.npos));
    }
    static bool isSpace(pugi::xml_node source)
    {
        return source.type() == pugi::node_pcdata && trimmed(source.value()).empty();
    }

    /// One node for a whole run of `<tile gid>`, since there may be millions. Moves `source` to the last.
    Node& cells(pugi::xml_node& source, int depth)
    {
        Node node{.kind = Node::Kind::Cells, .depth = depth, .offset = m_position};
        std::string numbers;
        for (pugi::xml_node next = source; isPlainCell(next) || isSpace(next); next = next.next_sibling()) {
            if (!isSpace(next)) {
                source = next;
                numbers.append(numbers.empty() ? "" : ",").append(next.first_attribute().as_string("0"));
                if (!takeUpTo(after(">")).ends_with("/>")) {
                    takeUpTo(after(">"));
                }
            }
        }
        node.spelling = m_text.substr(node.offset, m_position - node.offset);
        node.value = m_tree.keep(std::move(numbers));
        return m_tree.add(std::move(node));
    }

    Node& element(pugi::xml_node source, int depth)
    {
        m_tree.checkNesting(depth, m_position);
        Node& node = m_tree.add({.depth = depth, .offset = m_position});
        node.name = takeUpTo(m_position + 1 + std::string_view(source.name()).size()).substr(1);
        for (const pugi::xml_attribute each : source.attributes()) {
            node.children.push_back(attribute(each, depth + 1));
        }
        node.head = takeUpTo(after(">"));
        if (node.head.ends_with("/>")) {
            return node;
        }
        const bool holdsCells = node.name == "data" || node.name == "chunk";
        const bool holdsWords = node.name == "text" || node.name == "property" || node.name == "item";
        std::string_view spaces;
        for (pugi::xml_node next = source.first_child(); !next.empty(); next = next.next_sibling()) {
            if (isSpace(next) && !(holdsWords && source.first_child() == source.last_child())) {
                spaces = takeUpTo(m_text.find('<', m_position));
                continue;
            }
            Node& child = holdsCells && isPlainCell(next)     ? cells(next, depth + 1)
                          : next.type() == pugi::node_element ? element(next, depth + 1)
                                                              : leaf(next, depth + 1);
            if (child.kind == Node::Kind::Text && next.type() == pugi::node_pcdata && !holdsWords) {
                refuseLeftoverMarkers(child);
            }
            child.lead = std::exchange(spaces, {});
            node.children.push_back(&child);
        }
        node.tail = spaces;
        takeUpTo(after(">"));
        return node;
    }

    SyntaxTree& m_tree;
    std::string_view m_text;
    size_t m_position = 0;
};

/// What pugixml lets pass and XML does not.
void checkSingleRoot(const SyntaxTree& tree, const pugi::xml_document& parsed)
{
    for (const pugi::xml_node node : parsed.children()) {
        const bool isContent = node.type() == pugi::node_element || node.type() == pugi::node_cdata ||
                               (node.type() == pugi::node_pcdata && !trimmed(node.value()).empty());
        if (isContent && node != parsed.document_element()) {
            const auto offset = static_cast<size_t>(node.offset_debug());
            throw Error(tree.messageAt(tree.text.find_first_not_of(" \t\n", offset),
                                       "the XML is malformed: there is content outside the root element"));
        }
    }
    if (parsed.document_element().empty()) {
        throw Error(tree.messageAt(tree.text.size(), "the file is cut short: it has no root element"));
    }
}

} // namespace

std::string xmlInUtf8(std::string bytes)
{
    // The start tells, which spares nearly every file a second parse.
    constexpr std::size_t startBytes = 256;
    pugi::xml_document parsed;
    const pugi::xml_encoding encoding =
        parsed.load_buffer(bytes.data(), std::min(bytes.size(), startBytes), everyXmlPart).encoding;
    const auto declared = [&] {
        return parsed.find_child([](pugi::xml_node node) { return node.type() == pugi::node_declaration; })
            .attribute("encoding");
    };
    if ((encoding == pugi::encoding_utf8 && asciiLowercase(declared().as_string("utf-8")) == "utf-8") ||
        !parsed.load_buffer(bytes.data(), bytes.size(), everyXmlPart) || parsed.document_element().empty()) {
        return bytes;
    }
    declared().set_value("UTF-8");
    std::ostringstream text;
    parsed.save(text, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
    return text.str();
}

void parseXml(SyntaxTree& tree)
{
    const std::string& text = tree.text;
    if (const size_t zero = text.find('\0'); zero != std::string::npos) {
        throw Error(tree.messageAt(zero, "the XML is malformed: it holds a zero byte"));
    }
    pugi::xml_document parsed;
    const pugi::xml_parse_result result =
        parsed.load_buffer(text.data(), text.size(), everyXmlPart, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) {
        throw std::bad_alloc();
    }
    if (!result) {
        const auto offset = static_cast<size_t>(result.offset);
        const bool atEnd = text.find('>', offset + 1) == std::string::npos;
        throw Error(tree.messageAt(
            offset, (atEnd ? "the XML is cut short or malformed: " : "the XML is malformed: ") +
                        asciiLowercase(result.description())));
    }
    checkSingleRoot(tree, parsed);
    XmlTreeBuilder(tree).build(parsed.document_element());
}

} // namespace tileweld::io
