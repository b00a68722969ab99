#include "tileweld/analysis/comparison/DotView.h"

#include "tileweld/analysis/comparison/Excerpt.h"
#include "tileweld/collision/Collision.h"
#include "tileweld/collision/MapFeed.h"
#include "tileweld/collision/Overrides.h"

namespace tileweld {

std::vector<GroupDots> dotsOfCells(const Map& map, const CellRect& cells, Progress* progress)
{
    const Bounds area = map.grid.boundsOf(cells);
    // A Collision would not do: a dot that fills no window leaves no trace in it.
    MapFeed feed(excerptOf(withOverrides(map, {.method = Method::Dots}), area, progress), 1, progress);
    feed.merge().apply(progress);

    // With the edges along the right and bottom sides, which belong to the next cells.
    const Bounds withSides{area.left, area.top, area.right + 1, area.bottom + 1};
    std::vector<GroupDots> groups;
    for (const MergedGroup& group : feed.merge().groups()) {
        Progress::report(progress, 1);
        groups.push_back({group.name, sharedDots(*group.exact, cells),
                          CollisionGroup(group.name, false, group.field, false).patch(withSides).edges});
    }
    return groups;
}

} // namespace tileweld
