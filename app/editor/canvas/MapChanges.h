#pragma once

#include "tileweld/model/MapDiff.h"

namespace tileweld {

/// A part of one layer that looks different, in map pixels with the layer's offset.
struct ChangedArea {
    int layerId;
    Bounds bounds;
};

/// Where two versions of a map look different; nothing if that may be anywhere.
std::optional<std::vector<ChangedArea>> changedAreas(const MapDiff& diff);

} // namespace tileweld
