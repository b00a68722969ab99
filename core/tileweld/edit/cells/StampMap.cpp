#include "tileweld/edit/cells/StampMap.h"

#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/layers/LayerTree.h"
#include "tileweld/edit/tilesets/Renumbering.h"
#include "tileweld/edit/tilesets/TilesetImport.h"

#include <cmath>

namespace tileweld {
namespace {

template <typename Value>
Value variationSetting(const Layer& group, std::string_view name, Value otherwise)
{
    const Property* property = findSetting(group.properties, name);
    const Value* value = property != nullptr ? property->as<Value>() : nullptr;
    return value != nullptr ? *value : otherwise;
}

/// Before anything reads the tiles, or adds some in the present numbering.
void followRemapsOfStamp(Map& stored)
{
    for (int index = 0; index < std::ssize(stored.tilesets); ++index) {
        const Shared<Tileset> tileset = stored.tilesets[static_cast<std::size_t>(index)].tileset;
        makeRoomForTileset(stored, index);
        if (const Remaps from = remapsFollowed(stored.properties, *tileset);
            !tileset->missing && from != remapsOf(*tileset)) {
            renumberUses(stored, index, mappingOnto(*tileset, from));
            setRemapsFollowed(stored.properties, *tileset, remapsOf(*tileset));
        }
    }
}

Stamp variationOf(const Map& stored, const Layer& group)
{
    const auto length = [&](std::string_view name, int most) {
        return static_cast<int>(std::clamp<std::int64_t>(variationSetting<std::int64_t>(group, name, most), 0,
                                                         std::max(most, 0)));
    };
    Stamp stamp{.width = length("width", stored.grid.width),
                .height = length("height", stored.grid.height),
                .tilesets = stored.tilesets,
                .startsShifted = variationSetting(group, "starts_shifted", false),
                .probability = variationSetting(group, "probability", 1.0)};
    if (!std::isfinite(stamp.probability)) {
        stamp.probability = 1;
    }
    std::vector<StampLayer> layers;
    for (const int id : tileLayersAmong(stored, {group.id})) {
        const Layer& layer = *stored.findLayer(id);
        layers.push_back({layer.name, layer.as<TileLayer>()->cells});
    }
    setStampLayers(stamp, std::move(layers));
    if (stamp.layers.size() == 1 && stamp.layers.front().name.empty()) {
        stamp.layers.clear();
    }
    return stamp;
}

} // namespace

Map emptyStampMap(const Map& model)
{
    Map stored;
    stored.grid = model.grid;
    stored.grid.infinite = false;
    stored.grid.width = stored.grid.height = 1;
    stored.renderOrder = model.renderOrder;
    return stored;
}

void addVariations(Map& stored, const Stamp& stamp)
{
    followRemapsOfStamp(stored);
    stored.grid.width = std::max(stored.grid.width, stamp.width);
    stored.grid.height = std::max(stored.grid.height, stamp.height);
    Layer group{.name = "Variation", .content = GroupLayer{}};
    setSetting(group.properties, "width", std::int64_t{stamp.width});
    setSetting(group.properties, "height", std::int64_t{stamp.height});
    setSetting(group.properties, "starts_shifted", stamp.startsShifted);
    setSetting(group.properties, "probability", stamp.probability);
    const int groupId = insertNewLayer(stored, std::move(group), placeAboveLayer(stored, 0));

    TilesetImport import(stamp.tilesets, stored);
    for (const StampLayer& layer :
         stamp.layers.empty() ? std::vector<StampLayer>{{{}, stamp.cells}} : stamp.layers) {
        TileGrid cells;
        layer.cells.forEachTile([&](Cell cell, Gid gid) { cells.set(cell, import(gid)); });
        insertNewLayer(stored, {.name = layer.name, .content = TileLayer{std::move(cells)}},
                       {groupId, static_cast<int>(layersIn(stored, groupId).size())});
    }
    for (const Stamp& variation : stamp.variations) {
        addVariations(stored, variation);
    }
}

void setVariationProbability(Map& stored, std::size_t index, double probability)
{
    setSetting(stored.layers.at(index).properties, "probability", probability);
}

std::vector<Stamp> variationsIn(Map stored)
{
    followRemapsOfStamp(stored);
    std::vector<Stamp> variations;
    variations.reserve(stored.layers.size());
    for (const Layer& group : stored.layers) {
        variations.push_back(variationOf(stored, group));
    }
    return variations;
}

Stamp stampOfVariations(std::vector<Stamp> variations)
{
    std::erase_if(variations, [](const Stamp& each) { return each.isEmpty() || !hasAnyTile(each.cells); });
    if (variations.empty()) {
        return {};
    }
    Stamp stamp = std::move(variations.front());
    variations.erase(variations.begin());
    stamp.variations = std::move(variations);
    return stamp;
}

} // namespace tileweld
