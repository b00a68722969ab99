#pragma once

#include "tileweld/grid/Grid.h"
#include "tileweld/model/Layer.h"
#include "tileweld/model/PropertyTypes.h"

#include <QColor>

class QPainter;

namespace tileweld {

/// How far the marker of a point, or of a shape without size, reaches from it. Map pixels.
constexpr double markerReach = 32;

/// Any object but a tile. The painter is in map pixels, and its state is not restored.
void drawPlainObject(QPainter& painter, const Grid& grid, const MapObject& object, const QColor& color,
                     bool isFilled);

/// Its class's colour, else its layer's, else grey.
QColor colorOfObject(const PropertyType* type, const ObjectLayer& layer);

} // namespace tileweld
