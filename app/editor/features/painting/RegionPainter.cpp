#include "editor/features/painting/RegionPainter.h"

#include "render/QtTypes.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/grid/CellRegion.h"

#include <QPainter>

namespace tileweld {

RegionPainter::RegionPainter(QPainter& painter, const CanvasView& view, const Grid& grid)
    : m_painter(painter), m_view(view), m_grid(grid),
      m_exposed(Transform::translation(view.layerOffset * -1)(view.exposed))
{
}

void RegionPainter::paint(const CellRect& bounds, const std::function<bool(Cell)>& contains, QColor color)
{
    const CellRect area = bounds.intersected(m_grid.cellsTouching(m_exposed));
    if (area.isEmpty()) {
        return;
    }
    m_painter.save();
    m_painter.translate(toQt(m_view.layerOffset));
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    m_painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
    // Judged by the zoom and the whole region, so that every part of the view is drawn the same way.
    const double cellOnScreen = std::min(m_grid.tileWidth, m_grid.tileHeight) * m_view.zoom;
    if (cellOnScreen >= 6 || areaOf(bounds) <= 10000) {
        paintCells(area, contains, color);
    } else {
        paintSamples(area, contains, color);
    }
    m_painter.restore();
}

void RegionPainter::paint(const CellRegion& region, QColor color)
{
    paint(region.bounds(), [&](Cell cell) { return region.contains(cell); }, color);
}

void RegionPainter::paintCells(const CellRect& area, const std::function<bool(Cell)>& contains, QColor color)
{
    const std::vector<Vec2> shape = m_grid.cellShape();
    std::vector<Cell> across; // The lattice step over each side of the shape.
    for (std::size_t side = 0; side < shape.size(); ++side) {
        const Vec2 middle = m_grid.anchor({}) + (shape[side] + shape[(side + 1) % shape.size()]) * 0.5;
        across.push_back(doubledPointOf(m_grid, m_grid.cellAt(middle * 2 - centreOfCell(m_grid, {}))));
    }

    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(color);
    const QPolygonF polygon = toQt(shape);
    QList<QLineF> outline;
    for (int y = area.top; y < area.bottom; ++y) {
        int runStart = area.left;
        for (int x = area.left; x < area.right; ++x) {
            if (!contains({x, y})) {
                runStart = x + 1;
                continue;
            }
            const Vec2 anchor = m_grid.anchor({x, y});
            if (m_grid.orientation != Orientation::Orthogonal) {
                m_painter.drawConvexPolygon(polygon.translated(toQt(anchor)));
            } else if (x + 1 == area.right || !contains({x + 1, y})) {
                m_painter.drawRect(toQt(m_grid.boundsOf({runStart, y, x + 1, y + 1})));
            }
            for (std::size_t side = 0; side < shape.size(); ++side) {
                if (!contains(cellAtDoubledPoint(m_grid, doubledPointOf(m_grid, {x, y}) + across[side]))) {
                    outline.append(
                        {toQt(anchor + shape[side]), toQt(anchor + shape[(side + 1) % shape.size()])});
                }
            }
        }
    }
    for (QPen pen : {QPen(QColor(0, 0, 0, 130), 3), QPen(withAlpha(color, 255), 1)}) {
        pen.setCosmetic(true);
        pen.setCapStyle(Qt::FlatCap);
        m_painter.setPen(pen);
        m_painter.drawLines(outline);
    }
}

void RegionPainter::paintSamples(const CellRect& area, const std::function<bool(Cell)>& contains,
                                 QColor color)
{
    const double step = 3 / m_view.zoom;
    const QRectF covered = toQt(m_grid.boundsOf(area)) & toQt(m_exposed);
    const QRect samples = QRectF(covered.topLeft() / step, covered.size() / step).toAlignedRect();
    QImage image(samples.size(), QImage::Format_ARGB32_Premultiplied);
    const QRgb tint = qPremultiply(withAlpha(color, 130).rgba());
    for (int row = 0; row < image.height(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < image.width(); ++column) {
            const Vec2 pixel = Vec2{samples.left() + column + 0.5, samples.top() + row + 0.5} * step;
            line[column] = contains(m_grid.cellAt(pixel)) ? tint : 0;
        }
    }
    m_painter.drawImage(QRectF(QPointF(samples.topLeft()) * step, QSizeF(samples.size()) * step), image);
}

QColor withAlpha(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

} // namespace tileweld
