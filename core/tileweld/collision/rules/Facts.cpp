#include "tileweld/collision/rules/Facts.h"

#include "tileweld/base/Limits.h"
#include "tileweld/model/Placement.h"

namespace tileweld {
namespace {

/// Gives class values all their members, and enums their names.
void spellOut(Property& property, PropertyTypes types, int depth)
{
    if (depth >= limits::nesting) {
        return;
    }
    if (property.as<ClassValue>() != nullptr) {
        property.value = ClassValue{allMembersOf(property, types)};
    }
    if (Properties* members = property.editMembers()) {
        std::ranges::for_each(*members, [&](Property& member) { spellOut(member, types, depth + 1); });
    } else if (!property.customType.empty()) {
        property.value = meaningOf(property, types);
    }
}

} // namespace

Properties resolvedProperties(const Map& map, const Owner& owner, const Rebase& rebase)
{
    Properties resolved;
    for (Owner::Source source : std::span(owner.sources).first(owner.directSourceCount)) {
        std::ranges::for_each(source.properties, [&](Property& one) { spellOut(one, owner.types, 0); });
        rebase(source.properties, source.file != nullptr && !source.file->empty() ? *source.file : map.path);
        std::ranges::move(source.properties, std::back_inserter(resolved));
    }
    std::ranges::stable_sort(resolved, {}, &Property::name);
    const auto repeated = std::ranges::unique(resolved, {}, &Property::name);
    resolved.erase(repeated.begin(), repeated.end());
    return resolved;
}

void forEachPlacedObject(const Map& level,
                         const std::function<void(const LayerShapes&, const MapObject&)>& visit)
{
    for (const PlacedLayer& placed : level.allLayers()) {
        const auto* own = placed.layer->as<ObjectLayer>();
        if (own != nullptr && findSetting(placed.layer->properties, exportedLayerMark) == nullptr) {
            const LayerShapes layer(level, placed);
            std::ranges::for_each(*own->objects,
                                  [&](const Shared<MapObject>& object) { visit(layer, *object); });
        }
    }
}

ObjectFacts factsOf(const LayerShapes& layer, const MapObject& object, const Rebase& rebase)
{
    const Map& map = layer.map();
    const Owner owner = Owner::ofObject(map, object);
    const TileRef tile = map.tileOf(object.gid);
    const Resolved settings = layer.rules().ofObject(object).over(layer.settings());
    return {.id = object.id,
            .name = object.name,
            .className = owner.className,
            .layer = layer.layer().name,
            .position = map.grid.projection()(object.position) + layer.offset(),
            .size = tile.tileset != nullptr ? drawnSize(tile, object) : object.size,
            .rotation = object.rotation,
            .properties = resolvedProperties(map, owner, rebase),
            .body = settings.moves() ? *settings.body : ""};
}

} // namespace tileweld
