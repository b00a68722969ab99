#pragma once

#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/Materials.h"
#include "tileweld/collision/rules/Facts.h"

namespace tileweld {

/// Whether it has the layer that the format `tiled` adds.
bool isExportedCopy(const Map& map);

struct LevelObject : ObjectFacts {
    /// In map space, welded within the object: all the shapes of a body, or else those that sense. A group
    /// that blocks comes first.
    Outlines outlines;
};

/// In the order of drawing, hidden ones too. Throws Error past a limit, or Cancelled.
std::vector<LevelObject> objectsOf(const Map& map, MaterialFinder& materials, Progress* progress = nullptr);

/// The sensor groups that `objects` have a share in, as they are without those objects. Some may be empty.
Outlines sensorsWithout(const std::vector<LevelObject>& objects, const Map& map,
                        Progress* progress = nullptr);

} // namespace tileweld
