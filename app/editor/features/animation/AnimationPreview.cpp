#include "editor/features/animation/AnimationPreview.h"

#include "editor/features/tilesets/TileSheetView.h"
#include "render/ImageCache.h"
#include "render/Sprites.h"

#include <QPainter>

namespace tileweld {

AnimationPreview::AnimationPreview(ImageCache& images) : m_images(images)
{
    constexpr int paintIntervalMs = 20;
    setObjectName("animationPreview");
    setMinimumSize(48, 48);
    m_clock.start();
    m_nextPaint.setSingleShot(true);
    m_nextPaint.setInterval(paintIntervalMs);
    connect(&m_nextPaint, &QTimer::timeout, this, qOverload<>(&QWidget::update));
}

void AnimationPreview::setTile(const Shared<Tileset>& tileset, int id)
{
    m_tileset = tileset;
    m_id = id;
    update();
}

void AnimationPreview::paintEvent(QPaintEvent* /*event*/)
{
    int shown = m_id;
    if (const Tile* tile = m_tileset->findTile(m_id); tile != nullptr && !tile->animation.empty()) {
        shown = frameAt(tile->animation, m_clock.elapsed());
        m_nextPaint.start();
    }
    const int side = std::min(width(), height());
    QPainter painter(this);
    drawFittedTile(painter, {(width() - side) / 2, 0, side, side},
                   m_tileset->hasTile(shown) ? m_images.tile(*m_tileset, shown) : QImage());
}

void drawFittedTile(QPainter& painter, const QRect& square, const QImage& tile)
{
    painter.fillRect(square, transparencyBrush());
    QRect fitted({}, tile.size().scaled(square.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(square.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, fitted.width() < tile.width());
    painter.drawImage(fitted, tile);
}

} // namespace tileweld
