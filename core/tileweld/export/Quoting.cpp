#include "tileweld/export/Quoting.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Unicode.h"

namespace tileweld {
namespace {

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
        for (const char byte : takeCodePoint(text).bytes) {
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

std::string withUnicodeEscapes(std::string_view text, bool (*needsEscape)(char32_t))
{
    std::string result = "\"";
    while (!text.empty()) {
        const auto [code, bytes] = takeCodePoint(text);
        if (needsEscape(code)) {
            result += "\\u" + paddedDigits(code, 16, 4);
        } else {
            result += code == '"' || code == '\\' ? "\\" : "";
            result += bytes;
        }
    }
    return result + '"';
}

} // namespace

std::string jsonString(std::string_view text)
{
    return withUnicodeEscapes(text, [](char32_t code) {
        // YAML takes the later ones for line breaks, or forbids them.
        return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029 ||
               code == 0xfeff || code == 0xfffe || code == 0xffff;
    });
}

std::string godotString(std::string_view text)
{
    // Godot 3 garbles an escape of anything beyond ASCII.
    return withUnicodeEscapes(text, [](char32_t code) { return code < 0x20; });
}

std::string cString(std::string_view text)
{
    return withByteEscapes(text, 8);
}

std::string luaString(std::string_view text)
{
    return withByteEscapes(text, 10);
}

std::string identifierFrom(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text).code;
        const bool isLetter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
        if (isLetter || (code >= '0' && code <= '9')) {
            result += result.empty() && !isLetter ? "n" : "";
            result += static_cast<char>(code);
        } else if (!result.empty() && !result.ends_with('_')) {
            result += '_';
        }
    }
    result.resize(result.size() - (result.ends_with('_') ? 1 : 0));
    return result.empty() ? "unnamed" : result;
}

std::string floatText(double value)
{
    const std::string text = formatNumber(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::uint64_t stableHashOf(std::string_view text)
{
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : text) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return hash;
}

std::string UniqueNames::take(const std::string& wanted)
{
    std::string name = wanted;
    while (!m_lastSuffixes.emplace(name, 1).second) {
        name = wanted + '_' + std::to_string(++m_lastSuffixes[wanted]);
    }
    return name;
}

std::string xmlText(std::string_view text)
{
    constexpr std::u32string_view special = U"<>&\"'\t\n\r";
    std::string result;
    while (!text.empty()) {
        const auto [code, bytes] = takeCodePoint(text);
        if (special.find(code) != std::u32string_view::npos) {
            result += "&#" + std::to_string(code) + ';';
        } else {
            result += code < 0x20 || code == 0xfffe || code == 0xffff ? replacementCharacter : bytes;
        }
    }
    return result;
}

} // namespace tileweld
