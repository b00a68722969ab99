#include "editor/features/objects/editing/ObjectPainter.h"

#include <QPainter>

namespace tileweld {

namespace {

constexpr double handleRadius = 4;
// Neither blue nor orange, which stand for collision and a hit.
constexpr QColor activeHandleColor(255, 64, 160);
constexpr QColor markShadowColor(0, 0, 0, 190);

} // namespace

ObjectPainter::ObjectPainter(QPainter& painter) : m_painter(&painter), m_toScreen(painter.worldTransform())
{
    painter.save();
    painter.setWorldTransform({});
    painter.setRenderHint(QPainter::Antialiasing);
}

ObjectPainter::~ObjectPainter()
{
    m_painter->restore();
}

void ObjectPainter::line(const std::vector<Vec2>& points, bool closed, Line style)
{
    QPolygonF polygon;
    for (const Vec2 point : points) {
        polygon << toScreen(point);
    }
    if (closed && !polygon.isEmpty()) {
        polygon << QPointF(polygon.front());
    }
    m_painter->setOpacity(style == Line::Selected ? 1 : 0.5);
    m_painter->setPen(QPen(markShadowColor, 3));
    m_painter->drawPolyline(polygon);
    m_painter->setPen(QPen(Qt::white, 1.4));
    m_painter->drawPolyline(polygon);
    m_painter->setOpacity(1);
}

void ObjectPainter::outline(const PlacedObject& placed, Line style)
{
    if (placed.box.width() == 0 && placed.box.height() == 0) {
        roundHandle(placed.frame(centreOf(placed.box)), style == Line::Selected);
    } else {
        line(placed.outline(), placed.isClosed(), style);
    }
}

void ObjectPainter::squareHandle(Vec2 pixel, bool active)
{
    useHandleColors(active);
    const QPointF half(handleRadius - 0.5, handleRadius - 0.5);
    const QPointF centre = toScreen(pixel).toPoint();
    m_painter->drawRect(QRectF(centre - half, centre + half));
}

void ObjectPainter::roundHandle(Vec2 pixel, bool active)
{
    useHandleColors(active);
    m_painter->drawEllipse(toScreen(pixel), handleRadius + 0.5, handleRadius + 0.5);
}

void ObjectPainter::rubberBand(const Bounds& area)
{
    m_painter->setPen(QPen(Qt::white, 1, Qt::DashLine));
    m_painter->setBrush(QColor(0, 0, 0, 50));
    m_painter->drawRect(QRectF(toScreen({area.left, area.top}), toScreen({area.right, area.bottom})));
}

void ObjectPainter::label(Vec2 pixel, const QString& text)
{
    const QRectF box(toScreen(pixel) + QPointF(14, 14),
                     m_painter->fontMetrics().size(Qt::TextSingleLine, text) + QSize(10, 4));
    m_painter->setPen(Qt::NoPen);
    m_painter->setBrush(markShadowColor);
    m_painter->drawRoundedRect(box, 3, 3);
    m_painter->setPen(Qt::white);
    m_painter->drawText(box, Qt::AlignCenter, text);
}

void ObjectPainter::useHandleColors(bool active)
{
    m_painter->setPen(QPen(Qt::black, 1));
    m_painter->setBrush(active ? activeHandleColor : QColor(Qt::white));
}

} // namespace tileweld
