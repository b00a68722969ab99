#pragma once

#include "tileweld/model/Map.h"

#include <set>

// Finding and changing the objects on a map's layers, by their ids.
namespace tileweld {

using ObjectIds = std::set<int>;

/// In drawing order of their layers. They point into the map.
std::vector<const MapObject*> findObjects(const Map& map, const ObjectIds& ids);
/// What an instance of a template has overridden stays so, even if it is changed back.
void changeObjects(Map& map, const ObjectIds& ids, const std::function<void(MapObject&)>& change);
std::vector<MapObject> takeObjects(Map& map, const ObjectIds& ids);

/// On top of that object layer, with the ids that they have.
void appendObjects(Map& map, int layerId, const std::vector<MapObject>& objects);
/// The same with new ids, which it returns.
std::vector<int> addNewObjects(Map& map, int layerId, std::vector<MapObject> objects);
/// Gives copies new ids. Where one refers to another's original, it now refers to that copy.
void renumberObjects(Map& map, const std::vector<MapObject*>& objects);

/// Each copy lies on top of its original's layer. Returns their ids.
ObjectIds duplicateObjects(Map& map, const ObjectIds& ids);

enum class Restack { Raise, Lower, ToTop, ToBottom };
/// Each within its own layer.
void restackObjects(Map& map, const ObjectIds& ids, Restack how);

} // namespace tileweld
