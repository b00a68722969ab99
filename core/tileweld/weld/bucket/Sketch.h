#pragma once

#include "tileweld/weld/Patch.h"

#include <mutex>

namespace tileweld {

/// What is drawn of a parcel, from its bucket's corner. The first thread to draw it fills this in.
struct Sketch {
    std::once_flag isMade;
    std::vector<Trapezoid> fill;
    std::vector<Point> innerVertices; ///< Those that are not on the bucket's border.
};

} // namespace tileweld
