#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// A user's name as a string of each target language. Bytes that are not UTF-8 become U+FFFD.
namespace tileweld {

/// With its quotes. YAML reads it too.
std::string jsonString(std::string_view text);

/// With its quotes, for a scene file.
std::string godotString(std::string_view text);

/// With its quotes, in ASCII. Protobuf's text format reads it too.
std::string cString(std::string_view text);

/// With its quotes, in ASCII.
std::string luaString(std::string_view text);

/// For an element's text or a quoted attribute. What XML cannot hold at all becomes U+FFFD.
std::string xmlText(std::string_view text);

/// ASCII letters, digits and single underscores, starting with a letter.
std::string identifierFrom(std::string_view text);

/// With a fraction or an exponent, even if it is whole.
std::string floatText(double value);

/// FNV-1a, which is the same on every machine and in every release.
std::uint64_t stableHashOf(std::string_view text);

/// Hands out names, with a number after any that is taken.
class UniqueNames {
public:
    std::string take(const std::string& wanted);

private:
    std::map<std::string, int> m_lastSuffixes;
};

} // namespace tileweld
