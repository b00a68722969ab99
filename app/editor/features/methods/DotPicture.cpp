#include "editor/features/methods/DotPicture.h"

#include "render/Colors.h"
#include "render/QtTypes.h"
#include "tileweld/analysis/comparison/DotView.h"

#include <QPainter>

namespace tileweld {
namespace {

constexpr QColor dotInk{20, 22, 30};

QImage dotSprite(double radius, const QColor& fill, const QColor& rim)
{
    const int side = 2 * qCeil(radius + 1);
    QImage sprite(side, side, QImage::Format_ARGB32_Premultiplied);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(rim);
    painter.setBrush(fill);
    painter.drawEllipse(QRectF(sprite.rect()).center(), radius, radius);
    return sprite;
}

/// A dot on a cell's right or bottom side is its neighbour's to draw, if there is one.
template <typename IsSet>
void stampDots(QPainter& painter, const CellRect& cells, Vec2 cellSize, const QImage& sprite,
               const IsSet& isSet)
{
    for (int y = 0; y <= 2 * cells.height(); ++y) {
        for (int x = 0; x <= 2 * cells.width(); ++x) {
            const Cell cell{std::min(x / 2, cells.width() - 1), std::min(y / 2, cells.height() - 1)};
            if (isSet(cell.y * cells.width() + cell.x, 3 * (y - 2 * cell.y) + x - 2 * cell.x)) {
                const QPointF at((cells.left + x / 2.0) * cellSize.x, (cells.top + y / 2.0) * cellSize.y);
                painter.drawImage(at.toPoint() - QPoint(sprite.width(), sprite.height()) / 2, sprite);
            }
        }
    }
}

} // namespace

DotPicture drawDots(const Map& map, const CellRect& cells, double scale, Progress& progress)
{
    const std::vector<GroupDots> groups = dotsOfCells(map, cells, &progress);
    const Vec2 cellSize = Vec2{1.0 * map.grid.tileWidth, 1.0 * map.grid.tileHeight} * scale;
    const double radius = std::clamp(std::min(cellSize.x, cellSize.y) / 11, 1.3, 5.0);
    const QRect area =
        toQt(grown(Transform::scaling({scale, scale})(map.grid.boundsOf(cells)), radius + 2)).toAlignedRect();

    DotPicture picture{scale, area.topLeft(), QImage(area.size(), QImage::Format_ARGB32_Premultiplied)};
    picture.image.fill(Qt::transparent);
    QPainter painter(&picture.image);
    painter.translate(-area.topLeft());
    stampDots(painter, cells, cellSize,
              dotSprite(radius / 2, QColor(255, 255, 255, 110), QColor(0, 0, 0, 70)),
              [](int, int) { return true; });
    painter.setRenderHint(QPainter::Antialiasing);
    for (const GroupDots& group : groups) {
        QList<QLineF> edges;
        for (const Segment& edge : group.edges) {
            edges.emplace_back(toQt(toPixels(edge.from) * scale), toQt(toPixels(edge.to) * scale));
        }
        for (const auto& [color, width] :
             {std::pair{dotInk, radius + 1.5}, {QColor(Qt::white), radius * 0.7}}) {
            Progress::report(&progress, 1);
            painter.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap));
            painter.drawLines(edges);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    std::vector<std::string> names;
    names.reserve(groups.size());
    for (const GroupDots& group : groups) {
        names.push_back(group.name);
        stampDots(painter, cells, cellSize,
                  dotSprite(radius, groupColor(group.name, names).lighter(150), dotInk),
                  [&](int cell, int dot) { return (group.cells[cell] >> dot & 1) != 0; });
    }
    painter.end();
    return picture;
}

} // namespace tileweld
