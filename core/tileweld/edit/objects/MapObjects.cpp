#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/Instances.h"

namespace tileweld {

namespace {

using StackedObjects = std::vector<Shared<MapObject>>;

auto isAmong(const ObjectIds& ids)
{
    return [&ids](const Shared<MapObject>& object) { return ids.contains(object->id); };
}

/// The other layers' lists stay shared with the map's copies.
void forEachListHolding(Map& map, const ObjectIds& ids, const std::function<void(StackedObjects&)>& visit)
{
    for (const PlacedLayer& placed : map.allLayers()) {
        const auto* layer = placed.layer->as<ObjectLayer>();
        if (layer != nullptr && std::ranges::any_of(*layer->objects, isAmong(ids))) {
            visit(map.findLayer(placed.layer->id)->as<ObjectLayer>()->objects.edit());
        }
    }
}

/// Each chosen one changes places with the unchosen one before it.
template <typename Iterator>
void stepTowardsFront(const Iterator& first, const Iterator& last, const ObjectIds& ids)
{
    for (Iterator next = first + 1; next < last; ++next) {
        if (isAmong(ids)(*next) && !isAmong(ids)(*(next - 1))) {
            std::iter_swap(next, next - 1);
        }
    }
}

} // namespace

std::vector<const MapObject*> findObjects(const Map& map, const ObjectIds& ids)
{
    std::vector<const MapObject*> found;
    map.forEachObject([&](const MapObject& object) {
        if (ids.contains(object.id)) {
            found.push_back(&object);
        }
    });
    return found;
}

void changeObjects(Map& map, const ObjectIds& ids, const std::function<void(MapObject&)>& change)
{
    map.changeObjectsIf([&](const MapObject& object) { return ids.contains(object.id); },
                        [&](MapObject& object) {
                            const Aspects before = overridesOf(object, templateGidOf(map, object));
                            change(object);
                            keepOverridden(object, before, templateGidOf(map, object));
                        });
}

std::vector<MapObject> takeObjects(Map& map, const ObjectIds& ids)
{
    std::vector<MapObject> taken;
    for (const MapObject* object : findObjects(map, ids)) {
        taken.push_back(*object);
    }
    forEachListHolding(map, ids, [&](StackedObjects& objects) { std::erase_if(objects, isAmong(ids)); });
    return taken;
}

void appendObjects(Map& map, int layerId, const std::vector<MapObject>& objects)
{
    StackedObjects& list = map.findLayer(layerId)->as<ObjectLayer>()->objects.edit();
    list.insert(list.end(), objects.begin(), objects.end());
}

std::vector<int> addNewObjects(Map& map, int layerId, std::vector<MapObject> objects)
{
    std::vector<MapObject*> pointers(objects.size());
    std::ranges::transform(objects, pointers.begin(), [](MapObject& object) { return &object; });
    renumberObjects(map, pointers);
    appendObjects(map, layerId, objects);
    std::vector<int> ids(objects.size());
    std::ranges::transform(objects, ids.begin(), &MapObject::id);
    return ids;
}

void renumberObjects(Map& map, const std::vector<MapObject*>& objects)
{
    std::map<int, int> newIds;
    for (MapObject* object : objects) {
        if (const int oldId = std::exchange(object->id, map.nextObjectId++); oldId != 0) {
            newIds[oldId] = object->id;
        }
    }
    for (MapObject* object : objects) {
        forEachValue<ObjectValue>(object->properties, [&](ObjectValue& reference) {
            if (const auto copy = newIds.find(reference.id); copy != newIds.end()) {
                reference.id = copy->second;
            }
        });
    }
}

ObjectIds duplicateObjects(Map& map, const ObjectIds& ids)
{
    std::vector<MapObject*> copies;
    forEachListHolding(map, ids, [&](StackedObjects& objects) {
        for (const Shared<MapObject>& original : StackedObjects(objects)) {
            if (ids.contains(original->id)) {
                copies.push_back(&objects.emplace_back(*original).edit());
            }
        }
    });
    renumberObjects(map, copies);
    ObjectIds copyIds;
    for (const MapObject* copy : copies) {
        copyIds.insert(copy->id);
    }
    return copyIds;
}

void restackObjects(Map& map, const ObjectIds& ids, Restack how)
{
    forEachListHolding(map, ids, [&](StackedObjects& objects) {
        if (how == Restack::Raise) {
            stepTowardsFront(objects.rbegin(), objects.rend(), ids);
        } else if (how == Restack::Lower) {
            stepTowardsFront(objects.begin(), objects.end(), ids);
        } else {
            std::ranges::stable_partition(objects, [&](const Shared<MapObject>& object) {
                return ids.contains(object->id) == (how == Restack::ToBottom);
            });
        }
    });
}

} // namespace tileweld
