#pragma once

#include "tileweld/geometry/Point.h"

#include <array>
#include <optional>

namespace tileweld {

/// The ends of the part of a segment that lies in `area`, in the segment's order. Not exact.
inline std::optional<std::array<Vec2, 2>> segmentPartIn(Vec2 from, Vec2 to, const Bounds& area)
{
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double start, double step, double low, double high) {
        if (step != 0) {
            enters = std::max(enters, ((step > 0 ? low : high) - start) / step);
            leaves = std::min(leaves, ((step > 0 ? high : low) - start) / step);
        } else if (start < low || start > high) {
            leaves = -1;
        }
    };
    const Vec2 way = to - from;
    clip(from.x, way.x, area.left, area.right);
    clip(from.y, way.y, area.top, area.bottom);
    if (enters > leaves) {
        return std::nullopt;
    }
    return std::array{from + way * enters, from + way * leaves};
}

} // namespace tileweld
