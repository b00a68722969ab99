#pragma once

#include "editor/canvas/PageCache.h"
#include "render/CollisionPainter.h"
#include "tileweld/model/Map.h"

// What the canvas draws into its pages.
namespace tileweld {

class ImageCache;

/// Consecutive layers that move together as the view does.
struct Plane {
    Vec2 parallax{1, 1};
    std::vector<int> layerIds;

    bool operator==(const Plane&) const = default;
};

/// Of the visible layers, bottom first. The first has no parallax, and may have no layers.
std::vector<Plane> planesOf(const Map& map);

struct PlaneStyle {
    QColor surround;         ///< If valid, the plane is opaque: this, with the map's background on it.
    int emphasisedLayer = 0; ///< If not 0, layers other than it and its members are faint.
    std::int64_t timeMs = 0;
};

PageCache::Painter planePainter(std::shared_ptr<const Map> map, ImageCache& images, Plane plane,
                                PlaneStyle style);

struct GridLines {
    Grid grid;
    Vec2 offset;

    bool operator==(const GridLines&) const = default;
};

/// The grid, if any; the unmerged shapes of a map, if given; and the collision.
PageCache::Painter collisionPainter(Collision collision, const CollisionStyle& style,
                                    std::optional<GridLines> gridLines, const Map* unmerged);

/// The same painter, but that it draws nothing in those areas, or on their borders.
PageCache::Painter leavingOut(std::vector<Bounds> areas, PageCache::Painter painter);
/// What that leaves out of a raster's image.
QRegion regionLeftOut(const Raster& raster, std::span<const Bounds> areas);

} // namespace tileweld
