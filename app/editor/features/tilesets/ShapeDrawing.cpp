#include "editor/features/tilesets/ShapeDrawing.h"

#include "editor/features/tilesets/ShapePresets.h"
#include "editor/session/Document.h"
#include "editor/session/LiveCollision.h"
#include "render/Colors.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Rules.h"
#include "tileweld/edit/shapes/TileDots.h"
#include "tileweld/model/Placement.h"

#include <QPainter>

namespace tileweld {
namespace {

QPen screenPen(const QColor& color, double width, Qt::PenStyle style = Qt::SolidLine)
{
    QPen pen(color, width, style, Qt::FlatCap, Qt::RoundJoin);
    pen.setCosmetic(true);
    return pen;
}

void drawUpwardEdges(QPainter& painter, const QPolygonF& ring)
{
    QList<QLineF> edges;
    double area = 0;
    for (qsizetype i = 0; i < ring.size(); ++i) {
        const QLineF& edge = edges.emplace_back(ring[i], ring[(i + 1) % ring.size()]);
        area += edge.x1() * edge.y2() - edge.x2() * edge.y1();
    }
    edges.removeIf([&](const QLineF& edge) { return edge.dx() * area <= 0; });
    painter.drawLines(edges);
}

} // namespace

void drawTileShapes(QPainter& painter, const Document& document, const Tileset& tileset, int id,
                    std::span<const MapObject> shapes)
{
    const Rules rules(document.map());
    const Tile* tile = tileset.findTile(id);
    const Resolved ofTile = rules.ofTile(tile);
    TileShapes implied;
    if (const std::optional<DotMask> dots = ownDotsOf(tileset, id); dots && shapes.empty()) {
        shapes = implied = shapesCovering(tileset, id, dotOutlines(*dots, tileSizeOf(tileset, id)));
    } else if (shapes.empty() && ofTile.collides == true) {
        shapes = implied = shapePresets().front().shapesFor(tileset, id);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const MapObject& shape : shapes) {
        const Resolved settings = rules.ofShape(shape).over(ofTile);
        const bool isOff = settings.collides == false || ofTile.collides == false;
        const std::string group = rules.groupOf(settings, shape.className);
        const QColor color = isOff ? QColor(Qt::gray) : groupColor(group, document.collision().current());
        const bool isOneWay = settings.oneWay.value_or(false);
        const QPolygonF outline =
            toQt(objectOutline(shape, objectTransform(shape, shapeProjection(tileset, id))));

        if (shape.shape == ObjectShape::Polyline) {
            painter.setPen(screenPen(color, isOneWay ? 4 : 2));
            painter.drawPolyline(outline);
            continue;
        }
        painter.setPen(screenPen(color, isOneWay ? 1 : 2, isOneWay ? Qt::DotLine : Qt::SolidLine));
        painter.setBrush(QColor(color.red(), color.green(), color.blue(), isOneWay ? 15 : 38));
        painter.drawPolygon(outline);
        if (isOneWay) {
            painter.setPen(screenPen(color, 5));
            drawUpwardEdges(painter, outline);
        }
    }
}

} // namespace tileweld
