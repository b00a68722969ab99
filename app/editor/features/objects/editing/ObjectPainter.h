#pragma once

#include "tileweld/edit/objects/PlacedObject.h"

#include <QPolygonF>
#include <QTransform>

class QPainter;

namespace tileweld {

/// Draws the marks of object editing at a constant size on screen, legible over any artwork.
class ObjectPainter {
public:
    enum class Line { Selected, Faint };

    /// `painter` is set up to draw in the host's pixels. It is left as it was found.
    explicit ObjectPainter(QPainter& painter);
    ~ObjectPainter();
    Q_DISABLE_COPY_MOVE(ObjectPainter)

    void line(const std::vector<Vec2>& points, bool closed, Line style);
    void outline(const PlacedObject& placed, Line style);
    void squareHandle(Vec2 pixel, bool active);
    void roundHandle(Vec2 pixel, bool active);
    void rubberBand(const Bounds& area);
    /// Beside a pixel, such as a size or an angle during a drag.
    void label(Vec2 pixel, const QString& text);

private:
    QPointF toScreen(Vec2 pixel) const { return m_toScreen.map(QPointF(pixel.x, pixel.y)); }
    void useHandleColors(bool active);

    QPainter* m_painter;
    QTransform m_toScreen;
};

} // namespace tileweld
