#pragma once

#include "render/Raster.h"
#include "tileweld/collision/Collision.h"

namespace tileweld {

/// Hairlines by which marks on the collision may reach past it.
constexpr int collisionMarkReach = 10;

/// Hairlines per bucket below which normals and single shapes would hide the outline.
constexpr double smallestDetailedBucket = 8;
/// The same for vertices, which crowd on curves.
constexpr double smallestBucketWithVertices = 48;

/// What is drawn of the collision.
struct CollisionStyle {
    bool fills = true;
    bool outlines = true;
    bool marksVertices = true;
    bool marksNormals = false;
    bool colorsGroups = true;
};

/// How much of the collision is worth drawing at a scale.
struct CollisionDetail {
    int outlineHairlines = 1;
    bool marksVertices = false;
    bool marksNormals = false;

    /// `bucketSize` is the group's, in map pixels.
    static CollisionDetail at(const Raster& raster, Vec2 bucketSize, const CollisionStyle& style);
};

/// The cost follows the raster's size, not the map's.
void paintCollision(Raster& raster, const Collision& collision, const CollisionStyle& style = {});

} // namespace tileweld
