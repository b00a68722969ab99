#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Every std::string in the core is UTF-8, and nothing here depends on the locale.
namespace tileweld {

std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path pathFromUtf8(std::string_view text);

/// By their names alone. A folder is in itself.
bool isInFolder(const std::filesystem::path& path, const std::filesystem::path& folder);

std::string_view trimmed(std::string_view text);
/// Each is trimmed, and may be empty. They point into `list`.
std::vector<std::string_view> commaSeparated(std::string_view list);
std::string joinedByCommas(const std::vector<std::string>& names);
std::string asciiLowercase(std::string_view text);

/// A user's name inside a message: in double quotes, with control characters escaped.
std::string inQuotes(std::string_view name);

/// As one argument of a POSIX shell, quoted only if it must be.
std::string shellWord(std::string_view text);

/// A finite decimal number that fills the text, apart from surrounding spaces.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as the same number.
std::string formatNumber(double value);

} // namespace tileweld
