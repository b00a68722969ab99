#include "tileweld/model/Map.h"

namespace tileweld {
namespace {

template <typename Layers>
auto findLayerIn(Layers& layers, int id) -> decltype(layers.data())
{
    for (auto& layer : layers) {
        if (layer.id == id) {
            return &layer;
        }
        if (auto* group = layer.template as<GroupLayer>()) {
            if (auto* found = findLayerIn(group->layers, id)) {
                return found;
            }
        }
    }
    return nullptr;
}

void placeLayers(const std::vector<Layer>& layers, const PlacedLayer& parent,
                 std::vector<PlacedLayer>& result)
{
    for (const Layer& layer : layers) {
        PlacedLayer placed{&layer,
                           parent.groups,
                           parent.offset + layer.offset,
                           {parent.parallax.x * layer.parallax.x, parent.parallax.y * layer.parallax.y},
                           parent.opacity * layer.opacity,
                           parent.visible && layer.visible,
                           parent.locked || layer.locked};
        if (parent.layer != nullptr) {
            placed.groups.push_back(parent.layer);
        }
        result.push_back(placed);
        if (const auto* group = layer.as<GroupLayer>()) {
            placeLayers(group->layers, placed, result);
        }
    }
}

} // namespace

TileRef Map::tileOf(Gid gid) const
{
    const Gid id = withoutFlags(gid);
    const auto after = std::ranges::upper_bound(tilesets, id, {}, &MapTileset::firstGid);
    if (id == 0 || after == tilesets.begin()) {
        return {};
    }
    const auto owner = std::prev(after);
    return {&*owner->tileset, static_cast<int>(owner - tilesets.begin()),
            static_cast<int>(id - owner->firstGid)};
}

const Layer* Map::findLayer(int id) const
{
    return findLayerIn(layers, id);
}

Layer* Map::findLayer(int id)
{
    return findLayerIn(layers, id);
}

std::vector<PlacedLayer> Map::allLayers() const
{
    std::vector<PlacedLayer> result;
    placeLayers(layers, {}, result);
    return result;
}

CellRect Map::cellBounds() const
{
    if (!grid.infinite) {
        return grid.cells();
    }
    CellRect used;
    for (const PlacedLayer& placed : allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            used = used.united(tiles->cells.usedCells());
        }
    }
    return used;
}

std::int64_t Map::tileCount() const
{
    std::int64_t count = 0;
    for (const PlacedLayer& placed : allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            count += tiles->cells.tileCount();
        }
    }
    return count;
}

} // namespace tileweld
