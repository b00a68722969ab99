#include "tileweld/analysis/uses/Uses.h"

#include "tileweld/model/Instances.h"

#include <algorithm>
#include <unordered_map>

namespace tileweld {
namespace {

/// Without its function, a kind of owner is passed over.
struct UseTests {
    TileTest tile;
    std::function<bool(const MapObject&)> object;
    std::function<bool(const Layer&)> layer;
};

std::vector<Use> usesIn(const Map& map, const UseTests& tests)
{
    std::unordered_map<Gid, bool> verdicts;
    const auto isSought = [&](Gid gid) {
        const auto [verdict, isNew] = verdicts.try_emplace(withoutFlags(gid));
        if (isNew) {
            const TileRef tile = map.tileOf(gid);
            verdict->second = tests.tile && tile.tileset != nullptr && tests.tile(*tile.tileset, tile.id);
        }
        return verdict->second;
    };
    std::vector<Use> uses;
    for (const PlacedLayer& placed : map.allLayers()) {
        const Layer& layer = *placed.layer;
        if (tests.layer && tests.layer(layer)) {
            uses.push_back({.layerId = layer.id});
        }
        if (const auto* tiles = layer.as<TileLayer>(); tiles != nullptr && tests.tile) {
            Use use{.layerId = layer.id};
            tiles->cells.forEachTile([&](Cell cell, Gid gid) {
                if (isSought(gid)) {
                    use.cells.set(cell, 1);
                }
            });
            if (use.cells.tileCount() > 0) {
                uses.push_back(std::move(use));
            }
        } else if (const auto* objects = layer.as<ObjectLayer>()) {
            for (const Shared<MapObject>& object : *objects->objects) {
                if (tests.object ? tests.object(*object) : isSought(object->gid)) {
                    uses.push_back({.layerId = layer.id, .objectId = object->id});
                }
            }
        }
    }
    return uses;
}

bool hasValueOfType(const Properties& properties, const std::string& type)
{
    return std::ranges::any_of(properties, [&](const Property& property) {
        return property.customType == type || hasValueOfType(property.members(), type);
    });
}

} // namespace

std::vector<Use> usesOfTiles(const Map& map, const TileTest& isSought)
{
    return usesIn(map, {.tile = isSought});
}

std::vector<Use> usesOfClass(const Map& map, const std::string& name)
{
    const auto uses = [&name](const auto& owner) {
        return owner.className == name || hasValueOfType(owner.properties, name);
    };
    const auto tileUses = [&](const Tileset& tileset, int id) {
        const Tile* tile = tileset.findTile(id);
        return tile != nullptr && (uses(*tile) || std::ranges::any_of(tile->shapes, uses));
    };
    const auto objectUses = [&](const MapObject& object) {
        return classInForce(map, object) == name || uses(object) ||
               (object.objectTemplate && hasValueOfType(object.objectTemplate->object.properties, name));
    };
    std::vector<Use> found = usesIn(map, {tileUses, objectUses, uses});
    if (uses(map)) {
        found.emplace(found.begin());
    }
    return found;
}

std::vector<Use> usesOfTemplate(const Map& map, const std::filesystem::path& file)
{
    return usesIn(map, {.object = [&](const MapObject& object) {
                      return object.objectTemplate && object.objectTemplate->path == file;
                  }});
}

} // namespace tileweld
