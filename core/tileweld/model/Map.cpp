#include "tileweld/model/Map.h"
#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/Remaps.h"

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
        } else if (layer.ldtk && -id / LayerParts::idsPerLayer == layer.id) {
            return findLayerIn(layer.ldtk->parts.layers, id);
        }
    }
    return nullptr;
}

void placeLayers(const std::vector<Layer>& layers, const PlacedLayer& parent, bool flattens,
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
        if (flattens && layer.ldtk && layer.as<TileLayer>() != nullptr) {
            placed.layer = nullptr; // Its parts lie where it does, but it is no owner of theirs.
            placeLayers(layer.ldtk->parts.layers, placed, flattens, result);
            continue;
        }
        result.push_back(placed);
        if (const auto* group = layer.as<GroupLayer>()) {
            placeLayers(group->layers, placed, flattens, result);
        }
    }
}

void changeObjectsIn(std::vector<Layer>& layers, const std::function<bool(const MapObject&)>& wants,
                     const std::function<void(MapObject&)>& change)
{
    for (Layer& layer : layers) {
        if (auto* group = layer.as<GroupLayer>()) {
            changeObjectsIn(group->layers, wants, change);
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            for (std::size_t index = 0; index < objects->objects->size(); ++index) {
                if (wants(*(*objects->objects)[index])) {
                    change(objects->objects.edit()[index].edit());
                }
            }
        }
    }
}

} // namespace

PropertyTypes Map::types() const
{
    const ProjectFile* file = typesFile();
    return file != nullptr ? PropertyTypes(file->types) : PropertyTypes();
}

const ProjectFile* Map::tiledProject() const
{
    const auto found =
        std::ranges::find_if(projectFiles, [](const auto& file) { return file->isTiledProject(); });
    return found != projectFiles.end() ? &**found : nullptr;
}

const ProjectFile* Map::ldtkFile() const
{
    const auto found =
        std::ranges::find_if(projectFiles, [](const auto& file) { return file->ldtk.has_value(); });
    return found != projectFiles.end() ? &**found : nullptr;
}

const ProjectFile* Map::typesFile() const
{
    return ldtkFile() != nullptr ? ldtkFile() : tiledProject();
}

const ProjectFile* Map::settingsFile() const
{
    const auto found =
        std::ranges::find_if(projectFiles, [](const auto& file) { return file->isSettings(); });
    return found != projectFiles.end() ? &**found : nullptr;
}

const ProjectFile* Map::worldFile() const
{
    const auto found = std::ranges::find_if(projectFiles, [](const auto& file) { return file->isWorld(); });
    return found != projectFiles.end() ? &**found : nullptr;
}

std::string Map::name() const
{
    return level.empty() ? toUtf8(place().stem()) : level;
}

std::vector<const Map*> Map::withLevels() const
{
    std::vector<const Map*> maps(isWorld() ? 0 : 1, this);
    std::ranges::transform(levels, std::back_inserter(maps), [](const Shared<Map>& map) { return &*map; });
    return maps;
}

Bounds Map::bounds() const
{
    Bounds all;
    for (const Map* map : withLevels()) {
        if (const CellRect cells = map->cellBounds(); !cells.isEmpty()) {
            all.include(moved(map->grid.boundsOf(cells), map->origin));
        }
    }
    return all;
}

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

Gid Map::gidOf(const ObjectTemplate& source) const
{
    const int index = indexOfTileset(source.tileset);
    return index < 0 ? 0 : source.object.gid - 1 + tilesets[index].firstGid;
}

int Map::indexOfTileset(const std::filesystem::path& file) const
{
    const auto found =
        std::ranges::find_if(tilesets, [&](const MapTileset& entry) { return entry.tileset->path == file; });
    return file.empty() || found == tilesets.end() ? -1 : static_cast<int>(found - tilesets.begin());
}

