#pragma once

#include "Tileset.h"

#include <QImage>

#include <mutex>

namespace tileweld {

/// The pixels of the pictures that maps refer to, each read once. Any thread may use it.
class ImageCache {
public:
    /// Premultiplied ARGB, with the transparent colour applied. Null if the picture cannot be read.
    QImage image(const Image& source);
    /// One tile's own pixels, or a placeholder if its picture is missing.
    QImage tile(const Tileset& tileset, int tileId);

    /// The next use reads the file again.
    void forget(const std::filesystem::path& file);
    void clear();

private:
    using Key = std::tuple<std::filesystem::path, std::size_t, std::string>;

    std::mutex m_mutex;
    std::map<Key, QImage> m_images;
};

/// Stands in for a picture that is missing.
QImage placeholderImage(QSize size);

} // namespace tileweld
