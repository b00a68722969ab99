#pragma once

#include "tileweld/geometry/Point.h"

#include <optional>
#include <string_view>
#include <vector>

namespace tileweld {

/// A tile's 3×3 dots: its corners, the middles of its sides, and its centre. Bit 3y + x is dot (x, y).
using DotMask = unsigned;
constexpr int dotCount = 9;

/// Where a dot lies in a tile of that size.
constexpr Vec2 dotPosition(int dot, Vec2 size)
{
    const int row = dot / 3;
    return {dot % 3 * size.x / 2, row * size.y / 2};
}

/// Reads "110/110/111", top row first.
std::optional<DotMask> parseDots(std::string_view text);

/// What the dots fill in a tile of that size, as clockwise rings. Each 2×2 window is a square with four
/// dots and a triangle with three, and neighbouring windows make one ring.
std::vector<std::vector<Vec2>> dotOutlines(DotMask dots, Vec2 size);

} // namespace tileweld
