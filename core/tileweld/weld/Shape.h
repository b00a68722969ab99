#pragma once

#include "tileweld/geometry/Point.h"

#include <string>
#include <vector>

// What the merge is given.
namespace tileweld {

enum class ShapeKind {
    Area,   ///< A ring in either winding. If it crosses itself it fills even-odd.
    Open,   ///< A polyline.
    OneWay, ///< An open line with its solid side on the right hand.
};

struct Shape {
    std::string group;
    ShapeKind kind = ShapeKind::Area;
    std::vector<Point> points;
    int tileShape = -1; ///< Which of its tile's shapes it is, if any.

    bool operator==(const Shape&) const = default;
};

enum class Method { Exact, Dots, PerTile };

} // namespace tileweld
