#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tileweld {

/// `textOf` gives an item's text, and may be a pointer to a member.
template <typename Items, typename TextOf = std::identity>
std::string joined(const Items& items, std::string_view separator, const TextOf& textOf = {})
{
    std::string list;
    std::string_view before;
    for (const auto& item : items) {
        list.append(before).append(std::invoke(textOf, item));
        before = separator;
    }
    return list;
}

/// As in "a, b, c".
template <typename Items, typename TextOf = std::identity>
std::string listed(const Items& items, const TextOf& textOf = {})
{
    return joined(items, ", ", textOf);
}

} // namespace tileweld
