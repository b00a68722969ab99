#include "Quoting.h"

#include <array>

namespace tileweld {
namespace {

constexpr std::string_view replacementCharacter = "\xef\xbf\xbd";

struct Character {
    char32_t code;
    std::string_view bytes;
};

/// Removes the first character of `text`, which is not empty.
Character takeCharacter(std::string_view& text)
{
    constexpr std::array<char32_t, 5> leastOfLength{0, 0, 0x80, 0x800, 0x10000};
    const auto first = static_cast<unsigned char>(text.front());
    const std::size_t length = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    bool isValid = (first < 0x80 || first >= 0xc0) && first < 0xf8 && length <= text.size();
    char32_t code = length == 1 ? first : first & (0x7f >> length);
    for (std::size_t index = 1; isValid && index < length; ++index) {
        isValid = (text[index] & 0xc0) == 0x80;
        code = code << 6 | (text[index] & 0x3f);
    }
    if (!isValid || code < leastOfLength[length] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
        text.remove_prefix(1);
        return {0xfffd, replacementCharacter};
    }
    const Character character{code, text.substr(0, length)};
    text.remove_prefix(length);
    return character;
}

std::string paddedDigits(char32_t value, char32_t base, std::size_t width)
{
    std::string digits(width, '0');
    for (; value != 0; value /= base) {
        digits[--width] = "0123456789abcdef"[value % base];
    }
    return digits;
}

/// Three digits after a backslash mean a byte: octal in C, decimal in Lua.
std::string withByteEscapes(std::string_view text, char32_t base)
{
    // `?` could start a trigraph, and `*` could end a comment that a user puts around the line.
    constexpr std::string_view special = "\"\\?*";
    std::string result = "\"";
    while (!text.empty()) {
        for (const char byte : takeCharacter(text).bytes) {
            const auto code = static_cast<unsigned char>(byte);
            if (code < 0x20 || code >= 0x7f || special.find(byte) != std::string_view::npos) {
                result += '\\' + paddedDigits(code, base, 3);
            } else {
                result += byte;
            }
        }
    }
    return result + '"';
}

} // namespace

std::string jsonString(std::string_view text)
{
    std::string result = "\"";
    while (!text.empty()) {
        const auto [code, bytes] = takeCharacter(text);
        // YAML takes the later ones for line breaks, or forbids them.
        const bool isUnprintable = code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 ||
                                   code == 0x2029 || code == 0xfeff || code == 0xfffe || code == 0xffff;
        if (isUnprintable) {
            result += "\\u" + paddedDigits(code, 16, 4);
        } else {
            result += code == '"' || code == '\\' ? "\\" : "";
            result += bytes;
        }
    }
    return result + '"';
}

std::string cString(std::string_view text)
{
    return withByteEscapes(text, 8);
}

std::string luaString(std::string_view text)
{
    return withByteEscapes(text, 10);
}

std::string xmlText(std::string_view text)
{
    constexpr std::u32string_view special = U"<>&\"'\t\n\r";
    std::string result;
    while (!text.empty()) {
        const auto [code, bytes] = takeCharacter(text);
        if (special.find(code) != std::u32string_view::npos) {
            result += "&#" + std::to_string(code) + ';';
        } else {
            result += code < 0x20 || code == 0xfffe || code == 0xffff ? replacementCharacter : bytes;
        }
    }
    return result;
}

} // namespace tileweld
