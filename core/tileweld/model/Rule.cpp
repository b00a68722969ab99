#include "tileweld/model/Rule.h"

#include "tileweld/base/Text.h"

#include <array>

namespace tileweld {
namespace {

constexpr std::array<std::string_view, 6> selectorPrefixes{
    "layer:", "value:", "class:", "tag:", "property:", ""};

} // namespace

Selector Selector::parse(std::string_view text)
{
    std::size_t index = 0;
    while (!text.starts_with(selectorPrefixes[index])) {
        ++index;
    }
    text.remove_prefix(selectorPrefixes[index].size());
    const auto kind = static_cast<Kind>(index);
    if (const std::size_t sign = text.find('='); kind == Kind::Property && sign != std::string_view::npos) {
        return {kind, std::string(text.substr(0, sign)), std::string(text.substr(sign + 1))};
    }
    return {kind, std::string(text)};
}

std::string Selector::text() const
{
    return std::string(selectorPrefixes[static_cast<std::size_t>(kind)]) + name + (value ? '=' + *value : "");
}

std::optional<double> parseCoefficient(std::string_view text)
{
    const std::optional<double> number = parseNumber(text);
    return number >= 0 && number <= mostCoefficient ? number : std::nullopt;
}

std::optional<std::string> parseBody(std::string_view text)
{
    const std::string word = asciiLowercase(trimmed(text));
    for (std::string kind : {"static", "kinematic", "dynamic"}) {
        if (word == kind || word == kind + "body") {
            return kind;
        }
    }
    return std::nullopt;
}

bool matchesPattern(std::string_view pattern, std::string_view text)
{
    // For each length: whether the pattern so far matches that much of the text.
    std::vector<bool> matches(text.size() + 1);
    matches[0] = true;
    while (!pattern.empty()) {
        const bool isQuoted = pattern.size() > 2 && pattern[0] == '[' && pattern[2] == ']';
        const std::string_view token = pattern.substr(0, isQuoted || pattern.starts_with("**/") ? 3
                                                         : pattern.starts_with("**")            ? 2
                                                                                                : 1);
        pattern.remove_prefix(token.size());
        std::vector<bool> next(matches.size());
        bool hasStarted = false;
        for (std::size_t length = 0; length <= text.size(); ++length) {
            const char last = length > 0 ? text[length - 1] : '/';
            const bool continuesCharacter = length > 0 && (last & 0xC0) == 0x80;
            hasStarted = matches[length] || (hasStarted && (token != "*" || last != '/'));
            if (token[0] == '*') {
                next[length] = matches[length] || (hasStarted && (token != "**/" || last == '/'));
            } else if (token == "?") {
                next[length] = length > 0 && last != '/' &&
                               (continuesCharacter ? next[length - 1] : matches[length - 1]);
            } else {
                next[length] = length > 0 && matches[length - 1] && last == token[isQuoted ? 1 : 0];
            }
        }
        matches = std::move(next);
    }
    return matches.back();
}

bool matchesLevel(std::string_view pattern, std::filesystem::path file, std::string_view ldtkLevel)
{
    pattern.remove_prefix(pattern.starts_with("./") ? 2 : 0);
    return matchesPattern(pattern, toUtf8(file)) ||
           matchesPattern(pattern, ldtkLevel.empty() ? toUtf8(file.stem()) : ldtkLevel) ||
           matchesPattern(pattern, toUtf8(file.replace_extension()));
}

std::string literalPattern(std::string_view text)
{
    std::string pattern;
    for (const char letter : text) {
        pattern += letter == '*' || letter == '?' || letter == '[' ? std::string{'[', letter, ']'}
                                                                   : std::string{letter};
    }
    return pattern;
}

} // namespace tileweld
