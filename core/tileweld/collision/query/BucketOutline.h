#pragma once

#include "tileweld/weld/merge/Field.h"

#include <functional>

namespace tileweld {

/// Visits the outline of one bucket's solid area: the edges inside it, and the parts of its four sides that
/// have nothing solid beyond them. Sides outside `area` are left out. `chunk` holds the bucket.
void forEachOutlinePart(const Field& field, const Chunk& chunk, Cell bucket, const Window& area,
                        const std::function<void(const Segment&)>& visit);

} // namespace tileweld
