#include "render/Colors.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"

#include <array>

namespace tileweld {

QColor groupColor(std::string_view group)
{
    if (group == defaultGroup) {
        return collisionBlue;
    }
    // None is near the blue or the orange. The first is teal.
    static constexpr std::array<QColor, 7> others{{{0, 220, 190},
                                                   {235, 80, 200},
                                                   {120, 220, 60},
                                                   {160, 110, 255},
                                                   {255, 70, 100},
                                                   {225, 230, 70},
                                                   {255, 170, 210}}};
    if (asciiLowercase(group).starts_with("water")) {
        return others.front();
    }
    // Unlike std::hash, the same in every run and on every system.
    std::uint32_t hash = 0;
    for (const char letter : group) {
        hash = hash * 33 + static_cast<unsigned char>(letter);
    }
    return others[hash % others.size()];
}

} // namespace tileweld
