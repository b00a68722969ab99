#pragma once

#include "tileweld/edit/tracing/PixelOutline.h"

namespace tileweld {

/// Tiled's shapes cannot have holes, so this cuts an area with holes into simple polygons. The cuts join
/// existing points and vanish when the pieces are welded. The rings must not touch or cross.
std::vector<PixelRing> cutOpenHoles(const std::vector<PixelRing>& rings);

} // namespace tileweld
