#include "tileweld/base/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>

namespace tileweld {

std::string toUtf8(const std::filesystem::path& path)
{
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

bool isInFolder(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view spaces = " \t\r\n";
    const size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string_view> commaSeparated(std::string_view list)
{
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= list.size();) {
        const std::size_t end = std::min(list.find(',', start), list.size());
        items.push_back(trimmed(list.substr(start, end - start)));
        start = end + 1;
    }
    return items;
}

std::string joinedByCommas(const std::vector<std::string>& names)
{
    std::string text;
    for (const std::string& name : names) {
        text.append(text.empty() ? "" : ",").append(name);
    }
    return text;
}

std::string asciiLowercase(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string inQuotes(std::string_view name)
{
    constexpr std::string_view hexDigits = "0123456789abcdef";
    std::string result = "\"";
    for (const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || code == 0x7f) {
            result += {'\\', 'x', hexDigits[code / 16], hexDigits[code % 16]};
        } else if (letter == '"') {
            result += "\\\"";
        } else {
            result += letter;
        }
    }
    return result + '"';
}

std::string shellWord(std::string_view text)
{
    if (!text.empty() && asciiLowercase(text).find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyz0123456789_-.:=/") == std::string::npos) {
        return std::string(text);
    }
    std::string quoted = "'";
    for (const char letter : text) {
        quoted += letter == '\'' ? R"('\'')"
                                 : std::string(1, static_cast<unsigned char>(letter) < ' ' ? '?' : letter);
    }
    return quoted + '\'';
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
#ifdef __cpp_lib_to_chars
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool isRead = error == std::errc() && end == text.data() + text.size();
#else
    // libc++ before 20 has from_chars only for integers. strtod follows the locale, and takes hexadecimal
    // too.
    std::string local(text);
    std::ranges::replace(local, '.', *std::localeconv()->decimal_point);
    char* end = nullptr;
    value = std::strtod(local.c_str(), &end);
    const bool isRead = !text.empty() &&
                        text.find_first_not_of("0123456789.eE+-") == std::string_view::npos &&
                        !text.starts_with('+') && *end == '\0';
#endif
    return isRead && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string formatNumber(double value)
{
    std::array<char, 32> buffer{};
    const double size = std::abs(value);
    const std::string_view scientific(
        buffer.data(),
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), size, std::chars_format::scientific).ptr);
    const std::string sign = value < 0 ? "-" : "";
    if (size != 0 && !(size >= 1e-6 && size < 1e15)) {
        return sign + std::string(scientific);
    }
    // Plain digits wherever they stay short: 100000 reads better than 1e+05. The fixed form of to_chars would
    // bring 100 KB of tables into the WebAssembly.
    const std::size_t mark = scientific.find('e');
    const int exponent = std::stoi(std::string(scientific.substr(mark + 1)));
    std::string digits(scientific.substr(0, mark));
    std::erase(digits, '.');
    digits.insert(0, std::max(-exponent, 0), '0');
    if (const std::size_t whole = std::max(exponent, 0) + 1; whole < digits.size()) {
        digits.insert(whole, ".");
    } else {
        digits.resize(whole, '0');
    }
    return sign + digits;
}

} // namespace tileweld
