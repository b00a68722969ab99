#pragma once

#include "tileweld/base/Text.h"
#include "tileweld/geometry/Transform.h"

#include <QPolygonF>
#include <QRectF>
#include <QString>
#include <QTransform>
#include <QtMath>

#include <vector>

// Between the core's types and Qt's.
namespace tileweld {

inline QPointF toQt(Vec2 point)
{
    return {point.x, point.y};
}

inline QRectF toQt(const Bounds& bounds)
{
    return bounds.isEmpty() ? QRectF() : QRectF(bounds.left, bounds.top, bounds.width(), bounds.height());
}

inline QTransform toQt(const Transform& map)
{
    return {map.xAxis.x, map.xAxis.y, map.yAxis.x, map.yAxis.y, map.origin.x, map.origin.y};
}

inline QPolygonF toQt(const std::vector<Vec2>& points)
{
    QPolygonF polygon;
    for (const Vec2 point : points) {
        polygon.append(toQt(point));
    }
    return polygon;
}

inline QString toQt(const std::string& text)
{
    return QString::fromStdString(text);
}

inline QString toQt(const std::filesystem::path& path)
{
    return toQt(toUtf8(path));
}

inline QString toQt(const std::exception& error)
{
    return QString::fromUtf8(error.what());
}

inline Vec2 toVec2(QPointF point)
{
    return {point.x(), point.y()};
}

inline Bounds toBounds(const QRectF& rect)
{
    return {rect.left(), rect.top(), rect.right(), rect.bottom()};
}

inline std::filesystem::path toPath(const QString& path)
{
    return pathFromUtf8(path.toStdString()).make_preferred(); // Qt has `/` on Windows too.
}

} // namespace tileweld
