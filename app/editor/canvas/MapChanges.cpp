#include "editor/canvas/MapChanges.h"

#include "render/Extents.h"
#include "render/QtTypes.h"

namespace tileweld {

namespace {

bool looksAlike(const PlacedLayer& before, const PlacedLayer& after)
{
    const auto look = [](const PlacedLayer& placed) {
        const Layer& layer = *placed.layer;
        return std::tuple(placed.groups.size(), placed.visible, placed.opacity, placed.offset,
                          placed.parallax, layer.tintColor, layer.blendMode);
    };
    if (look(before) != look(after)) {
        return false;
    }
    if (const auto &first = before.layer->ldtk, &second = after.layer->ldtk;
        first && second &&
        (first->definition != second->definition || first->tileset() != second->tileset())) {
        return false;
    }
    if (const auto* image = before.layer->as<ImageLayer>()) {
        return *image == *after.layer->as<ImageLayer>();
    }
    const auto* first = before.layer->as<ObjectLayer>();
    const auto* second = after.layer->as<ObjectLayer>();
    return first == nullptr || (first->color == second->color && first->drawsByIndex == second->drawsByIndex);
}

/// Whether the same layers are drawn in the same order and manner.
bool keepsLayers(const MapDiff& diff)
{
    return std::ranges::equal(diff.before()->allLayers(), diff.layers(),
                              [](const PlacedLayer& before, const LayerDiff& layer) {
                                  return before.layer == layer.before.layer && layer.after.layer != nullptr &&
                                         looksAlike(before, layer.after);
                              });
}

} // namespace

std::optional<std::vector<ChangedArea>> changedAreas(const MapDiff& diff)
{
    const auto look = [](const Map& map) {
        return std::tie(map.grid, map.renderOrder, map.backgroundColor, map.parallaxOrigin);
    };
    const Map& map = *diff.after();
    if (look(*diff.before()) != look(map) || diff.changesTilesets() || !keepsLayers(diff) ||
        !std::ranges::equal(diff.before()->types(), map.types())) {
        return std::nullopt;
    }
    std::vector<ChangedArea> areas;
    for (const LayerDiff& layer : diff.layers()) {
        const auto add = [&](const Bounds& bounds) {
            areas.push_back({layer.after.layer->id, moved(bounds, layer.after.offset)});
        };
        const Bounds reach = layer.cells.empty() ? Bounds() : tileReach(map);
        for (const CellRect& cells : layer.cells) {
            add(drawnBounds(map.gridOf(*layer.after.layer), cells, reach));
        }
        if (const auto &was = layer.before.layer->ldtk, &is = layer.after.layer->ldtk; was && is) {
            const Tileset* tileset = map.tileOf(is->parts.firstTileGid).tileset;
            for (const CellRect& cells :
                 tileset != nullptr ? is->tiles.differences(was->tiles) : std::vector<CellRect>()) {
                add(grown(map.gridOf(*layer.after.layer).boundsOf(cells),
                          1.0 * std::max(was->tiles.reach(), is->tiles.reach()) + tileset->tileWidth));
            }
        }
        for (const auto* objects : {&layer.removedObjects, &layer.addedObjects, &layer.reorderedObjects}) {
            for (const MapObject* object : *objects) {
                add(drawnBounds(map, *object));
            }
        }
    }
    return areas;
}

} // namespace tileweld
