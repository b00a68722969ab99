#include "render/ImageCache.h"

#include "render/QtTypes.h"

#include <QImageReader>
#include <QPainter>

#include "tileweld/base/Error.h"
#include "tileweld/base/Files.h"
#include "tileweld/formats/files/Pictures.h"
#include <QBuffer>
#include <span>

namespace tileweld {

namespace {

constexpr qsizetype variantBudgetBytes = qsizetype{128} << 20;
constexpr int largestPlaceholder = 512;

PictureSize measureWithQt(std::istream& picture)
{
    QByteArray bytes = QByteArray::fromStdString({std::istreambuf_iterator<char>(picture), {}});
    QBuffer buffer(&bytes);
    const QSize size = QImageReader(&buffer).size();
    return {size.width(), size.height()};
}

QImage readPicture(const Image& source)
{
    std::string bytes = source.embeddedData;
    try {
        bytes = bytes.empty() && !source.path.empty() ? diskFiles().read(source.path) : bytes;
    } catch (const Error&) {
        return {};
    }
    QImage picture = QImage::fromData(QByteArrayView(bytes));
    // Qt reads no Aseprite file, and only some kinds of TGA.
    if (const Bitmap bitmap = picture.isNull() ? decodePicture(bytes) : Bitmap(); bitmap.size.width > 0) {
        picture = QImage(bitmap.bytes.data(), bitmap.size.width, bitmap.size.height, QImage::Format_RGBA8888)
                      .copy();
    }
    picture.setDevicePixelRatio(1);
    const QColor key(toQt(source.transparentColor));
    if (key.isValid()) {
        picture.convertTo(QImage::Format_ARGB32);
        for (int y = 0; y < picture.height(); ++y) {
            auto* row = reinterpret_cast<QRgb*>(picture.scanLine(y));
            std::replace(row, row + picture.width(), key.rgb(), QRgb{0});
        }
    }
    picture.convertTo(QImage::Format_ARGB32_Premultiplied);
    return picture;
}

void tintPicture(QImage& picture, QRgb tint)
{
    const QRgb factor = qPremultiply(tint);
    const auto times = [](int a, int b) { return (a * b + 127) / 255; };
    for (int y = 0; y < picture.height(); ++y) {
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), picture.width())) {
            pixel = qRgba(times(qRed(pixel), qRed(factor)), times(qGreen(pixel), qGreen(factor)),
                          times(qBlue(pixel), qBlue(factor)), times(qAlpha(pixel), qAlpha(factor)));
        }
    }
}

} // namespace

void measurePicturesWithQt()
{
    setPictureMeasurer(measureWithQt);
}

QImage ImageCache::image(const Image& source)
{
    Key key{source.path, std::hash<std::string>()(source.embeddedData), source.transparentColor};
    // Held while reading, so that the threads that want one picture do not each decode it.
    const std::scoped_lock lock(m_imagesMutex);
    const auto [entry, isNew] = m_images.try_emplace(std::move(key));
    if (isNew) {
        entry->second = readPicture(source);
    }
    return entry->second;
}

QImage ImageCache::tile(const Tileset& tileset, int tileId)
{
    const ImageRect part = tileset.imageRectOf(tileId);
    const QImage picture = image(tileset.imageOf(tileId));
    if (part.width <= 0 || part.height <= 0 ||
        !picture.rect().intersects({part.x, part.y, part.width, part.height})) {
        return placeholderImage({part.width, part.height});
    }
    return variant(picture, {part});
}

QImage ImageCache::variant(const QImage& picture, const ImageVariant& variant)
{
    const auto [x, y, width, height] = variant.part;
    const VariantKey key{picture.cacheKey(), x, y, width, height, variant.tint, variant.width,
                         variant.height};
    {
        const std::scoped_lock lock(m_variantsMutex);
        if (const auto found = m_variants.find(key); found != m_variants.end()) {
            return found->second;
        }
    }
    const QRect part(x, y, width, height);
    QImage result = part == picture.rect() ? picture : picture.copy(part);
    if (variant.width > 0) {
        result =
            result.scaled(variant.width, variant.height, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    if (variant.tint != ImageVariant().tint) {
        tintPicture(result, variant.tint);
    }

    const std::scoped_lock lock(m_variantsMutex);
    if (m_variantBytes > variantBudgetBytes) {
        m_variants.clear();
        m_variantBytes = 0;
    }
    constexpr int bookkeepingBytes = 256;
    m_variantBytes += result.sizeInBytes() + bookkeepingBytes;
    return m_variants.emplace(key, result).first->second;
}

void ImageCache::forget(const std::filesystem::path& file)
{
    const std::scoped_lock lock(m_imagesMutex);
    std::erase_if(m_images, [&](const auto& entry) { return std::get<0>(entry.first) == file; });
}

void ImageCache::clear()
{
    const std::scoped_lock lock(m_imagesMutex);
    m_images.clear();
}

QImage placeholderImage(QSize size)
{
    size = size.isEmpty() ? QSize(16, 16) : size.boundedTo({largestPlaceholder, largestPlaceholder});
    QImage picture(size, QImage::Format_ARGB32_Premultiplied);
    picture.fill(QColor(70, 20, 40, 150));
    QPainter painter(&picture);
    painter.setPen(QColor(255, 90, 120));
    const QRect frame = picture.rect().adjusted(0, 0, -1, -1);
    painter.drawRect(frame);
    painter.drawLine(picture.rect().topLeft(), picture.rect().bottomRight());
    painter.drawLine(picture.rect().topRight(), picture.rect().bottomLeft());
    return picture;
}

} // namespace tileweld
