#pragma once

#include "tileweld/geometry/Point.h"

#include <cstddef>

namespace tileweld {

constexpr std::uint64_t mixHash(std::uint64_t hash, std::uint64_t value)
{
    const std::uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15;
    return product ^ (product >> 32);
}

constexpr std::uint64_t mixHash(std::uint64_t hash, const Segment& segment)
{
    return mixHash(mixHash(hash, segment.from.key()), segment.to.key());
}

inline std::uint64_t mixHash(std::uint64_t hash, const void* pointer)
{
    return mixHash(hash, reinterpret_cast<std::uintptr_t>(pointer));
}

struct SegmentHash {
    std::size_t operator()(const Segment& segment) const noexcept
    {
        return static_cast<std::size_t>(mixHash(0, segment));
    }
};

} // namespace tileweld
