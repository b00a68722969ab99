#pragma once

#include "tileweld/model/Map.h"

#include <set>

namespace tileweld {

/// Makes in `ours` the changes that lead from `base` to `theirs`, part by part. Where ours has changed the
/// very same part in another way, theirs wins and the part is noted. What the model only preserves stays
/// ours.
class ThreeWayMerge {
public:
    Tileset merged(Tileset base, Tileset ours, Tileset theirs);
    ProjectFile merged(const ProjectFile& base, const ProjectFile& ours, const ProjectFile& theirs);
    /// The three number their tiles alike. The result has our tilesets.
    Map merged(const Map& base, const Map& ours, const Map& theirs);

    /// In words for the user, such as `tile 3 of tileset "meadow"`.
    std::set<std::string> conflicts;
};

} // namespace tileweld
