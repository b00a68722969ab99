#include "tileweld/collision/methods/DotView.h"

#include "tileweld/collision/methods/Excerpt.h"
#include "tileweld/collision/query/ShapeIndex.h"
#include "tileweld/model/Placement.h"
#include "tileweld/weld/merge/MergeState.h"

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

DotMask dotsUnderShapes(const Map& map, Gid gid)
{
    const Layer plain;
    DotMask dots = 0;
    for (Shape& shape : LayerShapes(map, {.layer = &plain}).ofTile(gid)) {
        if (shape.kind != ShapeKind::Area) {
            continue;
        }
        const TileRef tile = map.tileOf(gid);
        const Transform inCell = tileInCell(map.grid, tile, gid);
        const IndexedShape area(std::move(shape));
        for (int dot = 0; dot < dotCount; ++dot) {
            const Vec2 place = inCell(dotPosition(dot, tileSize(tile)));
            dots |= area.contains(place) || area.hasEdgeIn({place, 0}) ? 1U << dot : 0;
        }
    }
    return dots;
}

} // namespace tileweld
