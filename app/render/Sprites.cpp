#include "render/Sprites.h"

#include "render/ImageCache.h"
#include "tileweld/model/Placement.h"

namespace tileweld {

int frameAt(const std::vector<AnimationFrame>& frames, std::int64_t milliseconds)
{
    std::int64_t length = 0;
    for (const AnimationFrame& frame : frames) {
        length += std::max(frame.durationMs, 0);
    }
    std::int64_t remaining = length > 0 ? milliseconds % length : 0;
    for (const AnimationFrame& frame : frames) {
        remaining -= std::max(frame.durationMs, 0);
        if (remaining < 0) {
            return frame.tileId;
        }
    }
    return frames.front().tileId;
}

void Sprites::setTime(std::int64_t milliseconds)
{
    m_time = milliseconds;
    m_sprites.clear();
}

void Sprites::setTint(QRgb tint)
{
    if (std::exchange(m_tint, tint) != tint) {
        m_sprites.clear();
    }
}

const Sprite& Sprites::of(Gid gid)
{
    const auto found = m_sprites.find(gid);
    return found != m_sprites.end() ? found->second : m_sprites.emplace(gid, make(gid)).first->second;
}

Sprite Sprites::make(Gid gid) const
{
    const Grid& grid = m_map.grid;
    const Bounds cell{0, -1.0 * grid.tileHeight, 1.0 * grid.tileWidth, 0};
    const TileRef tile = m_map.tileOf(gid);
    const ImageRect own = tile.tileset != nullptr ? tile.tileset->imageRectOf(tile.id) : ImageRect();

    Sprite sprite;
    sprite.isUnknown = own.width <= 0 || own.height <= 0;
    if (sprite.isUnknown) {
        sprite.image = placeholderImage({grid.tileWidth, grid.tileHeight});
        sprite.size = {cell.width(), cell.height()};
        sprite.inCell = Transform::translation({0, cell.top});
    } else {
        const Tile* entry = tile.tileset->findTile(tile.id);
        sprite.isAnimated = entry != nullptr && !entry->animation.empty();
        sprite.image =
            m_images.tile(*tile.tileset, sprite.isAnimated ? frameAt(entry->animation, m_time) : tile.id);
        sprite.size = {1.0 * own.width, 1.0 * own.height};
        sprite.inCell = tileInCell(grid, tile, gid);
    }
    if (m_tint != ImageVariant().tint) {
        sprite.image =
            m_images.variant(sprite.image, {{0, 0, sprite.image.width(), sprite.image.height()}, m_tint});
    }
    sprite.bounds = sprite.inCell(Bounds{0, 0, sprite.size.x, sprite.size.y});
    sprite.fillsCell = grid.orientation == Orientation::Orthogonal && sprite.bounds == cell;
    return sprite;
}

QImage Sprites::shrunk(Gid gid, QSize size)
{
    const Sprite& sprite = of(gid);
    const Transform& place = sprite.inCell;
    const bool isTransposed = std::abs(place.xAxis.y) > std::abs(place.xAxis.x);
    const QSize own = isTransposed ? size.transposed() : size;
    QImage image =
        m_images.variant(sprite.image, {.part = {0, 0, sprite.image.width(), sprite.image.height()},
                                        .width = own.width(),
                                        .height = own.height()});
    if (isTransposed) {
        return image.transformed(QTransform(0, 1, 1, 0, 0, 0)).mirrored(place.yAxis.x < 0, place.xAxis.y < 0);
    }
    return image.mirrored(place.xAxis.x < 0, place.yAxis.y < 0);
}

} // namespace tileweld
