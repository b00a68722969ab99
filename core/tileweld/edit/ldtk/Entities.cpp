#include "tileweld/edit/ldtk/Entities.h"

#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

bool sharesTag(const std::vector<std::string>& first, const std::vector<std::string>& second)
{
    return std::ranges::find_first_of(first, second) != first.end();
}

void forEachReference(Properties& properties, const std::function<void(Property&)>& visit)
{
    for (Property& property : properties) {
        if (property.type() == "object") {
            visit(property);
        } else if (Properties* items = property.editMembers()) {
            forEachReference(*items, visit);
        }
    }
}

} // namespace

void forEachEntity(const Project& project, const std::filesystem::path& file,
                   const std::function<void(const EntityRef&)>& visit)
{
    for (const MapId level : levelsOf(project, file)) {
        for (const Layer& layer : project.maps.at(level)->layers) {
            if (const auto* entities = layer.as<ObjectLayer>(); entities != nullptr && layer.ldtk) {
                for (const Shared<MapObject>& entity : *entities->objects) {
                    visit({level, layer.id, &*entity});
                }
            }
        }
    }
}

std::optional<EntityRef> findEntity(const Project& project, const std::filesystem::path& file,
                                    std::string_view iid)
{
    std::optional<EntityRef> found;
    forEachEntity(project, file, [&](const EntityRef& one) { found = one.entity->iid == iid ? one : found; });
    return found;
}

std::optional<EntityRef> targetOf(const Property& reference, const Project& project, MapId level)
{
    const Map& map = *project.maps.at(level);
    if (const auto* own = reference.as<ObjectValue>()) {
        const std::vector<const MapObject*> found = findObjects(map, {own->id});
        return found.empty() ? std::nullopt : std::optional(EntityRef{level, 0, found.front()});
    }
    return findEntity(project, map.path, reference.text());
}

Property referenceTo(const EntityRef& target, MapId level)
{
    return {.value = target.level == level ? PropertyValue(ObjectValue{target.entity->id})
                                           : OpaqueValue{"object", target.entity->iid}};
}

void referByIid(Properties& properties, const std::map<int, std::string>& iids)
{
    forEachReference(properties, [&](Property& reference) {
        if (const auto* own = reference.as<ObjectValue>(); own != nullptr && iids.contains(own->id)) {
            reference.value = OpaqueValue{"object", iids.at(own->id)};
        }
    });
}

bool mayReferTo(const FieldDefinition& field, const MapObject* owner, const MapObject& target,
                bool isSameLevel, PropertyTypes types)
{
    const PropertyType* type = findClass(types, target.className, "object");
    if (type == nullptr || (!isSameLevel && !field.mayLeaveLevel)) {
        return false;
    }
    switch (field.targets) {
    case FieldDefinition::Targets::SameClass:
        return owner == nullptr || owner->className == target.className;
    case FieldDefinition::Targets::Tagged:
        return sharesTag(field.targetTags, type->entity->tags);
    case FieldDefinition::Targets::OneClass:
        return type->id == field.targetUid;
    case FieldDefinition::Targets::Any:
        break;
    }
    return true;
}

void followMovedEntity(Project& project, MapId oldLevel, int oldId, MapId level, int id)
{
    const Project was = project;
    const EntityRef moved{level, 0, findObjects(*was.maps.at(level), {id}).front()};
    changeObjects(project.maps.at(level).edit(), {id}, [&](MapObject& entity) {
        forEachReference(entity.properties, [&](Property& reference) {
            const std::optional<EntityRef> target = targetOf(reference, was, oldLevel);
            reference.value = target ? referenceTo(*target, level).value : ObjectValue();
        });
    });
    project.maps.at(oldLevel).edit().changeOwnProperties([&](Properties& properties) {
        forEachReference(properties, [&](Property& reference) {
            if (reference.value == PropertyValue(ObjectValue{oldId})) {
                reference.value = referenceTo(moved, oldLevel).value;
            }
        });
    });
}

bool acceptsEntity(const LayerDefinition& layer, const EntityDefinition& entity)
{
    return !sharesTag(layer.excludedTags, entity.tags) &&
           (layer.requiredTags.empty() || sharesTag(layer.requiredTags, entity.tags));
}

MapObject newEntity(const PropertyType& type, Cell cell, int cellSize)
{
    const auto [pivotX, pivotY] = type.entity->pivot;
    const Vec2 size = type.entity->size;
    const Vec2 place{std::round((cell.x + pivotX) * cellSize), std::round((cell.y + pivotY) * cellSize)};
    return {.name = type.name,
            .className = type.name,
            .position = place - Vec2{pivotX * size.x, pivotY * size.y},
            .size = size,
            .pivot = type.entity->pivot};
}

} // namespace tileweld
