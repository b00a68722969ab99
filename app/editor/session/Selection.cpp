#include "editor/session/Selection.h"

#include "tileweld/model/Map.h"

#include <unordered_set>

namespace tileweld {

namespace {

/// The topmost layer that can be painted at once, else the topmost.
int defaultLayerId(const std::vector<PlacedLayer>& layers)
{
    const auto paintable = std::find_if(layers.rbegin(), layers.rend(), [](const PlacedLayer& placed) {
        return placed.layer->as<TileLayer>() != nullptr && placed.visible && !placed.locked &&
               (!placed.layer->ldtk || placed.layer->ldtk->kind() != LayerDefinition::Kind::Auto);
    });
    if (paintable != layers.rend()) {
        return paintable->layer->id;
    }
    return layers.empty() ? 0 : layers.back().layer->id;
}

void orderSelectedLayers(Selection& selection, const Map& map)
{
    const std::vector<int> ids = std::exchange(selection.layerIds, {});
    if (ids.size() > 1 && std::ranges::count(ids, selection.layerId) > 0) {
        for (const PlacedLayer& placed : map.allLayers()) {
            if (std::ranges::count(ids, placed.layer->id) > 0) {
                selection.layerIds.push_back(placed.layer->id);
            }
        }
    } else if (selection.layerId != 0) {
        selection.layerIds = {selection.layerId};
    }
}

void dropMissingObjects(std::vector<int>& ids, const Map& map)
{
    if (ids.empty()) {
        return;
    }
    std::unordered_set<int> missing(ids.begin(), ids.end());
    map.forEachObject([&](const MapObject& object) { missing.erase(object.id); });
    std::erase_if(ids, [&](int id) { return missing.contains(id); });
}

void dropMissingTiles(Selection& selection, const Map& map)
{
    const int count = static_cast<int>(map.tilesets.size());
    const int index = count == 0 ? -1 : std::clamp(selection.tilesetIndex, 0, count - 1);
    if (std::exchange(selection.tilesetIndex, index) != index || index < 0) {
        selection.tileIds.clear();
    }
    const Tile* current = nullptr;
    if (!selection.tileIds.empty()) {
        const Tileset& tileset = *map.tilesets[index].tileset;
        std::erase_if(selection.tileIds, [&](int id) { return !tileset.hasTile(id); });
        current = selection.tileIds.empty() ? nullptr : tileset.findTile(selection.tileIds.front());
    }
    std::erase_if(selection.shapeIndices, [&](int shape) {
        return current == nullptr || shape < 0 || shape >= std::ssize(current->shapes);
    });
}

} // namespace

Selection validated(Selection selection, const Map& map)
{
    if (selection.layerId < 0) {
        selection.layerId = -selection.layerId / LayerParts::idsPerLayer;
    }
    if (map.findLayer(selection.layerId) == nullptr) {
        selection.layerId = defaultLayerId(map.allLayers());
    }
    orderSelectedLayers(selection, map);
    dropMissingObjects(selection.objectIds, map);
    dropMissingTiles(selection, map);

    const auto fallBack = [&](Subject from, bool isGone, Subject to) {
        if (selection.subject == from && isGone) {
            selection.subject = to;
        }
    };
    fallBack(Subject::Shapes, selection.shapeIndices.empty(), Subject::Tiles);
    fallBack(Subject::Tiles, selection.tileIds.empty(), Subject::Tileset);
    fallBack(Subject::Tileset, selection.tilesetIndex < 0, Subject::Map);
    fallBack(Subject::Objects, selection.objectIds.empty(), Subject::Layer);
    fallBack(Subject::Layer, selection.layerId == 0, Subject::Map);
    return selection;
}

} // namespace tileweld
