#pragma once

#include "tileweld/collision/query/Queries.h"

// Exact tests of one probe against one segment. The probes' numbers are finite.
namespace tileweld {

inline bool isFinite(Vec2 point)
{
    return std::isfinite(point.x) && std::isfinite(point.y);
}

inline Bounds boundsOf(const Segment& segment)
{
    return boundsBetween(toPixels(segment.from), toPixels(segment.to));
}

inline Bounds overlapOf(const Bounds& first, const Bounds& second)
{
    return {std::max(first.left, second.left), std::max(first.top, second.top),
            std::min(first.right, second.right), std::min(first.bottom, second.bottom)};
}

/// The point of a rectangle that is nearest to `point`.
inline Vec2 clampedTo(const Bounds& bounds, Vec2 point)
{
    return {std::clamp(point.x, bounds.left, bounds.right), std::clamp(point.y, bounds.top, bounds.bottom)};
}

/// Of length 1, to the left hand on screen: out of the polygon that the edge bounds.
Vec2 outwardNormal(const Segment& edge);

/// 1 if `point` lies on the right hand of from→to on screen, -1 on the left, 0 on the line.
int sideOfLine(Vec2 from, Vec2 to, Vec2 point);

bool covers(const Circle& circle, Vec2 point);
bool touches(const Segment& segment, const Circle& circle);
bool touches(const Segment& segment, const Bounds& rectangle);
bool touches(const Segment& segment, const Ray& ray);

} // namespace tileweld
