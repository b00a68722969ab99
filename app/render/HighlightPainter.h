#pragma once

#include "OutlineIndex.h"
#include "Raster.h"

namespace tileweld {

/// Fills and outlines those polygons, which are sorted, in orange. The raster is empty before.
/// `bucketSize` sets the detail, as for the collision beneath.
void paintHighlight(Raster& raster, const OutlineIndex& index, const std::vector<PolygonId>& polygons,
                    Vec2 bucketSize);

} // namespace tileweld
