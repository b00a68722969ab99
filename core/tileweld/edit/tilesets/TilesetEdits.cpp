#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <set>

namespace tileweld {
namespace {

/// Gids without flags. A result of 0 removes the tile.
using GidMapping = std::function<Gid(Gid)>;
/// A result of -1 removes the tile.
using TileIdMapping = std::function<int(int)>;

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

template <typename Value>
void renumberKeys(std::map<int, Value>& values, const TileIdMapping& mapping)
{
    for (auto& [id, value] : std::exchange(values, {})) {
        if (mapping(id) >= 0) {
            values.emplace(mapping(id), std::move(value));
        }
    }
}

void renumberTiles(Map& map, int index, const TileIdMapping& mapping)
{
    renumberUses(map, index, mapping);
    Tileset& tileset = editTileset(map, index);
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

void measureCollection(Tileset& tileset)
{
    tileset.tileCount = static_cast<int>(tileset.tiles.size());
    tileset.tileWidth = tileset.tileHeight = 1;
    for (const auto& [id, tile] : tileset.tiles) {
        tileset.tileWidth = std::max(tileset.tileWidth, tileset.imageRectOf(id).width);
        tileset.tileHeight = std::max(tileset.tileHeight, tileset.imageRectOf(id).height);
    }
}

} // namespace

bool hasTile(const Tileset& tileset, int id)
{
    return tileset.isCollection() ? tileset.tiles.contains(id) : id >= 0 && id < tileset.tileCount;
}

std::vector<int> tileIdsOf(const Tileset& tileset)
{
    std::vector<int> ids;
    if (tileset.isCollection()) {
        for (const auto& [id, tile] : tileset.tiles) {
            ids.push_back(id);
        }
    } else {
        for (int id = 0; id < tileset.tileCount; ++id) {
            ids.push_back(id);
        }
    }
    return ids;
}

Tileset& editTileset(Map& map, int index)
{
    return map.tilesets.at(static_cast<std::size_t>(index)).tileset.edit();
}

void removeTileset(Map& map, int index)
{
    renumberUses(map, index, [](int) { return -1; });
    map.tilesets.erase(map.tilesets.begin() + index);
}

std::int64_t countUses(const Map& map, int index)
{
    std::int64_t count = 0;
    std::vector<Layer> layers = map.layers;
    renumberLayers(layers, [&](Gid gid) {
        count += map.tileOf(gid).tilesetIndex == index ? 1 : 0;
        return gid;
    });
    return count;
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

void setSheetSize(Tileset& tileset, int width, int height)
{
    tileset.image.width = width;
    tileset.image.height = height;
    tileset.columns = tilesAlong(width, tileset.tileWidth, tileset.margin, tileset.spacing);
    tileset.tileCount =
        tileset.columns * tilesAlong(height, tileset.tileHeight, tileset.margin, tileset.spacing);
}

void resizeSheet(Map& map, int index, int width, int height, bool keepsPlaces)
{
    Tileset& tileset = editTileset(map, index);
    const int oldColumns = tileset.columns;
    setSheetSize(tileset, width, height);
    const int columns = tileset.columns;
    makeRoomForTileset(map, index);
    if (keepsPlaces && oldColumns > 0 && columns != oldColumns) {
        const int count = tileset.tileCount;
        renumberTiles(map, index, [&](int id) {
            const int moved = id / oldColumns * columns + id % oldColumns;
            return id % oldColumns < columns && moved < count ? moved : -1;
        });
    }
}

void addImages(Tileset& tileset, const std::vector<Image>& images)
{
    for (const Image& image : images) {
        const int id = tileset.tiles.empty() ? 0 : tileset.tiles.rbegin()->first + 1;
        tileset.tiles[id].image = image;
    }
    measureCollection(tileset);
}

void removeTiles(Map& map, int index, const std::vector<int>& ids)
{
    const std::set<int> removed(ids.begin(), ids.end());
    renumberTiles(map, index, [&](int id) { return removed.contains(id) ? -1 : id; });
    measureCollection(editTileset(map, index));
}

} // namespace tileweld
