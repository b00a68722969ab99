#include "tileweld/model/Instances.h"

namespace tileweld {
namespace {

/// Calls `visit` with each aspect but the tile, and the members that make it up.
void forEachAspect(const auto& visit)
{
    visit(aspect::Name, &MapObject::name);
    visit(aspect::Class, &MapObject::className);
    visit(aspect::Size, &MapObject::size);
    visit(aspect::Rotation, &MapObject::rotation);
    visit(aspect::Opacity, &MapObject::opacity);
    visit(aspect::Visible, &MapObject::visible);
    visit(aspect::Shape, &MapObject::shape, &MapObject::points, &MapObject::text);
}

Aspects differingAspects(const MapObject& object, Gid templateGid)
{
    const MapObject& base = object.objectTemplate->object;
    Aspects differing = object.gid != templateGid ? Aspects{aspect::Tile} : 0U;
    forEachAspect([&](Aspects bit, auto... fields) {
        differing |= std::tie(object.*fields...) != std::tie(base.*fields...) ? bit : 0U;
    });
    return differing;
}

} // namespace

const std::string& classInForce(const Map& map, const MapObject& object)
{
    const TileRef ref = object.className.empty() ? map.tileOf(object.gid) : TileRef();
    const Tile* tile = ref.tileset != nullptr ? ref.tileset->findTile(ref.id) : nullptr;
    return tile != nullptr ? tile->className : object.className;
}

Gid templateGidOf(const Map& map, const MapObject& object)
{
    return object.objectTemplate ? map.gidOf(*object.objectTemplate) : 0;
}

Aspects overridesOf(const MapObject& object, Gid templateGid)
{
    return object.objectTemplate ? object.pinned | differingAspects(object, templateGid) : 0U;
}

void keepOverridden(MapObject& object, Aspects aspects, Gid templateGid)
{
    object.pinned = object.objectTemplate ? aspects & ~differingAspects(object, templateGid) : 0U;
    const auto dropIf = [&](bool hasNoMark, Aspects bit) { object.pinned &= hasNoMark ? ~bit : ~0U; };
    dropIf(object.name.empty(), aspect::Name);
    dropIf(object.className.empty(), aspect::Class);
    dropIf(object.size.x <= 0 || object.size.y <= 0, aspect::Size);
    dropIf(object.gid == 0, aspect::Tile);
    dropIf(object.shape == ObjectShape::Rectangle || object.shape == ObjectShape::Tile, aspect::Shape);
}

void inheritAspects(MapObject& object, Aspects aspects, Gid templateGid)
{
    const MapObject& base = object.objectTemplate->object;
    forEachAspect([&](Aspects bit, auto... fields) {
        if ((aspects & bit) != 0) {
            ((object.*fields = base.*fields), ...);
        }
    });
    object.gid = (aspects & aspect::Tile) != 0 ? templateGid : object.gid;
    object.shape = withoutFlags(object.gid) != 0 ? ObjectShape::Tile : object.shape;
    object.pinned &= ~aspects;
}

} // namespace tileweld
