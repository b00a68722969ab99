#pragma once

#include "tileweld/grid/Cell.h"

// The chance in LDtk's rules. It must come out as in LDtk, to the last bit.
namespace tileweld {

/// From 0 to `count` - 1.
inline int ruleHash(std::int64_t seed, Cell cell, int count)
{
    const auto mixed =
        static_cast<std::int32_t>(seed + std::int64_t{374761393} * cell.x + std::int64_t{668265263} * cell.y);
    // JavaScript multiplies as doubles, which loses the product's low bits.
    const auto product =
        static_cast<std::int32_t>(static_cast<std::int64_t>((mixed ^ (mixed >> 13)) * 1274126177.0));
    return (product ^ (product >> 16)) % count;
}

/// Perlin noise. Only its sign counts, so it is not scaled to any range.
double ruleNoise(std::int64_t seed, double u, double v, int octaves);

} // namespace tileweld
