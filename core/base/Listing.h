#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tileweld {

/// As in "a, b, c". `textOf` gives an item's text, and may be a pointer to a member.
template <typename Items, typename TextOf = std::identity>
std::string listed(const Items& items, const TextOf& textOf = {})
{
    std::string list;
    std::string_view separator;
    for (const auto& item : items) {
        list.append(separator).append(std::invoke(textOf, item));
        separator = ", ";
    }
    return list;
}

} // namespace tileweld
