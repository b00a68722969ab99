#pragma once

#include "cli/Command.h"
#include "tileweld/base/Listing.h"

namespace tileweld::cli {

/// A command with what it declares.
struct DescribedCommand {
    const CommandEntry* entry;
    std::vector<Argument> positionals;
    std::vector<Argument> options; ///< With --help.
};

using Reference = std::vector<DescribedCommand>;

std::string manPage(const Reference& commands);
std::string bashCompletion(const Reference& commands);
std::string zshCompletion(const Reference& commands);
std::string fishCompletion(const Reference& commands);

/// With a backslash before each of the `special` characters.
inline std::string escaped(std::string_view text, std::string_view special)
{
    std::string result;
    for (const char character : text) {
        if (special.find(character) != std::string_view::npos) {
            result += '\\';
        }
        result += character;
    }
    return result;
}

} // namespace tileweld::cli
