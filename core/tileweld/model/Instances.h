#pragma once

#include "tileweld/model/Map.h"

// What an object takes from its template, its tile and its class, by Tiled's rules.
namespace tileweld {

/// Its own, else its tile's.
const std::string& classInForce(const Map& map, const MapObject& object);

/// The gid that it would inherit in that map, or 0.
Gid templateGidOf(const Map& map, const MapObject& object);

/// The aspects that do not follow its template. None if it has no template.
Aspects overridesOf(const MapObject& object, Gid templateGid);
/// Those aspects stay overridden where they have the template's value, as far as a file can say so.
void keepOverridden(MapObject& object, Aspects aspects, Gid templateGid);
/// Gives those aspects the values of its template.
void inheritAspects(MapObject& object, Aspects aspects, Gid templateGid);

} // namespace tileweld
