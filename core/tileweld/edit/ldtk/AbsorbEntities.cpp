#include "tileweld/base/Text.h"
#include "tileweld/edit/ldtk/AbsorbParts.h"
#include "tileweld/edit/ldtk/Entities.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

#include <unordered_map>

namespace tileweld {
namespace {

/// Makes the fields and entities of one level fit their definitions.
class EntityAbsorber {
public:
    EntityAbsorber(const Project& before, Project& next, MapId id)
        : m_old(*before.maps.at(id)), m_next(next), m_id(id), m_file(next.projectFiles.at(m_old.path)),
          m_hasNewTypes(!m_file.sameAs(before.projectFiles.at(m_old.path)) &&
                        !std::ranges::equal(m_file->types, m_old.types()))
    {
    }

    void absorb()
    {
        if (findLevel(*m_file, m_old.levelIid) == nullptr) {
            return; // It has been removed.
        }
        if (m_hasNewTypes || map().properties != m_old.properties) {
            Properties own = map().properties;
            fitFields(own, *findClass(m_file->types, levelClassName, "map"), &m_old.properties,
                      findClass(m_old.types(), levelClassName, "map"), nullptr);
            m_next.maps.at(m_id).edit().properties = std::move(own);
        }
        for (std::size_t index = 0; index < map().layers.size(); ++index) {
            const Layer& layer = map().layers[index];
            const Layer* old = m_old.findLayer(layer.id);
            if (layer.ldtk && layer.as<ObjectLayer>() != nullptr &&
                (m_hasNewTypes || old == nullptr ||
                 !old->as<ObjectLayer>()->objects.sameAs(layer.as<ObjectLayer>()->objects))) {
                std::vector<Shared<MapObject>> fitted = fittedEntities(layer);
                *m_next.maps.at(m_id).edit().layers[index].as<ObjectLayer>() = {std::move(fitted), "", true};
            }
        }
        keepReferencesToRemoved();
        std::ranges::for_each(m_added, [this](const std::string& iid) { keepWithinCount(iid); });
        std::ranges::for_each(m_links, [this](const Link& link) { linkBack(link); });
    }

private:
    struct Link {
        std::string from;
        std::string to;
        std::string field;
    };

    const Map& map() const { return *m_next.maps.at(m_id); }

    /// What was cut may be pasted into another level.
    void keepReferencesToRemoved()
    {
        std::map<int, std::string> removed;
        for (const auto& [id, was] : m_were) {
            removed[id] = was.first->iid;
        }
        if (!removed.empty()) {
            map().forEachObject([&](const MapObject& entity) { removed.erase(entity.id); });
        }
        if (!removed.empty()) {
            m_next.maps.at(m_id).edit().changeOwnProperties(
                [&](Properties& properties) { referByIid(properties, removed); });
        }
    }

    std::vector<Shared<MapObject>> fittedEntities(const Layer& layer)
    {
        if (m_were.empty()) {
            for (const Layer& old : m_old.layers) {
                for (const Shared<MapObject>& entity : old.as<ObjectLayer>() != nullptr
                                                           ? std::span(*old.as<ObjectLayer>()->objects)
                                                           : std::span<const Shared<MapObject>>()) {
                    m_were[entity->id] = {&*entity, old.id};
                }
            }
        }
        std::vector<Shared<MapObject>> entities = *layer.as<ObjectLayer>()->objects;
        for (Shared<MapObject>& entity : entities) {
            const auto [was, oldLayer] =
                m_were.contains(entity->id) ? m_were.at(entity->id) : std::pair<const MapObject*, int>();
            if (!m_hasNewTypes && was == &*entity && oldLayer == layer.id) {
                continue;
            }
            MapObject fitted = *entity;
            fit(fitted, was);
            const PropertyType* type = findClass(m_file->types, fitted.className, "object");
            if (type != nullptr && oldLayer != layer.id &&
                !acceptsEntity(*layer.ldtk->definition, *type->entity)) {
                refuseEdit("The tags of the layer " + inQuotes(layer.name) + " keep " + inQuotes(type->name) +
                           " out.");
            }
            if (fitted != *entity) {
                entity = std::move(fitted);
            }
        }
        return entities;
    }

