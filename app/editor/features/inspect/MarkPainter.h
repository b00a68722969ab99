#pragma once

#include "tileweld/geometry/PolygonSet.h"

#include <QColor>
#include <QRectF>
#include <QStringList>
#include <QTransform>

class QPainter;

namespace tileweld {

struct MarkStyle {
    QColor color = Qt::white;
    double width = 1.5; ///< Screen pixels.
    bool isDashed = false;
};

/// Draws the marks of the probes and the inspector at a constant size on screen, legible over any artwork.
/// Places are map pixels.
class MarkPainter {
public:
    /// `painter` is set up to draw in map pixels, and is left as it was found. `view` is what shows of them.
    MarkPainter(QPainter& painter, const Bounds& view);
    ~MarkPainter();
    Q_DISABLE_COPY_MOVE(MarkPainter)

    void line(Vec2 from, Vec2 to, const MarkStyle& style);
    void polyline(std::span<const Point> points, const MarkStyle& style);
    void circle(Vec2 centre, double radius, const MarkStyle& style);
    void rectangle(const Bounds& bounds, const MarkStyle& style);
    void dot(Vec2 place, const QColor& color);
    /// `direction` has length 1.
    void arrow(Vec2 from, Vec2 direction);
    /// A short stroke across a line that has that normal.
    void tick(Vec2 place, Vec2 normal);
    /// A tick on a level line, with a number unless the last ones leave no room. They come from the left.
    void numberedTick(Vec2 place, int number);
    /// Lines of plain text beside a place, kept within the view. The first is bold.
    void label(Vec2 place, const QStringList& lines);

private:
    QPointF toScreen(Vec2 pixel) const { return m_toScreen.map(QPointF(pixel.x, pixel.y)); }
    void stroke(const QList<QLineF>& lines, const MarkStyle& style);

    QPainter* m_painter;
    QTransform m_toScreen;
    QRectF m_view; ///< On screen.
    double m_lastTick = -HUGE_VAL;
    double m_lastNumberEnd = -HUGE_VAL;
};

} // namespace tileweld
