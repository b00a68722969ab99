#include "render/Raster.h"

#include "render/QtTypes.h"

#include <QPainter>
#include <QtMath>

namespace tileweld {

Bounds Raster::bounds(double margin) const
{
    const Bounds screen = grown(toBounds(m_area), margin * m_lineWidth);
    return {screen.left / m_scale, screen.top / m_scale, screen.right / m_scale, screen.bottom / m_scale};
}

QImage& Raster::image()
{
    if (m_image.isNull()) {
        m_image = QImage(m_area.size(), QImage::Format_ARGB32_Premultiplied);
        m_image.fill(0);
    }
    return m_image;
}

void Raster::stroke(std::vector<QLineF> lines, const QColor& color, int hairlines)
{
    if (lines.empty()) {
        return;
    }
    const int penWidth = hairlines * m_lineWidth;
    const auto snap = [&](QPointF point) {
        const double middle = penWidth % 2 == 0 ? 0 : 0.5;
        return QPointF(std::floor(point.x() + 0.5) + middle, std::floor(point.y() + 0.5) + middle);
    };
    for (QLineF& line : lines) {
        line = {snap(line.p1()), snap(line.p2())};
    }
    QPainter painter(&image());
    painter.setRenderHint(QPainter::Antialiasing, penWidth > 1);
    painter.setPen(QPen(color, penWidth, Qt::SolidLine, Qt::SquareCap));
    painter.drawLines(lines.data(), static_cast<int>(lines.size()));
}

void Raster::markVertices(const std::vector<QPointF>& points, const QColor& color)
{
    if (points.empty()) {
        return;
    }
    QPainter painter(&image());
    for (const QPointF point : points) {
        const QPoint middle(qFloor(point.x() + 0.5), qFloor(point.y() + 0.5));
        const auto square = [&](int half) {
            return QRect(middle - QPoint(half, half), QSize(half, half) * 2);
        };
        painter.fillRect(square(3 * m_lineWidth), color);
        painter.fillRect(square(2 * m_lineWidth), Qt::white);
    }
}

} // namespace tileweld
