#pragma once

#include "render/Raster.h"

// What the outline alone does not show.
namespace tileweld {

class OutlineIndex;
class SourceIndex;

/// Hatches the holes of all polygons, but not the islands in them. The raster is empty before.
void paintHoles(Raster& raster, const OutlineIndex& outlines);

/// Each shape as it was before the merge, in thin lines. The cost follows the shapes in the raster.
void paintUnmergedShapes(Raster& raster, const SourceIndex& shapes);

} // namespace tileweld
