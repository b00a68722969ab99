#pragma once

#include "render/CollisionPainter.h"
#include "render/OutlineIndex.h"

namespace tileweld {

/// Outlines those polygons, which are sorted, in orange, and fills them if the style does. The raster is
/// empty before. `bucketSize` and `style` set the detail, as for the collision beneath.
void paintHighlight(Raster& raster, const OutlineIndex& index, const std::vector<PolygonId>& polygons,
                    Vec2 bucketSize, const CollisionStyle& style = {});

} // namespace tileweld
