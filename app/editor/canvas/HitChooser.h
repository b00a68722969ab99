#pragma once

#include "render/OutlineIndex.h"

namespace tileweld {

/// A tool that is also this says what turns orange, in place of what lies under the pointer.
class HitChooser {
public:
    virtual ~HitChooser() = default;
    /// Sorted. Asked whenever the pointer, the tool or the collision changes.
    virtual std::vector<PolygonId> hitPolygons(const OutlineIndex& outlines) const = 0;
};

} // namespace tileweld
