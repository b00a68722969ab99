#include "tileweld/collision/MapFeed.h"

#include "tileweld/collision/rules/Border.h"

namespace tileweld {
namespace {

const LayerDiff& diffOf(const LayerShapes& layer, const MapDiff& diff)
{
    return *std::ranges::find(diff.flatLayers(), &layer.layer(),
                              [](const LayerDiff& of) { return of.after.layer; });
}

template <typename Objects>
void feedObjects(ShapeMerge& merge, const LayerShapes& layer, const Objects& objects, int count,
                 Progress* progress)
{
    merge.addShapes(
        objects.size(), [&](std::size_t index) { return layer.ofObject(*objects[index]); }, count, progress);
}

PlacedTiles placedTilesOf(const LayerShapes& layer)
{
    return {.grid = layer.map().grid,
            .cells = layer.layer().as<TileLayer>()->cells,
            .shapesOf = [layer](Gid gid) { return layer.ofTile(gid); },
            .offset = layer.offset(),
            .refuse = [layer](Gid gid, Cell cell) { layer.inCell(layer.ofTile(gid), cell); }};
}

} // namespace

MapFeed::MapFeed(Shared<Map> map, int scale, Progress* progress)
    : m_map(std::move(map)), m_levels{{m_map}}, m_merge(m_map->grid, methodOf(*m_map), scale)
{
    for (const Shared<Map>& level : m_map->levels) {
        m_levels.push_back({level});
    }
    for (FedLevel& level : m_levels) {
        for (LayerShapes& layer : ownCollidingLayers(*level.map)) {
            addLayer(level, std::move(layer), progress);
        }
    }
    feedBorder(progress);
}

bool MapFeed::advance(const MapDiff& changes, Progress* progress)
{
    const Map& map = *changes.after();
    if (map.grid != m_map->grid || methodOf(map) != methodOf(*m_map) ||
        map.levels.size() != m_map->levels.size() || !advanceLevel(m_levels.front(), changes, progress)) {
        return false;
    }
    for (std::size_t index = 0; index < map.levels.size(); ++index) {
        FedLevel& level = m_levels[index + 1];
        if (!map.levels[index].sameAs(m_map->levels[index]) &&
            !advanceLevel(level, MapDiff(level.map, map.levels[index]), progress)) {
            return false;
        }
    }
    m_map = changes.after();
    feedBorder(progress);
    return true;
}

bool MapFeed::advanceLevel(FedLevel& level, const MapDiff& changes, Progress* progress)
{
    const Map& map = *changes.after();
    if (const bool isAway = map.layers.empty() && !level.map->layers.empty(); isAway != level.isAway) {
        level.isAway = isAway;
        for (const FedLayer& layer : level.layers) {
            feedWhole(layer, isAway ? -1 : 1, progress);
        }
    }
    if (level.isAway) {
        return true;
    }
    const MapDiff diff = changes.since(level.map);
    if (map.grid != level.map->grid || diff.changesTilesets()) {
        return false;
    }
    std::vector<std::pair<FedLayer, const LayerDiff*>> kept;
    std::vector<LayerShapes> added;
    for (LayerShapes& layer : ownCollidingLayers(map)) {
        const LayerDiff& changed = diffOf(layer, diff);
        const auto old = std::ranges::find(level.layers, changed.before.layer,
                                           [](const FedLayer& fed) { return &fed.shapes.layer(); });
        if (old != level.layers.end() && old->shapes.hasSameRules(layer)) {
            kept.push_back({{std::move(layer), old->number}, &changed});
        } else if (changed.before.layer == nullptr && (level.map->layers.empty() || !map.levelIid.empty())) {
            // Any other new layer may be large, and a merge from scratch is quicker for those.
            added.push_back(std::move(layer));
        } else {
            return false;
        }
    }
    if (kept.size() != level.layers.size()) {
        return false;
    }
    level = {diff.after()};
    for (auto& [layer, changed] : kept) {
        if (changed->after.layer->as<TileLayer>() != nullptr) {
            m_merge.setTiles(layer.number, placedTilesOf(layer.shapes), changed->cells, progress);
        } else {
            feedObjects(m_merge, layer.shapes, changed->removedObjects, -1, progress);
            feedObjects(m_merge, layer.shapes, changed->addedObjects, 1, progress);
        }
        level.layers.push_back(std::move(layer));
    }
    for (LayerShapes& layer : added) {
        addLayer(level, std::move(layer), progress);
    }
    return true;
}

void MapFeed::addLayer(FedLevel& level, LayerShapes shapes, Progress* progress)
{
    constexpr std::size_t layersCompared = 8;
    const bool hasTiles = shapes.layer().as<TileLayer>() != nullptr;
    std::optional<std::size_t> alike;
    for (const FedLayer& earlier :
         std::span(level.layers).last(std::min(level.layers.size(), layersCompared))) {
        if (hasTiles && earlier.shapes.layer().as<TileLayer>() != nullptr &&
            earlier.shapes.hasSameRules(shapes)) {
            alike = earlier.number;
        }
    }
    level.layers.push_back({std::move(shapes), hasTiles ? m_tileLayerCount++ : 0});
    feedWhole(level.layers.back(), 1, progress, alike);
}

void MapFeed::feedWhole(const FedLayer& layer, int count, Progress* progress,
                        std::optional<std::size_t> alike)
{
    if (const auto* objects = layer.shapes.layer().as<ObjectLayer>()) {
        feedObjects(m_merge, layer.shapes, *objects->objects, count, progress);
        return;
    }
    PlacedTiles tiles = placedTilesOf(layer.shapes);
    std::vector<CellRect> everything;
    std::ranges::transform(tiles.cells.chunks(), std::back_inserter(everything), cellsOfChunk);
    tiles.alikeLayer = alike;
    if (count < 0) {
        tiles.cells = {};
    }
    m_merge.setTiles(layer.number, std::move(tiles), everything, progress);
}

void MapFeed::feedBorder(Progress* progress)
{
    if (std::vector<Shape> border = borderShapes(*m_map); border != m_border) {
        m_merge.addShapes(1, [&](std::size_t) { return m_border; }, -1, progress);
        m_merge.addShapes(1, [&](std::size_t) { return border; }, 1, progress);
        m_border = std::move(border);
    }
}

} // namespace tileweld
