#include "render/Thumbnail.h"

#include "render/QtTypes.h"

#include <QPainter>

namespace tileweld {

QImage thumbnailOf(const Bounds& area, QSize size, const std::function<void(QPainter&)>& draw)
{
    const double scale =
        std::min(size.width() / std::max(area.width(), 1.0), size.height() / std::max(area.height(), 1.0));
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, scale < 1);
    painter.translate(QRectF(picture.rect()).center());
    painter.scale(scale, scale);
    painter.translate(-toQt(area).center());
    draw(painter);
    painter.end();
    return picture;
}

} // namespace tileweld