    void fit(MapObject& entity, const MapObject* was)
    {
        const PropertyType* type = findClass(m_file->types, entity.className, "object");
        const PropertyType* oldType =
            was != nullptr ? findClass(m_old.types(), was->className, "object") : nullptr;
        if (type == nullptr && oldType != nullptr && m_hasNewTypes) {
            refuseEdit(inQuotes(oldType->name) + " is still placed in " + inQuotes(m_old.level) +
                       ". Remove those entities first.");
        }
        if (entity.shape != ObjectShape::Rectangle || entity.objectTemplate ||
            (type == nullptr && (was == nullptr || was->className != entity.className))) {
            refuseEdit("An LDtk level holds only entities. Pick one in Entities to place it.");
        }
        if (entity.rotation != 0 || entity.opacity != 1 || !entity.visible ||
            (was != nullptr && entity.name != was->name)) {
            refuseEdit("An LDtk entity has no name, rotation or opacity of its own. Give its class a field "
                       "for that.");
        }
        entity.name = entity.className;
        if (was != nullptr) {
            entity.iid = was->iid;
        } else {
            // One that was cut, and is now pasted, stays what others refer to.
            const bool isFree = !entity.iid.empty() && countOf(entity.iid) == 1 &&
                                std::ranges::count(m_added, entity.iid) == 0;
            entity.iid = isFree ? entity.iid : newIid();
            m_added.push_back(entity.iid);
        }
        if (type != nullptr) {
            fitBox(entity, was, *type->entity,
                   oldType != nullptr && oldType->id == type->id ? &*oldType->entity : nullptr);
            fitFields(entity.properties, *type, was != nullptr ? &was->properties : nullptr, oldType,
                      &entity);
        }
    }

    std::size_t countOf(const std::string& iid) const
    {
        std::size_t count = 0;
        forEachEntity(m_next, m_file->path,
                      [&](const EntityRef& other) { count += other.entity->iid == iid ? 1 : 0; });
        return count;
    }

    /// `old` is its class as it was, or null if it had none or another.
    static void fitBox(MapObject& entity, const MapObject* was, const EntityDefinition& definition,
                       const EntityDefinition* old)
    {
        entity.pivot = was == nullptr ? definition.pivot : entity.pivot;
        const bool isResized = was != nullptr && entity.size != was->size;
        if (isResized && !definition.resizesX && !definition.resizesY) {
            refuseEdit(inQuotes(entity.className) + " has a fixed size, which is set in Classes and Enums.");
        }
        for (const auto& [axis, resizes] :
             {std::pair(&Vec2::x, definition.resizesX), {&Vec2::y, definition.resizesY}}) {
            if (isResized && !resizes) {
                entity.position.*axis = was->position.*axis;
                entity.size.*axis = was->size.*axis;
            }
            const double place = std::round(entity.position.*axis + entity.pivot.*axis * entity.size.*axis);
            double& length = entity.size.*axis;
            const bool followsClass = old != nullptr ? length == old->size.*axis && !isResized : !resizes;
            length = followsClass ? definition.size.*axis : length;
            if (isResized && definition.keepsAspect && axis == &Vec2::y && definition.size.x > 0) {
                length = entity.size.x * definition.size.y / definition.size.x;
            }
            if (resizes && (old == nullptr || isResized || *old != definition)) {
                length = definition.mostSize.*axis > 0 ? std::min(length, definition.mostSize.*axis) : length;
                length = std::max({std::round(length), definition.leastSize.*axis, 1.0});
            }
            entity.pivot.*axis = old == nullptr || old->pivot != definition.pivot ? definition.pivot.*axis
                                                                                  : entity.pivot.*axis;
            entity.position.*axis = place - entity.pivot.*axis * length;
        }
    }

