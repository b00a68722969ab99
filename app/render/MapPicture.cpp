#include "render/MapPicture.h"

#include "render/CollisionPainter.h"
#include "render/Extents.h"
#include "render/ImageCache.h"
#include "render/MapRenderer.h"
#include "render/QtTypes.h"
#include "tileweld/base/Error.h"
#include "tileweld/formats/files/Replacing.h"

#include <QBuffer>
#include <QPainter>
#include <deque>

namespace tileweld {

namespace {

/// QPainter's own limit.
constexpr double longestPictureSide = 32767;
constexpr double mostPicturePixels = 1 << 28;
constexpr double farthestPicturePixel = 1 << 30;

} // namespace

MapPicture::MapPicture(const Map& map, double scale) : m_map(map), m_scale(scale)
{
    const Bounds bounds = Transform::scaling({scale, scale})(pictureBounds(map));
    const double left = std::floor(bounds.left);
    const double top = std::floor(bounds.top);
    const double width = std::max(std::ceil(bounds.right) - left, 1.0);
    const double height = std::max(std::ceil(bounds.bottom) - top, 1.0);
    if (!(std::max(width, height) <= longestPictureSide && width * height <= mostPicturePixels &&
          std::max(std::abs(left), std::abs(top)) <= farthestPicturePixel)) {
        throw Error({.file = map.path,
                     .cause = "the picture would be " + formatNumber(width) + " x " + formatNumber(height) +
                              " px; the limit is " + formatNumber(longestPictureSide) + " px a side and " +
                              formatNumber(mostPicturePixels) + " px in all, so choose a smaller scale"});
    }
    m_area = QRectF(left, top, width, height).toRect();
}

QImage MapPicture::draw(const Collision& collision, Progress* progress) const
{
    Raster whole(m_area, m_scale);
    if (whole.image().isNull()) {
        return {};
    }
    ImageCache images;
    std::deque<MapRenderer> renderers;
    for (const Map* level : m_map.withLevels()) {
        renderers.emplace_back(*level, images);
    }
    QPainter painter(&whole.image());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_scale <= 1);
    // In bands, which bounds the lists of cells and edges on a huge map.
    constexpr int bandHeight = 1024;
    for (int y = 0; y < m_area.height(); y += bandHeight) {
        Progress::report(progress, 1.0 * y / m_area.height());
        const QRect area = QRect(0, y, m_area.width(), bandHeight) & whole.image().rect();
        Raster band(area.translated(m_area.topLeft()), m_scale);
        painter.setClipRect(area);
        painter.setTransform(whole.transform());
        for (MapRenderer& renderer : renderers) {
            renderer.drawMap(painter, band.bounds());
        }
        painter.resetTransform();
        paintCollision(band, collision);
        painter.drawImage(area.topLeft(), band.takeImage());
    }
    painter.end();
    return whole.takeImage();
}

void MapPicture::save(const std::filesystem::path& file, const Collision& collision, Progress* progress) const
{
    QBuffer png;
    if (!draw(collision, progress).save(&png, "png")) {
        throw Error({.file = file, .cause = "there is not enough memory for the picture"});
    }
    Progress::report(progress, 1);
    writeFileAtomically(file, {png.data().constData(), static_cast<std::size_t>(png.size())});
}

} // namespace tileweld
