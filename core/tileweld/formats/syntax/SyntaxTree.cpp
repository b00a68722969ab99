#include "tileweld/formats/syntax/SyntaxTree.h"

#include "tileweld/base/Limits.h"
#include "tileweld/formats/syntax/Json.h"
#include "tileweld/formats/syntax/SourceText.h"
#include "tileweld/formats/syntax/Xml.h"

#include <algorithm>

namespace tileweld::io {
namespace {

/// A conflict is the likeliest reason for a broken map, and no parser's own message would say so.
void refuseConflictMarkers(const SyntaxTree& tree)
{
    const size_t marker = tree.text.starts_with("<<<<<<<") ? 0 : tree.text.find("\n<<<<<<<");
    if (marker != std::string::npos) {
        throw Error(tree.messageAt(marker + 1, "there is a merge-conflict marker (<<<<<<<); "
                                               "resolve the conflict first"));
    }
}

} // namespace

std::string_view SyntaxTree::keep(std::string_view content, std::string_view spelled)
{
    return content == spelled ? spelled : keep(std::string(content));
}

Message SyntaxTree::messageAt(size_t offset, std::string cause) const
{
    if (m_lineStarts.empty()) {
        m_lineStarts.push_back(0);
        for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) {
            m_lineStarts.push_back(end + 1);
        }
    }
    const auto next = std::ranges::upper_bound(m_lineStarts, offset);
    std::string place = "line " + std::to_string(next - m_lineStarts.begin());
    constexpr size_t longLine = 160;
    if (const size_t column = offset - *(next - 1) + 1; column > longLine) {
        place += ", column " + std::to_string(column);
    }
    return {path, place, std::move(cause)};
}

void SyntaxTree::checkNesting(int depth, size_t offset) const
{
    if (depth >= limits::nesting) {
        const std::string cause =
            "the content is nested too deeply; the limit is " + std::to_string(limits::nesting) + " levels";
        throw Error(text.empty() ? Message{path, "", cause} : messageAt(offset, cause));
    }
}

std::shared_ptr<const SyntaxTree> readSyntaxTree(const std::filesystem::path& file,
                                                 const std::filesystem::path& content)
{
    auto tree = std::make_shared<SyntaxTree>();
    tree->path = file;
    loadSourceText(*tree, content);
    const size_t start = tree->text.find_first_not_of(" \t\r\n");
    if (start == std::string::npos) {
        throw Error(tree->messageAt(0, "the file is empty"));
    }
    try {
        if (tree->text[start] == '<') {
            parseXml(*tree);
        } else if (tree->text[start] == '{') {
            tree->syntax = Syntax::Json;
            parseJson(*tree);
        } else {
            throw Error(tree->messageAt(start, "this is neither an XML tree nor a JSON object"));
        }
    } catch (const Error&) {
        refuseConflictMarkers(*tree);
        throw;
    }
    return tree;
}

std::string printSyntaxTree(const SyntaxTree& tree)
{
    std::string text(tree.hasByteOrderMark ? utf8ByteOrderMark : "");
    text += tree.prolog;
    (tree.syntax == Syntax::Xml ? printXml : printJson)(tree, text);
    text += tree.epilog;
    if (!tree.hasCrLf) {
        return text;
    }
    std::string converted;
    converted.reserve(text.size() + static_cast<size_t>(std::ranges::count(text, '\n')));
    for (const char letter : text) {
        if (letter == '\n') {
            converted += '\r';
        }
        converted += letter;
    }
    return converted;
}

} // namespace tileweld::io
