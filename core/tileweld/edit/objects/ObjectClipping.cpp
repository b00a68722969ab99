#include "tileweld/edit/objects/ObjectClipping.h"

#include "tileweld/base/Text.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/objects/PlacedObject.h"
#include "tileweld/edit/tilesets/TilesetImport.h"

namespace tileweld {

namespace {

void rebaseFileProperty(FileValue& property, const std::filesystem::path& from,
                        const std::filesystem::path& to)
{
    const std::filesystem::path file = pathFromUtf8(property.reference);
    if (from.empty() || from == to || file.empty() || file.is_absolute() ||
        property.reference.find("://") != std::string::npos) {
        return;
    }
    const std::filesystem::path absolute = (from / file).lexically_normal();
    property.reference = toUtf8(to.empty() ? absolute : absolute.lexically_proximate(to));
}

} // namespace

std::vector<int> ObjectClipping::pasteInto(Map& map, int layerId, Vec2 shift) const
{
    TilesetImport import(tilesets, map);
    std::vector<MapObject> copies = objects;
    for (MapObject& object : copies) {
        object.position = withoutNoise(object.position + shift);
        object.gid = import(object.gid);
        forEachValue<FileValue>(object.properties, [&](FileValue& property) {
            rebaseFileProperty(property, mapPath.parent_path(), map.path.parent_path());
        });
    }
    std::erase_if(
        copies, [](const MapObject& object) { return object.shape == ObjectShape::Tile && object.gid == 0; });
    return addNewObjects(map, layerId, std::move(copies));
}

} // namespace tileweld
