#include "editor/features/setup/CollisionCensus.h"

#include "tileweld/base/Error.h"
#include "tileweld/collision/Shapes.h"

namespace tileweld {

void CollisionCensus::TileUses::follow(const TileGrid& now)
{
    std::vector<Gid> row;
    const auto tally = [&](const TileGrid& grid, Cell first, int sign) {
        grid.readRow(first, row);
        for (const Gid gid : row) {
            if (gid != 0) {
                counts[withoutFlags(gid)] += sign;
            }
        }
    };
    for (const CellRect& area : now.differences(cells)) {
        row.resize(static_cast<std::size_t>(area.width()));
        for (int y = area.top; y < area.bottom; ++y) {
            tally(cells, {area.left, y}, -1);
            tally(now, {area.left, y}, 1);
        }
    }
    std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
    cells = now;
}

CollisionCounts CollisionCensus::count(const Map& map)
{
    CollisionCounts result;
    for (const PlacedLayer& placed : map.allLayers()) {
        const auto tally = [&](std::int64_t times, const auto& shapesOfOne) {
            LayerCount& count = result.layers[placed.layer->id];
            count.total += times;
            try {
                const std::vector<Shape> shapes = shapesOfOne(LayerShapes(map, placed));
                count.colliding += shapes.empty() ? 0 : times;
                for (const Shape& shape : shapes) {
                    result.groups.insert(shape.group);
                }
            } catch (const Error&) {
                return; // The merge meets the same error, and reports it.
            }
        };
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            TileUses& uses = m_uses[placed.layer->id];
            uses.follow(tiles->cells);
            result.layers[placed.layer->id] = {};
            for (const auto& use : uses.counts) {
                tally(use.second, [&](const LayerShapes& shapes) { return shapes.ofTile(use.first); });
            }
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            result.layers[placed.layer->id] = {};
            for (const Shared<MapObject>& object : *objects->objects) {
                tally(1, [&](const LayerShapes& shapes) { return shapes.ofObject(*object); });
            }
        }
    }
    std::erase_if(m_uses, [&](const auto& entry) { return !result.layers.contains(entry.first); });
    return result;
}

} // namespace tileweld
