#include "tileweld/api/c/Handles.h"

using namespace tileweld;
using namespace tileweld::c;

bool twWorld_SetTile(twWorldId world, int32_t layer, twCell cell, twTileId tile)
{
    return guarded([&] {
        handleOf(world).world.setTile(layer, fromC(cell), tile);
        return true;
    });
}

bool twWorld_AddLevel(twWorldId world, const char* name)
{
    return guarded([&] {
        handleOf(world).world.addLevel(orEmpty(name));
        return true;
    });
}

bool twWorld_DropLevel(twWorldId world, const char* name)
{
    return guarded([&] {
        handleOf(world).world.dropLevel(orEmpty(name));
        return true;
    });
}

const twChanges* twWorld_Update(twWorldId world)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        OutlineChanges changes = handle.world.update();
        Handle::Update& kept = handle.update = {.removed = std::move(changes.removed)};
        kept.changes = {.removed = kept.removed.data(), .removedCount = countOf(kept.removed)};
        for (const Outline& outline : changes.added) {
            for (const Vector point : outline.points) {
                kept.points.push_back(toC(point));
            }
        }
        const twVec2* points = kept.points.data();
        const auto convert = [&](const Outline& outline) {
            return twOutline{outline.id,
                             handle.keep(outline.group),
                             std::exchange(points, points + outline.points.size()),
                             countOf(outline.points),
                             static_cast<twOutlineKind>(outline.kind),
                             toC(outline.before),
                             toC(outline.after),
                             outline.isSensor};
        };
        kept.changes.addedCount = lend(changes.added, convert, kept.added, &kept.changes.added);
        const auto convertArea = [](const CellArea& area) {
            return twCellArea{area.layer, toC(area.first), toC(area.last)};
        };
        kept.changes.redrawnCount = lend(changes.redrawn, convertArea, kept.redrawn, &kept.changes.redrawn);
        return &kept.changes;
    });
}

int32_t twWorld_FindPath(twWorldId world, twVec2 from, twVec2 to, double radius, const twVec2** points)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const auto convert = [](Vector point) { return toC(point); };
        return lend(handle.world.findPath(fromC(from), fromC(to), radius), convert, handle.path, points);
    });
}
