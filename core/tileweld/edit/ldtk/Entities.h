#pragma once

#include "tileweld/model/Project.h"

// The entities of an LDtk project, over all its levels.
namespace tileweld {

/// It points into the project.
struct EntityRef {
    MapId level = 0;
    int layerId = 0;
    const MapObject* entity = nullptr;
};

/// In the order of the levels. `file` is the LDtk project's.
void forEachEntity(const Project& project, const std::filesystem::path& file,
                   const std::function<void(const EntityRef&)>& visit);
std::optional<EntityRef> findEntity(const Project& project, const std::filesystem::path& file,
                                    std::string_view iid);

/// What a reference in that level leads to, if it is there.
std::optional<EntityRef> targetOf(const Property& reference, const Project& project, MapId level);
/// As a value in that level.
Property referenceTo(const EntityRef& target, MapId level);
/// Has the references to those entities, which are given by id, hold in any level.
void referByIid(Properties& properties, const std::map<int, std::string>& iids);
/// `owner` is null for a level's field.
bool mayReferTo(const FieldDefinition& field, const MapObject* owner, const MapObject& target,
                bool isSameLevel, PropertyTypes types);
/// An entity has taken the place, iid and fields of one that is gone. References to and from it follow.
void followMovedEntity(Project& project, MapId oldLevel, int oldId, MapId level, int id);

/// By their tags.
bool acceptsEntity(const LayerDefinition& layer, const EntityDefinition& entity);
/// A new one of that class, with its pivot at the same point of that cell.
MapObject newEntity(const PropertyType& type, Cell cell, int cellSize);

} // namespace tileweld
