#include "tileweld/edit/ldtk/Identifiers.h"

#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"

#include <algorithm>
#include <locale>

namespace tileweld {

void checkIdentifier(const std::string& name)
{
    const auto isLetter = [](char letter) {
        return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
    };
    if (name.empty() || !isLetter(name.front()) || !std::ranges::all_of(name, [&](char letter) {
            return isLetter(letter) || (letter >= '0' && letter <= '9');
        })) {
        refuseEdit(inQuotes(name) + " will not do in LDtk, whose names have only the letters A to Z, digits "
                                    "and _, and no digit first.");
    }
}

std::string inNameCase(std::string name, const LdtkProject& project)
{
    using enum LdtkProject::NameCase;
    const std::size_t first = name.find_first_not_of("_ ");
    for (std::size_t index = 0; index < name.size(); ++index) {
        if (project.nameCase == Lower) {
            name[index] = std::tolower(name[index], std::locale::classic());
        } else if (project.nameCase == Upper || (project.nameCase == Capitalized && index == first)) {
            name[index] = std::toupper(name[index], std::locale::classic());
        }
    }
    return name;
}

std::string unusedIdentifier(std::string wanted, const std::vector<std::string>& taken)
{
    wanted = std::string(trimmed(wanted));
    std::ranges::replace_if(
        wanted, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
    if (!wanted.empty() && wanted.front() >= '0' && wanted.front() <= '9') {
        wanted.insert(0, "_");
    }
    checkIdentifier(wanted);
    std::string name = wanted;
    for (int number = 2; std::ranges::count(taken, name) > 0; ++number) {
        name = wanted + std::to_string(number);
    }
    return name;
}

} // namespace tileweld
