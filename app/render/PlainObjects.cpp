#include "render/PlainObjects.h"

#include "render/QtTypes.h"
#include "tileweld/model/Placement.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPainterPath>

namespace tileweld {

namespace {

void drawTextObject(QPainter& painter, const Grid& grid, const MapObject& object)
{
    const ObjectText& text = object.text;
    QFont font(toQt(text.fontFamily));
    font.setPixelSize(std::max(text.pixelSize, 1));
    font.setBold(text.bold);
    font.setItalic(text.italic);
    font.setUnderline(text.underline);
    font.setStrikeOut(text.strikeout);
    font.setKerning(text.kerning);

    const std::string& across = text.horizontalAlignment;
    const std::string& down = text.verticalAlignment;
    QTextOption option((across == "center"    ? Qt::AlignHCenter
                        : across == "right"   ? Qt::AlignRight
                        : across == "justify" ? Qt::AlignJustify
                                              : Qt::AlignLeft) |
                       (down == "center"   ? Qt::AlignVCenter
                        : down == "bottom" ? Qt::AlignBottom
                                           : Qt::AlignTop));
    option.setWrapMode(text.wrap ? QTextOption::WrapAtWordBoundaryOrAnywhere : QTextOption::ManualWrap);

    painter.setTransform(toQt(textTransform(grid, object)), true);
    painter.setFont(font);
    painter.setPen(QColor(toQt(text.color)));
    painter.setRenderHint(QPainter::Antialiasing);
    // Tiled's Qt 5 builds round a font's ascent and descent up to whole pixels.
    const QFontMetricsF metrics(font);
    const QRectF box(0, 0, object.size.x, object.size.y);
    painter.drawText(box.adjusted(0, std::ceil(metrics.ascent()) - metrics.ascent(), 0,
                                  metrics.descent() - std::ceil(metrics.descent())),
                     toQt(text.text), option);
}

/// A map pin whose tip is at (0, 0).
QPainterPath pinPath()
{
    const QRectF head(-10, -30, 20, 20);
    QPainterPath path;
    path.arcTo(head, -27.5, 235);
    path.closeSubpath();
    path.addEllipse(head.center(), 5, 5);
    return path;
}

/// In the object's own coordinates.
QPainterPath ownPath(const MapObject& object)
{
    QRectF box = QRectF(0, 0, object.size.x, object.size.y).normalized();
    if (box.isNull()) {
        box = {-10, -10, 20, 20};
    }
    QPainterPath path;
    if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline) {
        path.addPolygon(toQt(object.points));
        if (object.shape == ObjectShape::Polygon) {
            path.closeSubpath();
        }
    } else if (object.shape == ObjectShape::Ellipse) {
        path.addEllipse(box);
    } else {
        const double radius =
            object.shape == ObjectShape::Capsule ? std::min(box.width(), box.height()) / 2 : 0;
        path.addRoundedRect(box, radius, radius);
    }
    return path;
}

constexpr std::size_t mostPointsAtOnce = 64;

/// As drawPath(), for straight edges. QPainter's smooth filling takes the square of the edges that share a
/// row.
void drawInRuns(QPainter& painter, const QPainterPath& path)
{
    // The stroke covers the fill's rough rim.
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(path, painter.brush());
    painter.setRenderHint(QPainter::Antialiasing);
    constexpr qsizetype edgesPerRun = 4;
    for (const QPolygonF& line : path.toSubpathPolygons()) {
        for (qsizetype first = 0; first + 1 < line.size(); first += edgesPerRun) {
            painter.drawPolyline(&line[first],
                                 static_cast<int>(std::min(edgesPerRun + 1, line.size() - first)));
        }
    }
}

} // namespace

QColor colorOfObject(const PropertyType* type, const ObjectLayer& layer)
{
    const QColor color(toQt(type != nullptr && !type->color.empty() ? type->color : layer.color));
    return color.isValid() ? color : QColor(Qt::gray);
}

void drawPlainObject(QPainter& painter, const Grid& grid, const MapObject& object, const QColor& color,
                     bool isFilled)
{
    if (object.shape == ObjectShape::Text) {
        drawTextObject(painter, grid, object);
        return;
    }
    const double zoom = std::sqrt(std::abs(painter.transform().determinant()));
    const QTransform place = toQt(objectTransform(object, grid.projection()));
    const double pinScale = 1 / std::max(zoom, 1.0);
    const QPainterPath path =
        object.shape == ObjectShape::Point
            ? QTransform(pinScale, 0, 0, pinScale, place.dx(), place.dy()).map(pinPath())
            : place.map(ownPath(object));
    const QPointF shadow =
        (grid.orientation == Orientation::Isometric ? QPointF(0, 2) : QPointF(1, 1)) / zoom;

    painter.setRenderHint(QPainter::Antialiasing);
    const auto stroke = [&](const QColor& line, const QBrush& fill, QPointF offset) {
        QPen pen(line, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
        pen.setCosmetic(true);
        painter.setPen(pen);
        painter.setBrush(fill);
        if (object.points.size() > mostPointsAtOnce) {
            drawInRuns(painter, path.translated(offset));
        } else {
            painter.drawPath(path.translated(offset));
        }
        if (!object.points.empty()) {
            pen.setWidth(8);
            painter.setPen(pen);
            painter.drawPoint(place.map(toQt(object.points.front())) + offset);
        }
    };
    const QColor fill(color.red(), color.green(), color.blue(), 50);
    stroke(Qt::black, Qt::NoBrush, shadow);
    stroke(color, object.shape == ObjectShape::Polyline || !isFilled ? QBrush() : QBrush(fill), {});
}

} // namespace tileweld
