#pragma once

#include "tileweld/geometry/Point.h"

#include <vector>

class QImage;

namespace tileweld {

class Progress;

struct TraceOptions {
    int threshold = 128; ///< The least alpha that counts as opaque, from 1 to 255.
    int vertexBudget = 12;
    bool keepHoles = true;
};

/// Simple polygons, in the image's pixels, that together cover its opaque part. Specks are left out. Where
/// the image is opaque along a side, so is the result, even if that takes more than the budget.
/// Throws Cancelled.
std::vector<std::vector<Vec2>> traceAlpha(const QImage& image, const TraceOptions& options,
                                          Progress* progress = nullptr);

} // namespace tileweld