    /// `owner` is null for the level.
    void fitFields(Properties& own, const PropertyType& type, const Properties* were,
                   const PropertyType* oldType, const MapObject* owner)
    {
        std::erase_if(own, [&](Property& property) {
            const FieldDefinition* field = findField(&type, property.name);
            const FieldDefinition* oldField = findField(oldType, property.name);
            if (field == nullptr) {
                return oldField != nullptr; // Otherwise it is one that `tileweld.json` keeps.
            }
            const bool isNew = were == nullptr || std::ranges::count(*were, property) == 0;
            if (!isNew && !m_hasNewTypes) {
                return false;
            }
            if (!field->isArray) {
                const std::optional<Property> item = property.as<ListValue>() == nullptr
                                                         ? fittedItem(property, *field, isNew, owner)
                                                         : std::nullopt;
                property = {property.name, item ? item->value : PropertyValue(),
                            item ? item->customType : ""};
                return !item;
            }
            ListValue list;
            for (const Property& item : itemsOf(property)) {
                list.items.push_back(
                    fittedItem(item, *field, isNew, owner).value_or(defaultItemOf(*field, m_file->types)));
            }
            if (isNew && !m_hasNewTypes && field->mostItems &&
                static_cast<double>(list.items.size()) > *field->mostItems) {
                refuseEdit(inQuotes(field->name) + " would have too many items; the limit is " +
                           formatNumber(*field->mostItems) + '.');
            }
            property = {property.name, std::move(list)};
            return property.members().empty();
        });
    }

    /// Nothing for a value that is the default, or that the field cannot have any more.
    std::optional<Property> fittedItem(const Property& item, const FieldDefinition& field, bool isNew,
                                       const MapObject* owner)
    {
        using enum FieldDefinition::Type;
        std::optional<std::string> text = textOfFieldItem(item);
        if (!text) {
            return std::nullopt;
        }
        const auto unfit = [&](const std::string& wanted) -> std::optional<Property> {
            if (isNew && !m_hasNewTypes) {
                refuseEdit(inQuotes(field.name) + " must be " + wanted + '.');
            }
            return std::nullopt;
        };
        if (field.type == Int || field.type == Float) {
            const std::optional<double> number = parseNumber(*text);
            if (!number) {
                return unfit("a number");
            }
            const double held =
                std::max(std::min(*number, field.most.value_or(*number)),
                         field.least.value_or(std::min(*number, field.most.value_or(*number))));
            text = field.type == Int
                       ? std::to_string(static_cast<int>(std::clamp(held, -2e9, 2e9)))
                       : formatNumber(std::abs(held) < 1e12 ? std::round(held * 1000) / 1000 : held);
        } else if (field.type == Bool && !parseSwitch(*text)) {
            return unfit("true or false");
        } else if (field.type == Color) {
            text = colorOfRgb(rgbOf(*text));
        } else if (field.type == Tile && field.tilesetUid == noUid) {
            return unfit("given a tileset first, in Classes and Enums");
        } else if (field.type == Point || field.type == Tile) {
            std::vector<std::string> numbers;
            std::ranges::transform(numbersOf(*text, field.type == Point ? 2 : 4), std::back_inserter(numbers),
                                   [](int number) { return std::to_string(number); });
            if (numbers.empty()) {
                return unfit(field.type == Point ? "a column and a row, such as 3,4"
                                                 : "x, y, width and height, such as 0,16,16,16");
            }
            text = joinedByCommas(numbers);
        } else if (const PropertyType* options = findType(m_file->types, field.enumUid);
                   field.type == Enum && options != nullptr &&
                   std::ranges::count(options->values, *text) == 0) {
            return unfit("a value of " + inQuotes(options->name));
        } else if (field.type == Reference) {
            return item.type() == "object"
                       ? std::optional(fittedReference(item, field, isNew && !m_hasNewTypes, owner))
                       : std::nullopt;
        }
        return fieldItemOf(field, text, m_file->types);
    }

