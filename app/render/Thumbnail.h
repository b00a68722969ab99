#pragma once

#include "tileweld/geometry/Point.h"

#include <QImage>

#include <functional>

namespace tileweld {

/// A transparent picture with that area of a map fitted into its middle. `draw` paints in map pixels.
QImage thumbnailOf(const Bounds& area, QSize size, const std::function<void(QPainter&)>& draw);

} // namespace tileweld
