#include "editor/canvas/MapChanges.h"

#include "render/Extents.h"
#include "render/QtTypes.h"

namespace tileweld {

namespace {

bool looksAlike(const PlacedLayer& before, const PlacedLayer& after)
{
    const auto look = [](const PlacedLayer& placed) {
        const Layer& layer = *placed.layer;
        return std::tuple(layer.id, layer.content.index(), placed.groups.size(), placed.visible,
                          placed.opacity, placed.offset, placed.parallax, layer.tintColor, layer.blendMode);
    };
    if (look(before) != look(after)) {
        return false;
    }
    if (const auto* image = before.layer->as<ImageLayer>()) {
        return *image == *after.layer->as<ImageLayer>();
    }
    const auto* first = before.layer->as<ObjectLayer>();
    const auto* second = after.layer->as<ObjectLayer>();
    return first == nullptr || (first->color == second->color && first->drawsByIndex == second->drawsByIndex);
}

std::vector<Bounds> changedObjectBounds(const Map& map, std::span<const Shared<MapObject>> before,
                                        std::span<const Shared<MapObject>> after)
{
    // Without the common end, an insertion or a removal leaves the others in step.
    while (!before.empty() && !after.empty() && before.back().sameAs(after.back())) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    std::vector<Bounds> areas;
    for (std::size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
        if (index < std::min(before.size(), after.size()) && before[index].sameAs(after[index])) {
            continue;
        }
        for (const auto objects : {before, after}) {
            if (index < objects.size()) {
                areas.push_back(drawnBounds(map, *objects[index]));
            }
        }
    }
    return areas;
}

std::vector<Bounds> changedContentBounds(const Map& map, const Layer& before, const Layer& after)
{
    if (const auto* layer = before.as<ObjectLayer>()) {
        const auto& objects = after.as<ObjectLayer>()->objects;
        return objects.sameAs(layer->objects) ? std::vector<Bounds>()
                                              : changedObjectBounds(map, *layer->objects, *objects);
    }
    std::vector<Bounds> areas;
    if (const auto* layer = before.as<TileLayer>()) {
        const auto differences = layer->cells.differences(after.as<TileLayer>()->cells);
        const Bounds reach = differences.empty() ? Bounds() : tileReach(map);
        for (const CellRect& cells : differences) {
            areas.push_back(drawnBounds(map.grid, cells, reach));
        }
    }
    return areas;
}

} // namespace

std::optional<std::vector<ChangedArea>> changedAreas(const Map& before, const Map& after)
{
    const auto look = [](const Map& map) {
        return std::tie(map.grid, map.renderOrder, map.backgroundColor, map.parallaxOrigin, map.tilesets);
    };
    const std::vector<PlacedLayer> oldLayers = before.allLayers();
    const std::vector<PlacedLayer> newLayers = after.allLayers();
    if (look(before) != look(after) || !std::ranges::equal(oldLayers, newLayers, looksAlike)) {
        return std::nullopt;
    }
    std::vector<ChangedArea> areas;
    for (std::size_t index = 0; index < newLayers.size(); ++index) {
        const PlacedLayer& placed = newLayers[index];
        for (const Bounds& bounds : changedContentBounds(after, *oldLayers[index].layer, *placed.layer)) {
            areas.push_back({placed.layer->id, moved(bounds, placed.offset)});
        }
    }
    return areas;
}

} // namespace tileweld
