#include "Text.h"
#include "tiled/FileForm.h"
#include "tiled/Format.h"
#include "tiled/TiledReader.h"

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
        constexpr int highest = std::numeric_limits<int>::max() / 2;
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

/// Finds which missing files could change the collision: those that hold something which the map uses.
void weighMissingFiles(Loader& loader)
{
    Map& map = loader.result.map;
    std::set<Gid> used;
    const auto noteTemplate = [&](const MapObject& object) {
        if (object.objectTemplate && object.objectTemplate->missing) {
            loader.markAsAffectingCollision(object.objectTemplate->path);
        }
    };
    for (const PlacedLayer& placed : map.allLayers()) {
        if (const auto* tiles = placed.layer->as<TileLayer>()) {
            tiles->cells.forEachTile([&](Cell /*cell*/, Gid gid) { used.insert(withoutFlags(gid)); });
        } else if (const auto* objects = placed.layer->as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                used.insert(withoutFlags(object->gid));
                noteTemplate(*object);
            }
        }
    }
    for (const Gid gid : used) {
        const TileRef ref = map.tileOf(gid);
        if (ref.tileset != nullptr && ref.tileset->missing) {
            loader.markAsAffectingCollision(ref.tileset->path);
            // So that a tileset added later does not take these gids.
            map.tilesets[static_cast<size_t>(ref.tilesetIndex)].tileset.edit().tileCount = ref.id + 1;
        } else if (const Tile* tile = ref.tileset != nullptr ? ref.tileset->findTile(ref.id) : nullptr) {
            std::ranges::for_each(tile->shapes, noteTemplate);
            // A tile stands on its bottom edge, so without its size nothing on it can be placed.
            const bool hasSize = tile->imageRect || (tile->image.width > 0 && tile->image.height > 0);
            if (!hasSize) {
                loader.markAsAffectingCollision(tile->image.path);
            }
        }
    }
}

} // namespace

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
    remember(m_map.preserved, root);
    mapFields(root, m_map);
    const Grid& grid = m_map.grid;
    if (!grid.infinite) {
        root.required("width").as(Whole{1});
        root.required("height").as(Whole{1});
    }
    checkCellsInRange(root, grid, {}, grid.infinite ? 1 : grid.width, grid.infinite ? 1 : grid.height);
    m_map.properties = readProperties(root);
    readTilesets(root);
    m_map.layers = readLayers(root);
    placeTemplateTiles();
    repairIds(root, m_map);
    if (!m_loader.result.missing.empty()) {
        weighMissingFiles(m_loader);
    }
}

} // namespace tileweld::io
