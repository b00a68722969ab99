#pragma once

#include "tileweld/model/Tileset.h"

#include <QImage>

#include <mutex>

namespace tileweld {

/// A part of a picture, and what is done to it.
struct ImageVariant {
    ImageRect part;
    QRgb tint = 0xFFFFFFFF;
    int width = 0; ///< Smoothly scaled to this; 0 keeps the part's size.
    int height = 0;
};

/// The pixels of the pictures that maps refer to, each read once. Any thread may use it.
class ImageCache {
public:
    /// Premultiplied ARGB, with the transparent colour applied. Null if the picture cannot be read.
    QImage image(const Image& source);
    /// One tile's own pixels, or a placeholder if its picture is missing.
    QImage tile(const Tileset& tileset, int tileId);

    /// Of a picture that came from this cache.
    QImage variant(const QImage& picture, const ImageVariant& variant);

    /// The next use reads the file again.
    void forget(const std::filesystem::path& file);
    void clear();

private:
    using Key = std::tuple<std::filesystem::path, std::size_t, std::string>;

    using VariantKey = std::array<qint64, 8>;

    std::mutex m_imagesMutex;
    std::map<Key, QImage> m_images;
    std::mutex m_variantsMutex;
    std::map<VariantKey, QImage> m_variants;
    qsizetype m_variantBytes = 0;
};

/// Stands in for a picture that is missing.
QImage placeholderImage(QSize size);

/// Lets the readers of maps measure every format that Qt reads.
void measurePicturesWithQt();

} // namespace tileweld
