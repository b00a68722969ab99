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

} // namespace

MapFeed::MapFeed(Shared<Map> map, int scale, Progress* progress)
    : m_map(std::move(map)), m_layers(collidingLayers(*m_map)), m_merge(m_map->grid, methodOf(*m_map), scale)
{
    for (std::size_t index = 0; index < m_layers.size(); ++index) {
        const Layer& layer = m_layers[index].layer();
        if (const auto* tiles = layer.as<TileLayer>()) {
            std::vector<CellRect> everything;
            std::ranges::transform(tiles->cells.chunks(), std::back_inserter(everything), cellsOfChunk);
            feedTiles(index, everything, progress);
        } else {
            feedObjects(m_merge, m_layers[index], *layer.as<ObjectLayer>()->objects, 1, progress);
        }
    }
    feedBorder(progress);
}

bool MapFeed::advance(const MapDiff& changes, Progress* progress)
{
    const MapDiff diff = changes.since(m_map);
    const Map& map = *diff.after();
    std::vector<LayerShapes> layers = ownCollidingLayers(map);
    const std::span ownLayers(
        m_layers.begin(),
        std::ranges::find_if(m_layers, [this](const LayerShapes& layer) { return &layer.map() != &*m_map; }));
    const auto givesSameShapes = [&](const LayerShapes& ours, const LayerShapes& next) {
        return diffOf(next, diff).before.layer == &ours.layer() && ours.hasSameRules(next);
    };
    if (map.grid != m_map->grid || methodOf(map) != methodOf(*m_map) || diff.changesTilesets() ||
        !std::ranges::equal(map.levels, m_map->levels, &Shared<Map>::sameAs) ||
        !std::ranges::equal(ownLayers, layers, givesSameShapes)) {
        return false;
    }
    m_map = diff.after();
    std::ranges::move(layers, m_layers.begin());
    for (std::size_t index = 0; index < ownLayers.size(); ++index) {
        const LayerDiff& changed = diffOf(m_layers[index], diff);
        if (changed.after.layer->as<TileLayer>() != nullptr) {
            feedTiles(index, changed.cells, progress);
        } else {
            feedObjects(m_merge, m_layers[index], changed.removedObjects, -1, progress);
            feedObjects(m_merge, m_layers[index], changed.addedObjects, 1, progress);
        }
    }
    feedBorder(progress);
    return true;
}

void MapFeed::feedTiles(std::size_t index, std::span<const CellRect> areas, Progress* progress)
{
    const LayerShapes& layer = m_layers[index];
    constexpr std::size_t layersCompared = 8;
    std::optional<std::size_t> alike;
    for (std::size_t other = index - std::min(index, layersCompared); other < index; ++other) {
        const LayerShapes& earlier = m_layers[other];
        if (&earlier.map() == &layer.map() && earlier.layer().as<TileLayer>() != nullptr &&
            earlier.hasSameRules(layer)) {
            alike = other;
        }
    }
    m_merge.setTiles(index,
                     {.grid = layer.map().grid,
                      .cells = layer.layer().as<TileLayer>()->cells,
                      .shapesOf = [layer](Gid gid) { return layer.ofTile(gid); },
                      .offset = layer.offset(),
                      .alikeLayer = alike,
                      .refuse = [layer](Gid gid, Cell cell) { layer.inCell(layer.ofTile(gid), cell); }},
                     areas, progress);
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
