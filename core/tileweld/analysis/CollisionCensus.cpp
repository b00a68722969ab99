#include "tileweld/analysis/CollisionCensus.h"

#include "tileweld/base/Error.h"
#include "tileweld/collision/rules/Shapes.h"

namespace tileweld {
namespace {

void tallyTiles(const PlacedLayer& placed, std::span<const CellRect> areas, int sign,
                std::unordered_map<Gid, std::int64_t>& uses)
{
    std::vector<Gid> row;
    for (const CellRect& area : areas) {
        row.resize(static_cast<std::size_t>(area.width()));
        for (int y = area.top; y < area.bottom; ++y) {
            placed.layer->as<TileLayer>()->cells.readRow({area.left, y}, row);
            for (const Gid gid : row) {
                if (gid != 0) {
                    uses[withoutFlags(gid)] += sign;
                }
            }
        }
    }
    std::erase_if(uses, [](const auto& entry) { return entry.second == 0; });
}

} // namespace

CollisionCounts CollisionCensus::count(const MapDiff& changes)
{
    const MapDiff diff = changes.since(m_map);
    m_map = diff.after();
    for (const LayerDiff& layer : diff.layers()) {
        for (const auto& [placed, sign] : {std::pair(&layer.before, -1), std::pair(&layer.after, 1)}) {
            if (placed->layer != nullptr) {
                tallyTiles(*placed, layer.cells, sign, m_tileUses[placed->layer->id]);
            }
        }
    }

    CollisionCounts result;
    for (const PlacedLayer& placed : m_map->allLayers()) {
        const auto tally = [&](std::int64_t times, const auto& shapesOfOne) {
            LayerCount& count = result.layers[placed.layer->id];
            count.total += times;
            try {
                const std::vector<Shape> shapes = shapesOfOne(LayerShapes(*m_map, placed));
                count.colliding += shapes.empty() ? 0 : times;
                for (const Shape& shape : shapes) {
                    result.groups.insert(shape.group);
                }
            } catch (const Error&) {
                return; // The merge meets the same error, and reports it.
            }
        };
        if (placed.layer->as<TileLayer>() != nullptr) {
            result.layers[placed.layer->id] = {};
            for (const auto& use : m_tileUses[placed.layer->id]) {
                tally(use.second, [&](const LayerShapes& shapes) { return shapes.ofTile(use.first); });
            }
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            result.layers[placed.layer->id] = {};
            for (const Shared<MapObject>& object : *objects->objects) {
                tally(1, [&](const LayerShapes& shapes) { return shapes.ofObject(*object); });
            }
        }
    }
    return result;
}

} // namespace tileweld
