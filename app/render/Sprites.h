#pragma once

#include "tileweld/model/Map.h"

#include <QImage>

#include <unordered_map>

namespace tileweld {

class ImageCache;

/// What is drawn for one gid.
struct Sprite {
    QImage image;           ///< Not flipped.
    Vec2 size;              ///< The tile's own, which `image` is stretched to.
    Transform inCell;       ///< From that size to pixels relative to the cell's anchor.
    Bounds bounds;          ///< Relative to the anchor.
    bool fillsCell = false; ///< Exactly, on an orthogonal map.
    bool isAnimated = false;
    bool isUnknown = false; ///< No tileset says how large it is.
};

/// Looks up each gid of a map once.
class Sprites {
public:
    Sprites(const Map& map, ImageCache& images) : m_map(map), m_images(images) {}

    void setTime(std::int64_t milliseconds);
    void setTint(QRgb tint);
    QRgb tint() const { return m_tint; }

    /// Good until the time or the tint changes.
    const Sprite& of(Gid gid);
    /// The sprite's image smoothly scaled to `size` and then flipped, so a transposed one swaps its sides.
    QImage shrunk(Gid gid, QSize size);

private:
    Sprite make(Gid gid) const;

    const Map& m_map;
    ImageCache& m_images;
    std::int64_t m_time = 0;
    QRgb m_tint = 0xFFFFFFFF;
    std::unordered_map<Gid, Sprite> m_sprites;
};

/// The id of the tile that an animation shows at that time. `frames` is not empty.
int frameAt(const std::vector<AnimationFrame>& frames, std::int64_t milliseconds);

} // namespace tileweld
