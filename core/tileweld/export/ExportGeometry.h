#pragma once

#include "tileweld/base/Error.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/export/ExportOptions.h"

namespace tileweld {

/// A group as a format will write it, still in map space.
struct ExportGroup : GroupOutline {
    PieceShape shape = PieceShape::Outline; ///< Of `polygons`.
    int category = 0;                       ///< Its layer or category in the engine. That of `solid` is 0.
};

struct ExportGeometry {
    std::vector<ExportGroup> groups; ///< Sorted by name. None is empty.
    std::vector<Message> warnings;
};

/// Simplifies, cuts into pieces, and fits the result to the limits of the format's engine.
/// Throws Error for options that the format cannot take, or Cancelled.
ExportGeometry exportGeometry(const Outlines& outlines, const ExportOptions& options,
                              Progress* progress = nullptr);

} // namespace tileweld
