#pragma once

#include <string>
#include <string_view>

namespace tileweld {

/// The same for any two texts that differ only in letter case, or in how accents are composed.
std::string foldedCase(std::string_view text);

struct CodePoint {
    char32_t code;
    std::string_view bytes;
};
constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";
/// Removes the first character of `text`, which is not empty. A stray byte gives the replacement character.
CodePoint takeCodePoint(std::string_view& text);
/// Where the text stops being UTF-8, or npos.
std::size_t findInvalidUtf8(std::string_view text);

} // namespace tileweld