    Property fittedReference(const Property& item, const FieldDefinition& field, bool isNew,
                             const MapObject* owner)
    {
        const std::optional<EntityRef> target = isNew ? targetOf(item, m_next, m_id) : std::nullopt;
        if (!target) {
            return {.value = item.value};
        }
        const bool isPasted = owner != nullptr && std::ranges::count(m_added, owner->iid) > 0;
        if (!mayReferTo(field, owner, *target->entity, target->level == m_id, m_file->types)) {
            if (isPasted) {
                return {.value = ObjectValue()};
            }
            refuseEdit(inQuotes(field.name) + " may not refer to that " +
                       inQuotes(target->entity->className) + '.');
        }
        if (field.isSymmetrical && owner != nullptr && !isPasted) {
            m_links.push_back({owner->iid, target->entity->iid, field.name});
        }
        return referenceTo(*target, m_id);
    }

    void linkBack(const Link& link)
    {
        const std::optional<EntityRef> from = findEntity(m_next, m_file->path, link.from);
        const std::optional<EntityRef> to = findEntity(m_next, m_file->path, link.to);
        if (!from || !to || from->entity->className != to->entity->className) {
            return;
        }
        const Property back = referenceTo(*from, to->level);
        const bool isArray =
            findField(findClass(m_file->types, to->entity->className, "object"), link.field)->isArray;
        changeObjects(m_next.maps.at(to->level).edit(), {to->entity->id}, [&](MapObject& entity) {
            auto own = std::ranges::find(entity.properties, link.field, &Property::name);
            own = own != entity.properties.end() ? own
                                                 : entity.properties.insert(own, {link.field, ListValue()});
            if (!isArray) {
                own->value = back.value;
            } else if (std::ranges::count(own->members(), back) == 0) {
                own->editMembers()->push_back(back);
            }
        });
    }

    void keepWithinCount(const std::string& iid)
    {
        const std::optional<EntityRef> added = findEntity(m_next, m_file->path, iid);
        if (!added) {
            return;
        }
        const MapObject placed = *added->entity;
        const EntityDefinition& definition = *findClass(m_file->types, placed.className, "object")->entity;
        if (definition.mostCount <= 0) {
            return;
        }
        std::vector<EntityRef> others;
        forEachEntity(m_next, m_file->path, [&](const EntityRef& other) {
            using enum EntityDefinition::Scope;
            if (other.entity->className == placed.className && other.entity->iid != iid &&
                (definition.scope == World ? worldOf(other.level) == worldOf(m_id)
                                           : other.level == m_id && (definition.scope == Level ||
                                                                     other.layerId == added->layerId))) {
                others.push_back(other);
            }
        });
        if (std::ssize(others) < definition.mostCount) {
            return;
        }
        if (definition.atLimit == EntityDefinition::AtLimit::Refuse) {
            refuseEdit("There would be too many of " + inQuotes(placed.className) + "; the limit is " +
                       std::to_string(definition.mostCount) + ", and one is in " +
                       inQuotes(m_next.maps.at(others.back().level)->level) + '.');
        }
        const bool moves = definition.atLimit == EntityDefinition::AtLimit::MoveLast;
        const EntityRef gone = moves ? others.back() : others.front();
        MapObject former = takeObjects(m_next.maps.at(gone.level).edit(), {gone.entity->id}).front();
        if (moves) {
            changeObjects(m_next.maps.at(m_id).edit(), {placed.id}, [&](MapObject& entity) {
                entity.iid = former.iid;
                entity.properties = std::move(former.properties);
            });
            followMovedEntity(m_next, gone.level, former.id, m_id, placed.id);
        }
    }

    int worldOf(MapId level) const
    {
        const WorldLevel* entry = findLevel(*m_file, m_next.maps.at(level)->levelIid);
        return entry != nullptr ? entry->world : -1;
    }

    const Map& m_old;
    Project& m_next;
    MapId m_id;
    Shared<ProjectFile> m_file;
    bool m_hasNewTypes;
    std::unordered_map<int, std::pair<const MapObject*, int>> m_were; ///< By id, with their layers' ids.
    std::vector<std::string> m_added;
    std::vector<Link> m_links;
};

} // namespace

void absorbEntities(const Project& before, Project& next, MapId id)
{
    EntityAbsorber(before, next, id).absorb();
}

} // namespace tileweld
