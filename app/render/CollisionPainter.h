#pragma once

#include "Collision.h"
#include "Raster.h"

namespace tileweld {

/// Hairlines by which marks on the collision may reach past it.
constexpr int collisionMarkReach = 10;

/// How much of the collision is worth drawing at a scale.
struct CollisionDetail {
    int outlineHairlines = 1;
    bool marksVertices = false;

    /// `bucketSize` is the group's, in map pixels.
    static CollisionDetail at(const Raster& raster, Vec2 bucketSize);
};

/// Each group in its colour. The cost follows the raster's size, not the map's.
void paintCollision(Raster& raster, const Collision& collision);

} // namespace tileweld
