#include "DotView.h"

#include "Excerpt.h"
#include "merge/MergeState.h"

namespace tileweld {

std::vector<GroupDots> dotsOfCells(const Map& map, const CellRect& cells, Progress* progress)
{
    const Bounds area = map.grid.boundsOf(cells);
    const auto excerpt =
        std::make_shared<const Map>(excerptOf(withOverrides(map, {.method = Method::Dots}), area, progress));
    // A Collision would not do: a dot that fills no window leaves no trace in it.
    const std::vector<LayerShapes> layers = collidingLayers(*excerpt);
    MergeState state(*excerpt, layers, 1);
    state.readChanges(excerpt, layers, progress);
    state.applyChanges(progress);

    // With the edges along the right and bottom sides, which belong to the next cells.
    const Bounds withSides{area.left, area.top, area.right + 1, area.bottom + 1};
    std::vector<GroupDots> groups;
    for (const CollisionGroup& group : state.collision().groups) {
        Progress::report(progress, 1);
        groups.push_back(
            {group.name(), sharedDots(state.unionOf(group.name()), cells), group.patch(withSides).edges});
    }
    return groups;
}

} // namespace tileweld
