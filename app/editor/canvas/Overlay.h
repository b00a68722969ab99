#pragma once

#include "tileweld/geometry/Point.h"

class QPainter;

namespace tileweld {

/// What is being painted of the canvas.
struct CanvasView {
    Bounds exposed;   ///< Map pixels.
    double zoom = 1;  ///< Screen pixels per map pixel. Divide a handle's size by it.
    Vec2 layerOffset; ///< Where the current layer is drawn: its offset and parallax.
};

/// Something drawn over the map and its collision.
class Overlay {
public:
    virtual ~Overlay() = default;
    /// The painter is in map pixels, and is restored afterwards. Called only while a map is open.
    virtual void paint(QPainter& painter, const CanvasView& view) = 0;
};

} // namespace tileweld
