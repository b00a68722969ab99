#include "tileweld/formats/syntax/SourceText.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"

#include <QUtf8StringView>
#include <cerrno>
#include <fstream>
#include <iconv.h>

namespace tileweld::io {
namespace {

std::string readFileBytes(const std::filesystem::path& file)
{
    const auto failure = [&](const std::string& cause) { return Error({file, "", cause}); };
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (error) {
        throw failure(status.type() == std::filesystem::file_type::not_found
                          ? "there is no such file"
                          : "cannot be read: " + error.message());
    }
    // Opening a pipe or reading a device may never end.
    if (!is_regular_file(status)) {
        throw failure(is_directory(status) ? "this is a folder, not a file" : "this is not an ordinary file");
    }
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (!error && size > limits::fileBytes) {
        throw failure("the file has " + std::to_string(size) + " bytes; the limit is 2 GiB");
    }
    std::ifstream input(file, std::ios::binary);
    if (error || !input) {
        throw failure("cannot be read: " +
                      (error ? error.message() : std::generic_category().message(errno)));
    }
    std::string bytes(size, '\0');
    input.read(bytes.data(), static_cast<std::streamsize>(size));
    bytes.resize(static_cast<size_t>(input.gcount()));
    return bytes;
}

/// By its byte-order mark or, without one, by the zero bytes around the first character, which is ASCII.
std::string wideEncodingOf(std::string_view bytes)
{
    if (bytes.size() < 4) {
        return {};
    }
    if (bytes[0] == 0 && bytes[1] == 0) {
        return "UTF-32BE";
    }
    if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) {
        return bytes[2] == 0 && bytes[3] == 0 ? "UTF-32LE" : "UTF-16LE";
    }
    return bytes.starts_with("\xFE\xFF") || bytes[0] == 0 ? "UTF-16BE" : "";
}

/// The part of `text` that names the encoding in its XML declaration; empty if there is none.
std::string_view declaredEncoding(std::string_view text)
{
    text = trimmed(text);
    if (!text.starts_with("<?xml")) {
        return {};
    }
    text = text.substr(0, text.find("?>"));
    const size_t open = text.find_first_of("\"'", text.find("encoding"));
    const size_t close = open == std::string_view::npos ? open : text.find(text[open], open + 1);
    return close == std::string_view::npos ? std::string_view() : text.substr(open + 1, close - open - 1);
}

void convertToUtf8(SyntaxTree& tree, const std::string& encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw Error({tree.path, "line 1", "the encoding " + inQuotes(encoding) + " is not known"});
    }
    const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);
    std::string converted;
    std::string buffer(size_t{1} << 16, '\0');
    char* input = tree.text.data();
    size_t inputLeft = tree.text.size();
    bool valid = true;
    while (inputLeft > 0 && valid) {
        char* output = buffer.data();
        size_t outputLeft = buffer.size();
        valid = iconv(converter, &input, &inputLeft, &output, &outputLeft) != static_cast<size_t>(-1) ||
                errno == E2BIG;
        converted.append(buffer.data(), output);
    }
    tree.text = std::move(converted);
    if (!valid) {
        throw Error(tree.messageAt(tree.text.size(), "the text is not valid " + encoding));
    }
}

void checkUtf8(const SyntaxTree& tree)
{
    const std::string_view text = tree.text;
    if (QUtf8StringView(text).isValidUtf8()) {
        return;
    }
    size_t line = 0;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', line)) {
        if (!QUtf8StringView(text.substr(line, end - line)).isValidUtf8()) {
            break;
        }
        line = end + 1;
    }
    throw Error(tree.messageAt(line, "the text is not valid UTF-8; save the file as UTF-8"));
}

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

} // namespace

void loadSourceText(SyntaxTree& tree, const std::filesystem::path& file)
{
    std::string& text = tree.text;
    text = readFileBytes(file);
    const std::string wide = wideEncodingOf(text);
    if (!wide.empty()) {
        convertToUtf8(tree, wide);
    }
    while (text.starts_with(utf8ByteOrderMark)) {
        tree.hasByteOrderMark = wide.empty();
        text.erase(0, utf8ByteOrderMark.size());
    }
    const std::string_view declared = declaredEncoding(text);
    const std::string encoding = asciiLowercase(declared);
    if (!encoding.empty() && encoding != "utf-8") {
        text.replace(static_cast<size_t>(declared.data() - text.data()), declared.size(), "UTF-8");
        // Text editors change a file's encoding and leave its declaration, so the bytes count for more.
        const bool isSingleByte = encoding.starts_with("iso-8859") || encoding.starts_with("windows-125") ||
                                  encoding.ends_with("ascii");
        const bool isUtf8 =
            encoding.starts_with("utf") || (isSingleByte && QUtf8StringView(text).isValidUtf8());
        if (wide.empty() && !tree.hasByteOrderMark && !isUtf8) {
            convertToUtf8(tree, encoding);
        }
    }
    normalizeLineEnds(tree);
    checkUtf8(tree);
}

} // namespace tileweld::io
