#include "tileweld/edit/tilesets/Renumbering.h"

#include <utility>

namespace tileweld {
namespace {

Gid mappedWithFlags(Gid gid, const GidMapping& mapping)
{
    const Gid mapped = mapping(withoutFlags(gid));
    return mapped == 0 ? 0 : mapped | (gid & gidFlags);
}

void renumberObjects(ObjectLayer& layer, const GidMapping& mapping)
{
    std::vector<Shared<MapObject>> kept;
    for (Shared<MapObject> object : *layer.objects) {
        if (object->gid != 0) {
            const Gid gid = mappedWithFlags(object->gid, mapping);
            if (gid == 0) {
                continue;
            }
            if (gid != object->gid) {
                object.edit().gid = gid;
            }
        }
        kept.push_back(std::move(object));
    }
    if (kept != *layer.objects) {
        layer.objects = std::move(kept);
    }
}

template <typename Value>
void renumberKeys(std::map<int, Value>& values, const TileIdMapping& mapping)
{
    for (auto& [id, value] : std::exchange(values, {})) {
        if (mapping(id) >= 0) {
            values.emplace(mapping(id), std::move(value));
        }
    }
}

} // namespace

void renumberLayers(std::vector<Layer>& layers, const GidMapping& mapping)
{
    for (Layer& layer : layers) {
        if (auto* tiles = layer.as<TileLayer>()) {
            const TileGrid before = tiles->cells;
            before.forEachTile([&](Cell cell, Gid gid) {
                if (const Gid mapped = mappedWithFlags(gid, mapping); mapped != gid) {
                    tiles->cells.set(cell, mapped);
                }
            });
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            renumberObjects(*objects, mapping);
        } else if (auto* group = layer.as<GroupLayer>()) {
            renumberLayers(group->layers, mapping);
        }
    }
}

void renumberUses(Map& map, int index, const TileIdMapping& mapping)
{
    const Gid firstGid = map.tilesets[static_cast<std::size_t>(index)].firstGid;
    renumberLayers(map.layers, [&](Gid gid) {
        const TileRef tile = map.tileOf(gid);
        if (tile.tilesetIndex != index) {
            return gid;
        }
        const int id = mapping(tile.id);
        return id < 0 ? 0 : firstGid + static_cast<Gid>(id);
    });
}

void renumberTiles(Tileset& tileset, const TileIdMapping& mapping)
{
    const auto follow = [&](int& id) { id = id < 0 ? id : mapping(id); };
    renumberKeys(tileset.tiles, mapping);
    for (auto& [id, tile] : tileset.tiles) {
        for (AnimationFrame& frame : tile.animation) {
            follow(frame.tileId);
        }
        std::erase_if(tile.animation, [](const AnimationFrame& frame) { return frame.tileId < 0; });
    }
    for (WangSet& set : tileset.wangSets) {
        renumberKeys(set.tiles, mapping);
        follow(set.tileId);
        for (WangColor& color : set.colors) {
            follow(color.tileId);
        }
    }
}

void makeRoomForTileset(Map& map, int index)
{
    const auto later = std::span(map.tilesets).subspan(static_cast<std::size_t>(index) + 1);
    const MapTileset& entry = map.tilesets[static_cast<std::size_t>(index)];
    const Gid end = entry.firstGid + static_cast<Gid>(entry.tileset->idCount());
    if (later.empty() || later.front().firstGid >= end) {
        return;
    }
    const Gid firstMoved = later.front().firstGid;
    const Gid shift = end - firstMoved;
    renumberLayers(map.layers, [&](Gid gid) { return gid >= firstMoved ? gid + shift : gid; });
    for (MapTileset& moved : later) {
        moved.firstGid += shift;
    }
}

TileIdMapping mappingOnto(const Tileset& sheet, Remaps from)
{
    return [from = std::move(from), to = remapsOf(sheet), count = sheet.tileCount](int id) {
        const int moved = remappedTileId(id, from, to);
        return moved < count ? moved : -1;
    };
}

} // namespace tileweld
