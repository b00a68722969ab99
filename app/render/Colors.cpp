#include "render/Colors.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/collision/rules/Settings.h"

#include <array>
#include <bitset>
#include <optional>

namespace tileweld {

namespace {

// No colour here is near the blue or the orange.
constexpr std::array<std::pair<std::string_view, QColor>, 4> knownGroupColors{{{"water", {0, 220, 190}},
                                                                               {"trigger", {235, 80, 200}},
                                                                               {"ladder", {235, 230, 70}},
                                                                               {"sensor", {160, 110, 255}}}};
constexpr std::array<QColor, 8> spareGroupColors{{{120, 220, 60},
                                                  {255, 70, 100},
                                                  {255, 175, 215},
                                                  {225, 240, 245},
                                                  {30, 165, 85},
                                                  {195, 255, 175},
                                                  {175, 40, 110},
                                                  {150, 150, 20}}};

std::optional<QColor> knownGroupColor(std::string_view group)
{
    if (group == defaultGroup) {
        return collisionBlue;
    }
    std::string word = asciiLowercase(group);
    if (word.ends_with('s')) {
        word.pop_back();
    }
    for (const auto& [name, color] : knownGroupColors) {
        if (word == name) {
            return color;
        }
    }
    return std::nullopt;
}

} // namespace

QColor groupColor(std::string_view group, const std::vector<std::string>& shown)
{
    if (const std::optional<QColor> known = knownGroupColor(group)) {
        return *known;
    }
    std::bitset<spareGroupColors.size()> taken;
    const auto take = [&](std::string_view name) {
        // Unlike std::hash, the same in every run and on every system.
        std::uint32_t hash = 0;
        for (const char letter : name) {
            hash = hash * 33 + static_cast<unsigned char>(letter);
        }
        if (taken.all()) {
            taken.reset();
        }
        std::size_t index = hash % taken.size();
        while (taken[index]) {
            index = (index + 1) % taken.size();
        }
        taken.set(index);
        return index;
    };
    for (const std::string& other : shown) {
        if (other == group) {
            break;
        }
        if (!knownGroupColor(other)) {
            take(other);
        }
    }
    return spareGroupColors[take(group)];
}

QColor groupColor(std::string_view group, const Collision& shown)
{
    std::vector<std::string> names;
    names.reserve(shown.groups.size());
    for (const CollisionGroup& other : shown.groups) {
        names.push_back(other.name());
    }
    return groupColor(group, names);
}

} // namespace tileweld
