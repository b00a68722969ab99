#pragma once

#include "tileweld/model/Map.h"

namespace tileweld {

/// What a layer adds to the collision: its tiles' shapes and its solid objects, everything in it, or nothing.
enum class CollisionMode { Shapes, Solid, Off };

/// With what rules, its name, its parallax and its groups say.
CollisionMode collisionModeOf(const Map& map, const PlacedLayer& layer);

/// Returns false, and changes nothing, where no property gives that mode: a rule, or a layer's name, parallax
/// or group can rule it out.
bool setCollisionMode(Map& map, int layerId, CollisionMode mode);

} // namespace tileweld
