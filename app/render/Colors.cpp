#include "render/Colors.h"

#include "tileweld/base/Text.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/collision/rules/Settings.h"

#include <array>
#include <optional>

namespace tileweld {

namespace {

// No colour here is near the blue or the orange.
constexpr std::array<std::pair<std::string_view, QColor>, 4> knownGroupColors{{{"water", {0, 220, 190}},
                                                                               {"trigger", {235, 80, 200}},
                                                                               {"ladder", {235, 230, 70}},
                                                                               {"sensor", {160, 110, 255}}}};
constexpr std::array<QColor, GroupPalette::spareCount> spareGroupColors{{{120, 220, 60},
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

QColor GroupPalette::next(std::string_view group)
{
    if (const std::optional<QColor> known = knownGroupColor(group)) {
        return *known;
    }
    // Unlike std::hash, the same in every run and on every system.
    std::uint32_t hash = 0;
    for (const char letter : group) {
        hash = hash * 33 + static_cast<unsigned char>(letter);
    }
    if (m_taken.all()) {
        m_taken.reset();
    }
    std::size_t index = hash % m_taken.size();
    while (m_taken[index]) {
        index = (index + 1) % m_taken.size();
    }
    m_taken.set(index);
    return spareGroupColors[index];
}

QColor groupColor(std::string_view group, const std::vector<std::string>& shown)
{
    GroupPalette palette;
    for (auto other = shown.begin(); other != shown.end() && *other != group; ++other) {
        palette.next(*other);
    }
    return palette.next(group);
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
