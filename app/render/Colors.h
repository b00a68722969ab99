#pragma once

#include <QColor>

#include <string_view>

namespace tileweld {

constexpr QColor collisionBlue{0, 150, 255};
/// Of whatever the pointer or a probe hits.
constexpr QColor hitOrange{255, 150, 0};

/// Opaque. Blue for `solid`; for any other group, a colour that depends only on its name.
QColor groupColor(std::string_view group);

} // namespace tileweld
