#include "tileweld/api/c/Handles.h"

namespace tileweld::c {
namespace {

/// Gives `item` those properties, which `lent` keeps.
template <typename Item>
Item withProperties(Item item, const std::vector<PropertyInfo>& properties, Handle& handle, Lent<Item>& lent)
{
    const auto convert = [&](const PropertyInfo& each) {
        return twProperty{handle.keep(each.name), static_cast<twPropertyKind>(each.kind),
                          handle.keep(each.text), each.number};
    };
    item.propertyCount = lend(properties, convert, lent.properties.emplace_back(), &item.properties);
    return item;
}

} // namespace
} // namespace tileweld::c

using namespace tileweld;
using namespace tileweld::c;

int32_t twWorld_GetWarnings(twWorldId world, const char* const** warnings)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const auto convert = [&](const std::string& text) { return handle.keep(text); };
        return lend(handle.world.warnings(), convert, handle.warnings, warnings);
    });
}

twArea twWorld_GetBounds(twWorldId world)
{
    return guarded([&] { return toC(handleOf(world).world.bounds()); });
}

int32_t twWorld_GetLevels(twWorldId world, const twLevel** levels)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        handle.levels = {};
        const auto convert = [&](const LevelInfo& level) {
            return withProperties(twLevel{handle.keep(level.name), toC(level.bounds), level.isAdded},
                                  level.properties, handle, handle.levels);
        };
        return lend(handle.world.levels(), convert, handle.levels.items, levels);
    });
}

int32_t twWorld_GetLayers(twWorldId world, const twLayer** layers)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const auto convert = [&](const std::string& name) {
            const LayerInfo layer = handle.world.layerInfo(countOf(handle.layers));
            return twLayer{handle.keep(name), layer.level,         layer.width,
                           layer.height,      toC(layer.cellSize), layer.isValue};
        };
        return lend(handle.world.layerNames(), convert, handle.layers, layers);
    });
}

int32_t twWorld_GetObjects(twWorldId world, const twObject** objects)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        handle.objects = {};
        const auto convert = [&](const ObjectInfo& object) {
            return withProperties(twObject{object.id, object.level, handle.keep(object.name),
                                           handle.keep(object.className), handle.keep(object.layer),
                                           toC(object.position), toC(object.size), object.rotation,
                                           handle.keep(object.body)},
                                  object.properties, handle, handle.objects);
        };
        return lend(handle.world.objects(), convert, handle.objects.items, objects);
    });
}

int32_t twWorld_FindLayer(twWorldId world, const char* name, const char* level)
{
    return guarded([&] { return handleOf(world).world.findLayer(orEmpty(name), orEmpty(level)); }, -1);
}

twCell twWorld_GetCellAt(twWorldId world, int32_t layer, twVec2 point)
{
    return guarded([&] { return toC(handleOf(world).world.cellAt(layer, fromC(point))); });
}

twVec2 twWorld_GetCellCentre(twWorldId world, int32_t layer, twCell cell)
{
    return guarded([&] { return toC(handleOf(world).world.cellCentre(layer, fromC(cell))); });
}

twTileId twWorld_GetTile(twWorldId world, int32_t layer, twCell cell)
{
    return guarded([&] { return handleOf(world).world.tile(layer, fromC(cell)); });
}

const twTile* twWorld_GetTileInfo(twWorldId world, int32_t layer, twTileId tile)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const TileInfo info = handle.world.tileInfo(layer, tile);
        handle.tile = {};
        return &handle.tile.items.emplace_back(
            withProperties(twTile{handle.keep(info.tileset), info.id, handle.keep(info.className),
                                  handle.keep(info.image), toC(info.imagePart)},
                           info.properties, handle, handle.tile));
    });
}

int32_t twWorld_GetTilesIn(twWorldId world, twCellArea area, const twDrawnTile** tiles)
{
    return guarded([&] {
        Handle& handle = handleOf(world);
        const auto convert = [](const DrawnTile& tile) {
            return twDrawnTile{toC(tile.cell), tile.tile, toC(tile.topLeft), tile.opacity};
        };
        return lend(handle.world.tilesIn({area.layer, fromC(area.first), fromC(area.last)}), convert,
                    handle.drawn, tiles);
    });
}
