#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"

#include <QString>

namespace tileweld {

/// The map with `area` as its cells: what lies outside is dropped, and objects and images keep their place
/// on the tiles. An infinite map only loses what is outside. Throws Cancelled.
Map resized(const Map& map, const CellRect& area, bool removesOutsideObjects, Progress* progress = nullptr);

/// The size in pixels, or which limit a map of this grid with that many tile layers would pass.
struct SizeVerdict {
    bool isAllowed;
    QString text;
};
SizeVerdict judgeSize(const Grid& grid, int tileLayers);

} // namespace tileweld
