#pragma once

#include "tileweld/base/Limits.h"
#include "tileweld/geometry/Point.h"

#include <string>

namespace tileweld {

constexpr bool isWithinCoordinateLimit(const Bounds& bounds)
{
    constexpr double limit = limits::coordinatePx;
    return bounds.left >= -limit && bounds.top >= -limit && bounds.right <= limit && bounds.bottom <= limit;
}

/// The end of every message about it.
inline std::string coordinateLimitText()
{
    return "the limit is ±" + std::to_string(limits::coordinatePx) + " px";
}

} // namespace tileweld
