#pragma once

#include "tileweld/analysis/problems/Examination.h"

#include <set>

// Changes that might mend a problem. None has been tried yet.
namespace tileweld::problems {

/// New values for parts of one map.
struct Repair {
    std::string title;
    std::map<Culprit, std::vector<MapObject>> tileShapes;
    std::map<Culprit, std::optional<MapObject>> objects; ///< Nothing removes it.
    std::map<Culprit, Vec2> layerOffsets;
    std::optional<double> weld;

    bool isEmpty() const { return tileShapes.empty() && objects.empty() && layerOffsets.empty() && !weld; }
    bool doesSameAs(const Repair& other) const;
    Map appliedTo(Map map) const;
};

/// Changes to the shapes behind the problem, those that touch least first.
std::vector<Repair> shapeRepairs(const Map& map, const Examination& examination, const Problem& problem);

/// Snaps every tile that is to blame for anything. Empty unless that takes in the problem.
Repair snapOfAllTiles(const Map& map, const Examination& examination, const Problem& problem);

/// Empty if a weld wide enough would also move a point that is meant to be where it is.
Repair weldRepair(const Map& map, const Examination& examination, const Problem& problem);

} // namespace tileweld::problems
