#pragma once

#include "tileweld/geometry/Point.h"

#include <vector>

namespace tileweld {

/// A part of a filled area, in pixels, with level top and bottom.
struct Trapezoid {
    double top, bottom;
    double topLeft, topRight;
    double bottomLeft, bottomRight;
};

/// What there is to draw of one group in an area. It may reach past that area.
struct Patch {
    std::vector<Trapezoid> fill; ///< They do not overlap.
    std::vector<Segment> edges;  ///< The outline. A straight run may come in several parts.
    std::vector<Point> vertices;
    std::vector<Segment> lines;
    std::vector<Segment> oneWayLines;
};

enum class Coverage : std::uint8_t { Empty, Partial, Full };

} // namespace tileweld
