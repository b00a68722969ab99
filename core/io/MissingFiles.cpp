#include "MissingFiles.h"

#include "Settings.h"

#include <set>

namespace tileweld {
namespace {

class NeededFiles {
public:
    explicit NeededFiles(const Map& map) : m_map(map) {}

    void addLayer(const Layer& layer)
    {
        if (const auto* tiles = layer.as<TileLayer>()) {
            std::set<Gid> used;
            tiles->cells.forEachTile([&](Cell /*cell*/, Gid gid) { used.insert(gid); });
            for (const Gid gid : used) {
                addTile(gid, false);
            }
        } else if (const auto* objects = layer.as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                if (settingsOf(*object).collides.value_or(true)) {
                    addTemplateOf(*object);
                    addTile(object->gid, object->size.x == 0 || object->size.y == 0);
                }
            }
        }
    }

    bool contains(const std::filesystem::path& file) const { return m_files.contains(file); }

private:
    void addTemplateOf(const MapObject& object)
    {
        if (object.objectTemplate) {
            m_files.insert(object.objectTemplate->path);
        }
    }

    void addTile(Gid gid, bool takesItsSize)
    {
        const TileRef ref = m_map.tileOf(gid);
        if (ref.tileset == nullptr) {
            return;
        }
        m_files.insert(ref.tileset->path);
        if (const Tile* tile = ref.tileset->findTile(ref.id)) {
            for (const MapObject& shape : tile->shapes) {
                addTemplateOf(shape);
            }
            // A tile stands on its bottom edge, so without its size its shapes cannot be placed.
            const bool hasSize = tile->imageRect || (tile->image.width > 0 && tile->image.height > 0);
            if (!hasSize && (takesItsSize || !tile->shapes.empty())) {
                m_files.insert(tile->image.path);
            }
        }
    }

    const Map& m_map;
    std::set<std::filesystem::path> m_files;
};

} // namespace

void weighMissingFiles(const Map& map, std::vector<MissingFile>& missing)
{
    if (missing.empty()) {
        return;
    }
    NeededFiles needed(map);
    for (const PlacedLayer& placed : map.allLayers()) {
        if (settingsOf(placed).collides.value_or(true)) {
            needed.addLayer(*placed.layer);
        }
    }
    for (MissingFile& file : missing) {
        file.affectsCollision = needed.contains(file.path);
    }
}

} // namespace tileweld
