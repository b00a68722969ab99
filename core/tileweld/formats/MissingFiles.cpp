#include "tileweld/formats/MissingFiles.h"

#include "tileweld/collision/rules/Rules.h"

#include <algorithm>

namespace tileweld {
namespace {

bool lacksTemplate(const MapObject& object)
{
    return object.objectTemplate && object.objectTemplate->missing;
}

/// A tile stands on its bottom edge, so without its size its shapes cannot be placed.
bool lacksPictureSize(const Tile& tile)
{
    return !tile.image.path.empty() && !tile.imageRect && (tile.image.width <= 0 || tile.image.height <= 0);
}

bool lacksAFile(const MapTileset& entry)
{
    return entry.tileset->missing || std::ranges::any_of(entry.tileset->tiles, [](const auto& numbered) {
               return lacksPictureSize(numbered.second) ||
                      std::ranges::any_of(numbered.second.shapes, lacksTemplate);
           });
}

/// Collects the files that are missing and that a layer which is not switched off uses something from.
class NeededFiles {
public:
    explicit NeededFiles(const Map& map) : m_map(map), m_rules(map)
    {
        for (const PlacedLayer& placed : map.flatLayers()) {
            if (m_rules.ofLayer(placed).collides.value_or(true)) {
                addLayer(*placed.layer);
            }
        }
    }

    const std::set<std::filesystem::path>& files() const { return m_files; }

private:
    void addLayer(const Layer& layer)
    {
        if (const auto* tiles = layer.as<TileLayer>()) {
            std::set<Gid> used;
            if (std::ranges::any_of(m_map.tilesets, lacksAFile)) {
                tiles->cells.forEachTile([&](Cell /*cell*/, Gid gid) { used.insert(gid); });
            }
            for (const Gid gid : used) {
                addTile(gid, false);
            }
        } else if (const auto* objects = layer.as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                if (m_rules.ofObject(*object).collides.value_or(true)) {
                    addTemplateOf(*object);
                    addTile(object->gid, object->size.x == 0 || object->size.y == 0);
                }
            }
        }
    }

    void addTemplateOf(const MapObject& object)
    {
        if (lacksTemplate(object)) {
            m_files.insert(object.objectTemplate->path);
        }
    }

    void addTile(Gid gid, bool takesItsSize)
    {
        const TileRef ref = m_map.tileOf(gid);
        if (ref.tileset == nullptr) {
            return;
        }
        if (ref.tileset->missing) {
            m_files.insert(ref.tileset->path);
        }
        if (const Tile* tile = ref.tileset->findTile(ref.id)) {
            for (const MapObject& shape : tile->shapes) {
                addTemplateOf(shape);
            }
            if (lacksPictureSize(*tile) && (takesItsSize || !tile->shapes.empty())) {
                m_files.insert(tile->image.path);
            }
        }
    }

    const Map& m_map;
    Rules m_rules;
    std::set<std::filesystem::path> m_files;
};

} // namespace

std::set<std::filesystem::path> filesMissingForCollision(const Map& map)
{
    return NeededFiles(map).files();
}

void refuseIncompleteMap(const Map& map)
{
    if (const auto missing = filesMissingForCollision(map); !missing.empty()) {
        throw Error(
            {.file = *missing.begin(), .cause = "this file is missing, and could change the collision"});
    }
}

void weighMissingFiles(const Map& map, std::vector<MissingFile>& missing)
{
    if (missing.empty()) {
        return;
    }
    const std::set<std::filesystem::path> needed = filesMissingForCollision(map);
    for (MissingFile& file : missing) {
        file.affectsCollision = needed.contains(file.path);
    }
}

} // namespace tileweld
