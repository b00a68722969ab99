#include "syntax/Document.h"

#include "Limits.h"
#include "syntax/Json.h"
#include "syntax/SourceText.h"
#include "syntax/Xml.h"

#include <algorithm>

namespace tileweld::io {
namespace {

/// A conflict is the likeliest reason for a broken map, and no parser's own message would say so.
void refuseConflictMarkers(const Document& document)
{
    const size_t marker = document.text.starts_with("<<<<<<<") ? 0 : document.text.find("\n<<<<<<<");
    if (marker != std::string::npos) {
        throw Error(document.messageAt(marker + 1, "there is a merge-conflict marker (<<<<<<<); "
                                                   "resolve the conflict first"));
    }
}

} // namespace

std::string_view Document::keep(std::string_view content, std::string_view spelled)
{
    return content == spelled ? spelled : keep(std::string(content));
}

Message Document::messageAt(size_t offset, std::string cause) const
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

void Document::checkNesting(int depth, size_t offset) const
{
    if (depth >= limits::nesting) {
        const std::string cause =
            "the content is nested too deeply; the limit is " + std::to_string(limits::nesting) + " levels";
        throw Error(text.empty() ? Message{path, "", cause} : messageAt(offset, cause));
    }
}

std::shared_ptr<const Document> readDocument(const std::filesystem::path& file,
                                             const std::filesystem::path& content)
{
    auto document = std::make_shared<Document>();
    document->path = file;
    loadSourceText(*document, content);
    const size_t start = document->text.find_first_not_of(" \t\r\n");
    if (start == std::string::npos) {
        throw Error(document->messageAt(0, "the file is empty"));
    }
    try {
        if (document->text[start] == '<') {
            parseXml(*document);
        } else if (document->text[start] == '{') {
            document->syntax = Syntax::Json;
            parseJson(*document);
        } else {
            throw Error(document->messageAt(start, "this is neither an XML document nor a JSON object"));
        }
    } catch (const Error&) {
        refuseConflictMarkers(*document);
        throw;
    }
    return document;
}

std::string printDocument(const Document& document)
{
    std::string text(document.hasByteOrderMark ? utf8ByteOrderMark : "");
    text += document.prolog;
    (document.syntax == Syntax::Xml ? printXml : printJson)(document, text);
    text += document.epilog;
    if (!document.hasCrLf) {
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
