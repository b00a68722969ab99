#pragma once

#include "tileweld/grid/BitPlane.h"
#include "tileweld/rules/automap/WorkingMap.h"

namespace tileweld::automap {

/// Up to 64 positions of a rule's origin, side by side.
struct PositionWord {
    Cell first;
    BitPlane::Word bits = 0;
};
/// Sorted, and without overlap.
using Positions = std::vector<PositionWord>;

/// For each rule, where it matches: at least wherever its input would overlap the area. Conditions that may
/// become true count as true. It works on bit planes, block by block, on all cores. Throws Cancelled.
std::vector<Positions> findMatches(std::span<const Rule> rules, const WorkingMap& map,
                                   const std::vector<CellRect>& area, const Progress* progress);

/// Cell by cell, for a rule that reads its own output.
bool matchesAt(const Rule& rule, const WorkingMap& map, Cell position);

} // namespace tileweld::automap