Gid Map::addTileset(Shared<Tileset> tileset, bool onlyForTemplates)
{
    std::int64_t first = 1;
    if (!tilesets.empty()) {
        const MapTileset& last = tilesets.back();
        first = std::int64_t{last.firstGid} + std::max(last.tileset->idCount(), 1);
        // Cells may show tiles that their tileset no longer has, or all of one that is missing.
        forEachGid([&](Gid gid) { first = std::max(first, std::int64_t{gid} + 1); });
    }
    constexpr Gid mostTiles = withoutFlags(~Gid{0});
    if (first + tileset->idCount() > mostTiles) {
        throw Error({path, "tileset " + inQuotes(tileset->name),
                     "the map's tilesets have too many tiles; the limit is " + std::to_string(mostTiles)});
    }
    if (!onlyForTemplates) {
        setRemapsFollowed(properties, *tileset, remapsOf(*tileset));
    }
    tilesets.push_back({static_cast<Gid>(first), std::move(tileset), onlyForTemplates});
    return tilesets.back().firstGid;
}

void Map::forEachGid(const std::function<void(Gid)>& visit) const
{
    for (const PlacedLayer& placed : allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            tiles->cells.forEachTile([&](Cell, Gid gid) { visit(withoutFlags(gid)); });
        }
    }
    forEachObject([&](const MapObject& object) {
        if (withoutFlags(object.gid) != 0) {
            visit(withoutFlags(object.gid));
        }
    });
}

void Map::forEachObject(const std::function<void(const MapObject&)>& visit) const
{
    for (const PlacedLayer& placed : allLayers()) {
        if (const auto* layer = placed.layer->as<ObjectLayer>()) {
            std::ranges::for_each(*layer->objects, std::cref(visit), &Shared<MapObject>::operator*);
        }
    }
}

void Map::changeObjectsIf(const std::function<bool(const MapObject&)>& wants,
                          const std::function<void(MapObject&)>& change)
{
    changeObjectsIn(layers, wants, change);
}

void Map::changeOwnProperties(const std::function<void(Properties&)>& change)
{
    change(properties);
    for (const PlacedLayer& placed : allLayers()) {
        change(findLayer(placed.layer->id)->properties);
    }
    changeObjectsIf([](const MapObject& object) { return !object.properties.empty(); },
                    [&](MapObject& object) { change(object.properties); });
}

void Map::inheritTemplateTiles()
{
    changeObjectsIf(
        [](const MapObject& object) {
            return object.objectTemplate && object.shape == ObjectShape::Tile &&
                   withoutFlags(object.gid) == 0;
        },
        [this](MapObject& object) { object.gid = gidOf(*object.objectTemplate); });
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
    placeLayers(layers, {.offset = origin}, false, result);
    return result;
}

std::vector<PlacedLayer> Map::flatLayers() const
{
    std::vector<PlacedLayer> result;
    placeLayers(layers, {.offset = origin}, true, result);
    return result;
}

Grid Map::gridOf(const Layer& layer) const
{
    if (!layer.ldtk) {
        return grid;
    }
    const int size = layer.ldtk->definition->cellSize;
    return {.width = layer.ldtk->size.x, .height = layer.ldtk->size.y, .tileWidth = size, .tileHeight = size};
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
    for (const Shared<Map>& map : levels) {
        count += map->tileCount();
    }
    for (const PlacedLayer& placed : flatLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            count += tiles->cells.tileCount();
        }
    }
    return count;
}

std::vector<const Image*> imagesOf(const Map& map)
{
    std::vector<const Image*> images;
    for (const Shared<Map>& level : map.levels) {
        std::ranges::copy(imagesOf(*level), std::back_inserter(images));
    }
    for (const MapTileset& entry : map.tilesets) {
        images.push_back(&entry.tileset->image);
        for (const auto& [id, tile] : entry.tileset->tiles) {
            images.push_back(&tile.image);
        }
    }
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* layer = placed.layer->as<ImageLayer>()) {
            images.push_back(&layer->image);
        }
    }
    std::erase_if(images, [](const Image* image) { return image->isEmpty(); });
    return images;
}

} // namespace tileweld
