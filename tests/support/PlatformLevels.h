#pragma once

#include "tileweld/model/Map.h"

#include <random>

namespace tileweld::test {

/// With cells of 16 px. `#` is a block, `/` and `\` are slopes of 45°, `-` is a one-way platform, `H` a
/// ladder and
/// `^` lava, which is deadly. `S` is the start, and `G` a goal that fills the middle of its cell.
Map platformLevel(const std::vector<std::string>& rows);

/// A walled level with a start, and all of those, with ceilings, gentle and steep slopes, one-way slopes and
/// gates, and shapes off the grid.
Map randomPlatformLevel(std::mt19937& random, int width = 26, int height = 18);

} // namespace tileweld::test
