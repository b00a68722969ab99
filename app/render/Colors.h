#pragma once

#include <QColor>

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

namespace tileweld {

struct Collision;

constexpr QColor collisionBlue{0, 150, 255};
/// Of whatever the pointer or a probe hits.
constexpr QColor hitOrange{255, 150, 0};

/// Opaque. Blue for `solid`, and a colour of their own for the groups that Tileweld knows by name. Any other
/// goes by its name, unless an earlier one of `shown`, the sorted groups that it is seen with, has taken
/// that.
QColor groupColor(std::string_view group, const std::vector<std::string>& shown = {});
/// The same, among the groups of a map.
QColor groupColor(std::string_view group, const Collision& shown);

/// The same for one sorted group after another, without starting again for each.
class GroupPalette {
public:
    static constexpr std::size_t spareCount = 8;

    QColor next(std::string_view group);

private:
    std::bitset<spareCount> m_taken;
};

} // namespace tileweld
