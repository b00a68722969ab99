#pragma once

#include "tileweld/geometry/Point.h"

#include <QImage>
#include <QTransform>

namespace tileweld {

/// A rectangle of screen pixels to draw a part of the map into. Map pixel (0, 0) is at screen pixel (0, 0).
class Raster {
public:
    /// `scale` is screen pixels per map pixel; `lineWidth` those of a hairline, so 2 on a doubled screen.
    Raster(const QRect& area, double scale, int lineWidth = 1)
        : m_area(area), m_scale(scale), m_lineWidth(lineWidth)
    {
    }

    int width() const { return m_area.width(); }
    int height() const { return m_area.height(); }
    double scale() const { return m_scale; }
    int lineWidth() const { return m_lineWidth; }

    /// In map pixels, with a margin in hairlines.
    Bounds bounds(double margin = 0) const;
    /// From map pixels to the image's.
    QTransform transform() const { return {m_scale, 0, 0, m_scale, -1.0 * m_area.x(), -1.0 * m_area.y()}; }
    QPointF place(Vec2 pixel) const
    {
        return {pixel.x * m_scale - m_area.x(), pixel.y * m_scale - m_area.y()};
    }
    /// The map pixel in the middle of one of the image's.
    Vec2 pixelAt(int x, int y) const
    {
        return {(m_area.x() + x + 0.5) / m_scale, (m_area.y() + y + 0.5) / m_scale};
    }

    /// Created transparent on first use.
    QImage& image();
    QRgb* row(int y) { return reinterpret_cast<QRgb*>(image().scanLine(y)); }
    /// Null if nothing was drawn.
    QImage takeImage() { return std::move(m_image); }

    /// Strokes lines given in the image's coordinates. Level and upright ones cover whole pixels.
    void stroke(std::vector<QLineF> lines, const QColor& color, int hairlines);
    /// Marks points given in the image's coordinates.
    void markVertices(const std::vector<QPointF>& points, const QColor& color);

private:
    QRect m_area;
    double m_scale;
    int m_lineWidth;
    QImage m_image;
};

/// The first pixel whose middle is at or past `position`, kept within 0 to `limit`.
inline int firstPixelFrom(double position, int limit)
{
    const double clamped = std::clamp(position - 0.5, 0.0, 1.0 * limit);
    const int whole = static_cast<int>(clamped);
    return whole < clamped ? whole + 1 : whole;
}

/// Premultiplied.
inline QRgb blendedOver(QRgb top, QRgb below)
{
    const QRgb rest = 256 - qAlpha(top);
    return top +
           ((((below & 0xFF00FF) * rest >> 8) & 0xFF00FF) | (((below >> 8) & 0xFF00FF) * rest & 0xFF00FF00));
}

inline QRgb premultiplied(const QColor& color, int alpha)
{
    return qPremultiply(qRgba(color.red(), color.green(), color.blue(), alpha));
}

} // namespace tileweld
