#include "tileweld/formats/syntax/SyntaxTree.h"

#include "tileweld/base/Limits.h"
#include "tileweld/formats/syntax/Json.h"
#include "tileweld/formats/syntax/Xml.h"

#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Unicode.h"
#include <algorithm>

namespace tileweld::io {
namespace {

constexpr std::string_view utf8ByteOrderMark = "\xEF\xBB\xBF";

void normalizeLineEnds(SyntaxTree& tree)
{
    std::string& text = tree.text;
    size_t kept = text.find('\r');
    if (kept == std::string::npos) {
        return;
    }
    tree.hasCrLf = text[kept + 1] == '\n';
    for (size_t index = kept; index < text.size(); ++index) {
        if (text[index] != '\r' || text[index + 1] != '\n') {
            text[kept++] = text[index] == '\r' ? '\n' : text[index];
        }
    }
    text.resize(kept);
}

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

void SyntaxTree::takeLayoutOf(const SyntaxTree* source)
{
    const std::string_view declaration =
        syntax == Syntax::Json ? "" : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    hasByteOrderMark = source != nullptr && source->hasByteOrderMark;
    hasCrLf = source != nullptr && source->hasCrLf;
    prolog = source != nullptr ? source->prolog : declaration;
    epilog = source != nullptr ? source->epilog : std::string_view("\n");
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

std::shared_ptr<const SyntaxTree> parseSyntaxTree(const std::filesystem::path& file, std::string bytes)
{
    auto tree = std::make_shared<SyntaxTree>();
    tree->path = file;
    tree->text = xmlInUtf8(std::move(bytes));
    while (tree->text.starts_with(utf8ByteOrderMark)) {
        tree->hasByteOrderMark = true;
        tree->text.erase(0, utf8ByteOrderMark.size());
    }
    normalizeLineEnds(*tree);
    if (const size_t bad = std::min(findInvalidUtf8(tree->text), tree->text.substr(0, 2).find('\0'));
        bad != std::string::npos) {
        throw Error(tree->messageAt(bad, "the text is not valid UTF-8; save the file as UTF-8"));
    }
    const size_t start = tree->text.find_first_not_of(" \t\r\n");
    if (start == std::string::npos) {
        throw Error(tree->messageAt(0, "the file is empty"));
    }
    try {
        if (tree->text[start] == '<') {
            parseXml(*tree);
        } else if (tree->text[start] == '{' || tree->text[start] == '[') {
            tree->syntax = Syntax::Json;
            parseJson(*tree);
        } else {
            throw Error(tree->messageAt(start, tree->text[start] == '/'
                                                   ? "JSON cannot have comments"
                                                   : "this is neither an XML tree nor a JSON object"));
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
