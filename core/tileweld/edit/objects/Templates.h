#pragma once

#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/model/Project.h"

// Making templates of a map's objects, and objects of templates.
namespace tileweld {

/// What `file` would hold for that object. References to other objects are emptied, as they mean nothing on
/// other maps. Throws Error if its tile is in no tileset file.
ObjectTemplate templateFrom(const Map& map, MapObject object, const std::filesystem::path& file);
/// The object's template with the object's overrides made part of it. Throws as templateFrom().
ObjectTemplate templateUpdatedFrom(const Map& map, const MapObject& object);

/// A new instance, without id or position. The map gains its tileset, which the project has.
MapObject newInstance(const Project& project, Map& map, const TemplateRef& source);

/// The objects become instances that override nothing, where they are. With `keepsReferences`, their
/// references to other objects stay.
void replaceWithTemplate(const Project& project, Map& map, const ObjectIds& ids, const TemplateRef& source,
                         bool keepsReferences = false);
/// Instances lose those overrides.
void resetAspects(Map& map, const ObjectIds& ids, Aspects aspects);
/// Instances lose all overrides, and their own properties.
void resetInstances(Map& map, const ObjectIds& ids);
/// Instances become plain objects that look and mean the same.
void detachInstances(Map& map, const ObjectIds& ids);

/// A map of nothing but the template's object, as a plain one with id 1, for showing and editing it.
Map mapOfTemplate(const ObjectTemplate& content, const Shared<Tileset>* tileset);

} // namespace tileweld
