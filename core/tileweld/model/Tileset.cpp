#include "tileweld/model/Tileset.h"

namespace tileweld {
namespace {

int clampedToInt(std::int64_t value)
{
    return static_cast<int>(std::clamp<std::int64_t>(value, 0, std::numeric_limits<int>::max()));
}

} // namespace

const Tile* Tileset::findTile(int id) const
{
    const auto found = tiles.find(id);
    return found == tiles.end() ? nullptr : &found->second;
}

bool Tileset::hasTile(int id) const
{
    return isCollection() ? tiles.contains(id) : id >= 0 && id < idCount();
}

int Tileset::idCount() const
{
    const int listed = tiles.empty() ? 0 : clampedToInt(std::int64_t{tiles.rbegin()->first} + 1);
    return std::max(tileCount, listed);
}

const Image& Tileset::imageOf(int id) const
{
    const Tile* tile = findTile(id);
    return tile != nullptr && !tile->image.isEmpty() ? tile->image : image;
}

ImageRect Tileset::imageRectOf(int id) const
{
    if (const Tile* tile = findTile(id); tile != nullptr && !tile->image.isEmpty()) {
        const bool isSizeKnown = tile->image.width > 0 && tile->image.height > 0;
        return tile->imageRect.value_or(isSizeKnown ? ImageRect{0, 0, tile->image.width, tile->image.height}
                                                    : ImageRect{0, 0, tileWidth, tileHeight});
    }
    if (isCollection() || columns <= 0) {
        return {0, 0, tileWidth, tileHeight};
    }
    return {clampedToInt(margin + id % columns * (std::int64_t{tileWidth} + spacing)),
            clampedToInt(margin + id / columns * (std::int64_t{tileHeight} + spacing)), tileWidth,
            tileHeight};
}

int tilesAlong(int imageLength, int tileLength, int margin, int spacing)
{
    const std::int64_t step = std::int64_t{tileLength} + spacing;
    return step > 0 ? clampedToInt((std::int64_t{imageLength} - margin + spacing) / step) : 0;
}

} // namespace tileweld
