#include "tileweld/edit/layers/LayerCollision.h"

#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/collision/rules/Rules.h"

namespace tileweld {

CollisionMode collisionModeOf(const Map& map, const PlacedLayer& layer)
{
    const std::optional<bool> collides = Rules(map).ofLayer(layer).collides;
    if (!collides) {
        return valuePartOf(*layer.layer) != nullptr ? CollisionMode::Solid : CollisionMode::Shapes;
    }
    return *collides ? CollisionMode::Solid : CollisionMode::Off;
}

bool setCollisionMode(Map& map, int layerId, CollisionMode mode)
{
    Properties& properties = map.findLayer(layerId)->properties;
    const Properties before = properties;
    setCollides(properties,
                mode == CollisionMode::Shapes ? std::nullopt : std::optional(mode == CollisionMode::Solid));
    for (const PlacedLayer& placed : map.allLayers()) {
        if (placed.layer->id == layerId && collisionModeOf(map, placed) != mode) {
            properties = before;
            return false;
        }
    }
    return true;
}

} // namespace tileweld
