#include "tileweld/edit/objects/ObjectClipping.h"

#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/edit/tilesets/TilesetImport.h"
#include "tileweld/model/FileValues.h"

namespace tileweld {

std::vector<int> ObjectClipping::pasteInto(Map& map, int layerId, Vec2 shift) const
{
    TilesetImport import(tilesets, map);
    std::vector<MapObject> copies = objects;
    const bool isSameMap = mapPath == map.path && levelIid == map.levelIid;
    ObjectIds ids;
    for (const MapObject& object : objects) {
        ids.insert(object.id);
    }
    for (MapObject& object : copies) {
        object.position = withoutNoise(object.position + shift);
        object.gid = import(object.gid);
        object.iid = map.levelIid.empty() ? "" : object.iid;
        rebaseFileValues(object.properties, mapPath, map.path);
        // On another map, the id of an object that stayed behind would name a stranger.
        forEachValue<ObjectValue>(object.properties, [&](ObjectValue& reference) {
            reference.id = isSameMap || ids.contains(reference.id) ? reference.id : 0;
        });
    }
    std::erase_if(
        copies, [](const MapObject& object) { return object.shape == ObjectShape::Tile && object.gid == 0; });
    if (isSameMap && !ids.empty() && ids.size() == copies.size() && *ids.begin() > 0 &&
        *ids.rbegin() < map.nextObjectId && findObjects(map, ids).empty()) {
        appendObjects(map, layerId, copies);
        return {ids.begin(), ids.end()};
    }
    return addNewObjects(map, layerId, std::move(copies));
}

} // namespace tileweld
