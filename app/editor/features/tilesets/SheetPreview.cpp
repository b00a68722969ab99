#include "editor/features/tilesets/SheetPreview.h"

#include "editor/features/tilesets/TileSheetView.h"

#include <QMouseEvent>
#include <QPainter>

namespace tileweld {

SheetPreview::SheetPreview()
{
    setAccessibleName(tr("Preview of the tile grid"));
    setMinimumSize(200, 180);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void SheetPreview::setSheet(QImage image, Tileset tileset)
{
    m_image = std::move(image);
    m_tileset = std::move(tileset);
    update();
}

QTransform SheetPreview::imageToWidget() const
{
    constexpr double leastTile = 10; // Screen pixels. Of a sheet too large for that, the top left shows.
    const QSizeF room = size() - QSize(8, 8);
    double zoom = std::min(room.width() / m_image.width(), room.height() / m_image.height());
    zoom = std::max(zoom, std::min(1.0, leastTile / std::max(m_tileset.tileWidth, 1)));
    zoom = zoom > 1 ? std::floor(zoom) : zoom;
    const QSize spare = (size() - m_image.size() * zoom).expandedTo({0, 0}) / 2;
    return QTransform::fromTranslate(spare.width(), spare.height()).scale(zoom, zoom);
}

void SheetPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (m_image.isNull()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter, tr("Choose an image to see its tiles"));
        return;
    }
    const QTransform toWidget = imageToWidget();
    painter.fillRect(toWidget.mapRect(QRectF(m_image.rect())), transparencyBrush());
    painter.setTransform(toWidget);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, toWidget.m11() < 1);
    painter.drawImage(0, 0, m_image);

    const QRect shown = toWidget.inverted().mapRect(rect()) & m_image.rect();
    const QColor unused(0, 0, 0, 150);
    QList<QLine> lines;
    const auto markAlong = [&](int tileLength, int length, int shownLength, const QTransform& axis) {
        int start = 0;
        const int count = tilesAlong(length, tileLength, m_tileset.margin, m_tileset.spacing);
        const int across = axis.isIdentity() ? m_image.height() : m_image.width();
        for (int i = 0; i < count && start <= shownLength; ++i) {
            const int tile = m_tileset.margin + i * (tileLength + m_tileset.spacing);
            painter.fillRect(axis.mapRect(QRectF(start, 0, tile - start, across)), unused);
            start = tile + tileLength;
            lines << axis.map(QLine(tile, 0, tile, across)) << axis.map(QLine(start, 0, start, across));
        }
        painter.fillRect(axis.mapRect(QRectF(start, 0, length - start, across)), unused);
    };
    markAlong(m_tileset.tileWidth, m_image.width(), shown.width(), {});
    markAlong(m_tileset.tileHeight, m_image.height(), shown.height(), {0, 1, 1, 0, 0, 0});
    painter.setPen(QPen(QColor(255, 64, 160), 0));
    painter.drawLines(lines);
}

void SheetPreview::mousePressEvent(QMouseEvent* event)
{
    if (m_image.isNull()) {
        return;
    }
    const QPointF place = imageToWidget().inverted().map(event->position());
    if (const QPoint pixel(qFloor(place.x()), qFloor(place.y())); m_image.valid(pixel)) {
        emit pixelClicked(pixel);
    }
}

} // namespace tileweld
