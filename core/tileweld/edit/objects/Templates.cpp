#include "tileweld/edit/objects/Templates.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/model/FileValues.h"
#include "tileweld/model/Instances.h"
#include "tileweld/model/Remaps.h"

namespace tileweld {
namespace {

void changeInstances(Map& map, const ObjectIds& ids, const std::function<void(MapObject&)>& change)
{
    map.changeObjectsIf(
        [&](const MapObject& object) {
            return ids.contains(object.id) && object.objectTemplate && !object.objectTemplate->missing;
        },
        change);
}

void detachInstance(const Map& map, MapObject& object)
{
    const TemplateRef source = std::exchange(object.objectTemplate, {});
    Properties inherited = source->object.properties;
    rebaseFileValues(inherited, source->path, map.path);
    if (const int index = map.indexOfTileset(source->tileset); index >= 0) {
        setRemapsFollowed(inherited, *map.tilesets[index].tileset, {});
    }
    for (Property& property : inherited) {
        if (std::ranges::count(object.properties, property.name, &Property::name) == 0) {
            object.properties.push_back(std::move(property));
        }
    }
    object.pinned = 0;
}

/// The map's own file lists it from now on.
void listTileset(Map& map, int index)
{
    if (index >= 0 && std::exchange(map.tilesets[index].onlyForTemplates, false)) {
        const Tileset& tileset = *map.tilesets[index].tileset;
        setRemapsFollowed(map.properties, tileset, remapsOf(tileset));
    }
}

bool holdsReference(const Property& property)
{
    const auto* reference = property.as<ObjectValue>();
    return reference != nullptr ? reference->id != 0
                                : std::ranges::any_of(property.members(), holdsReference);
}

} // namespace

ObjectTemplate templateFrom(const Map& map, MapObject object, const std::filesystem::path& file)
{
    if (object.objectTemplate) {
        detachInstance(map, object);
    }
    ObjectTemplate content{.path = file};
    rebaseFileValues(object.properties, map.path, file);
    forEachValue<ObjectValue>(object.properties, [](ObjectValue& reference) { reference.id = 0; });
    if (object.shape == ObjectShape::Tile) {
        const TileRef tile = map.tileOf(object.gid);
        if (tile.tileset == nullptr || tile.tileset->path.empty() || tile.tileset->missing) {
            throw Error({.cause = "A template's tile must be in a tileset that has a file of its own."});
        }
        content.tileset = tile.tileset->path;
        object.gid = (object.gid & gidFlags) | static_cast<Gid>(tile.id + 1);
        setRemapsFollowed(object.properties, *tile.tileset, remapsOf(*tile.tileset));
    }
    object.id = 0;
    object.position = {};
    object.preserved = {};
    content.object = std::move(object);
    return content;
}

ObjectTemplate templateUpdatedFrom(const Map& map, const MapObject& object)
{
    const ObjectTemplate& old = *object.objectTemplate;
    ObjectTemplate content = templateFrom(map, object, old.path);
    content.preserved = old.preserved;
    content.object.preserved = old.object.preserved;
    content.object.id = old.object.id;
    content.object.position = old.object.position;
    std::ranges::stable_sort(content.object.properties, {}, [&](const Property& property) {
        return std::ranges::find(old.object.properties, property.name, &Property::name);
    });
    return content;
}

MapObject newInstance(const Project& project, Map& map, const TemplateRef& source)
{
    if (const auto tileset = project.tilesets.find(source->tileset);
        tileset != project.tilesets.end() && map.indexOfTileset(source->tileset) < 0) {
        map.addTileset(tileset->second);
    }
    listTileset(map, map.indexOfTileset(source->tileset));
    MapObject object{.objectTemplate = source};
    inheritAspects(object, ~0U, map.gidOf(*source));
    return object;
}

void replaceWithTemplate(const Project& project, Map& map, const ObjectIds& ids, const TemplateRef& source,
                         bool keepsReferences)
{
    const MapObject model = newInstance(project, map, source);
    map.changeObjectsIf([&](const MapObject& object) { return ids.contains(object.id); },
                        [&](MapObject& object) {
                            MapObject old = std::exchange(object, model);
                            object.id = old.id;
                            object.position = old.position;
                            object.preserved = old.preserved;
                            if (keepsReferences) {
                                std::ranges::copy_if(old.properties, std::back_inserter(object.properties),
                                                     holdsReference);
                            }
                        });
}

void resetAspects(Map& map, const ObjectIds& ids, Aspects aspects)
{
    changeInstances(map, ids,
                    [&](MapObject& object) { inheritAspects(object, aspects, templateGidOf(map, object)); });
}

void resetInstances(Map& map, const ObjectIds& ids)
{
    resetAspects(map, ids, ~0U);
    changeInstances(map, ids, [](MapObject& object) { object.properties.clear(); });
}

void detachInstances(Map& map, const ObjectIds& ids)
{
    changeInstances(map, ids, [&](MapObject& object) {
        detachInstance(map, object);
        listTileset(map, map.tileOf(object.gid).tilesetIndex);
    });
}

Map mapOfTemplate(const ObjectTemplate& content, const Shared<Tileset>* tileset)
{
    Map map{.path = content.path};
    if (tileset != nullptr) {
        map.tilesets.push_back({1, *tileset});
    }
    MapObject object = content.object;
    object.id = 1;
    map.layers.push_back(
        {.id = 1, .content = ObjectLayer{std::vector<Shared<MapObject>>{std::move(object)}}});
    return map;
}

} // namespace tileweld
