#pragma once

#include "tileweld/base/Progress.h"
#include "tileweld/model/Map.h"

#include <QImage>

namespace tileweld {

/// The dot matrix of some cells and the edges that it gives, drawn for one zoom.
struct DotPicture {
    double scale = 0; ///< Device pixels per map pixel.
    QPoint corner;    ///< Of the image, in device pixels from the map's origin.
    QImage image;
};

/// Any thread may call it. Throws as a merge does.
DotPicture drawDots(const Map& map, const CellRect& cells, double scale, Progress& progress);

} // namespace tileweld
