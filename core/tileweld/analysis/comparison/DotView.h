#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"
#include "tileweld/weld/Dots.h"

namespace tileweld {

/// One group's part of the shared dot matrix.
struct GroupDots {
    std::string name;
    std::vector<DotMask> cells; ///< Row by row.
    std::vector<Segment> edges; ///< The outline that the dots give. It may reach past the cells.
};

/// What the dots method makes of some cells, whichever method the map has. Throws as a merge does.
std::vector<GroupDots> dotsOfCells(const Map& map, const CellRect& cells, Progress* progress = nullptr);

} // namespace tileweld
