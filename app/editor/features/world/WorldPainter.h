#pragma once

#include "editor/canvas/PagePainters.h"
#include "editor/features/world/WorldScene.h"

namespace tileweld {

struct WorldStyle {
    bool isDimmed = true;
    std::optional<CollisionStyle> collision;
    std::vector<Bounds> collisionAreas; ///< Where that is drawn.
};

/// Draws every level but the current one, which it reads as they come into view.
PageCache::Painter worldPainter(std::shared_ptr<const WorldScene> scene, ImageCache& images,
                                WorldStyle style);

} // namespace tileweld
