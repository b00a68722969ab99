#include "tileweld/base/Text.h"
#include "tileweld/formats/tiled/FileForm.h"
#include "tileweld/formats/tiled/Format.h"
#include "tileweld/formats/tiled/TiledReader.h"

#include <set>

namespace tileweld::io {
namespace {

/// Gives new ids to the layers or objects whose own is missing or taken.
class IdRepair {
public:
    void add(int& id, const Preserved& form)
    {
        if (id > 0 && m_taken.insert(id).second) {
            return;
        }
        m_wanting.emplace_back(&id, &form);
    }

    /// Returns the next free id.
    int finish(const Element& root, int next)
    {
        constexpr int highest = 2'000'000'000; // Leaves room in an int for the ids to come.
        next = std::max({next, 1, m_taken.empty() ? 1 : *m_taken.rbegin() + 1});
        if (next > highest) {
            root.fail("a layer or an object has too high an id; the limit is " + std::to_string(highest));
        }
        for (const auto& [id, form] : m_wanting) {
            assume(*form, "id", *id, next++);
        }
        return next;
    }

private:
    std::set<int> m_taken;
    std::vector<std::pair<int*, const Preserved*>> m_wanting;
};

void gatherIds(std::vector<Layer>& layers, IdRepair& layerIds, IdRepair& objectIds)
{
    for (Layer& layer : layers) {
        layerIds.add(layer.id, layer.preserved);
        if (auto* group = layer.as<GroupLayer>()) {
            gatherIds(group->layers, layerIds, objectIds);
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            for (Shared<MapObject>& object : objects->objects.edit()) {
                objectIds.add(object.edit().id, object->preserved);
            }
        }
    }
}

void repairIds(const Element& root, Map& map)
{
    IdRepair layerIds;
    IdRepair objectIds;
    gatherIds(map.layers, layerIds, objectIds);
    assume(map.preserved, "nextlayerid", map.nextLayerId, layerIds.finish(root, map.nextLayerId));
    assume(map.preserved, "nextobjectid", map.nextObjectId, objectIds.finish(root, map.nextObjectId));
}

/// So that a tileset that is added later does not take the gids that the map uses from a missing one.
void sizeMissingTilesets(Map& map, Gid highestGid)
{
    for (size_t index = 0; index < map.tilesets.size(); ++index) {
        MapTileset& entry = map.tilesets[index];
        const Gid end = index + 1 < map.tilesets.size() ? map.tilesets[index + 1].firstGid : highestGid + 1;
        if (entry.tileset->missing && end > entry.firstGid) {
            entry.tileset.edit().tileCount = static_cast<int>(end - entry.firstGid);
        }
    }
}

} // namespace

std::vector<int> idsOf(const Map& map)
{
    std::vector<int> ids{map.nextLayerId, map.nextObjectId};
    for (const PlacedLayer& placed : map.allLayers()) {
        ids.push_back(-placed.layer->id);
        if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                ids.push_back(object->id);
            }
        }
    }
    return ids;
}

void expectRoot(const Element& root, std::string_view kind)
{
    std::string found = root.isJson() ? root.words("type") : std::string(root.node().name);
    if (found.empty()) {
        // Old JSON files do not say what they are.
        found = root.has("layers")      ? "map"
                : root.has("object")    ? "template"
                : root.has("tilewidth") ? "tileset"
                                        : "";
    }
    if (found != kind) {
        const bool isTiled = found == "map" || found == "tileset" || found == "template";
        root.fail(isTiled ? "this is a Tiled " + found + ", not a " + std::string(kind)
                          : "this is not a Tiled " + std::string(kind));
    }
}

void TiledReader::readMap(const Element& root)
{
    expectRoot(root, "map");
    FileForm& form = remember(m_map.preserved, root);
    mapFields(root, m_map);
    const Grid& grid = m_map.grid;
    if (!grid.infinite) {
        root.required("width").as(Whole{1});
        root.required("height").as(Whole{1});
    }
    if (const int tile = grid.staggersColumns ? grid.tileWidth : grid.tileHeight;
        grid.orientation == Orientation::Hexagonal && (grid.hexSideLength < 0 || grid.hexSideLength > tile)) {
        m_loader.warn(root.member("hexsidelength"),
                      "the hexagon's side length is " + std::to_string(grid.hexSideLength) +
                          " px, which is not from 0 to the tile's " + std::to_string(tile) + " px");
    }
    checkCellsInRange(root, grid, {}, grid.infinite ? 1 : grid.width, grid.infinite ? 1 : grid.height);
    m_map.properties = typedProperties(root);
    readTilesets(root);
    reserveCells(root);
    m_map.layers = readLayers(root);
    placeTemplateTiles();
    repairIds(root, m_map);
    if (!form.assumed.empty()) {
        form.ids = idsOf(m_map);
    }
    sizeMissingTilesets(m_map, m_highestGid);
}

} // namespace tileweld::io
