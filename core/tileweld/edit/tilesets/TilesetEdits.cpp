#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <set>
#include <utility>

namespace tileweld {
namespace {

void measureCollection(Tileset& tileset)
{
    tileset.tileCount = static_cast<int>(tileset.tiles.size());
    tileset.tileWidth = tileset.tileHeight = 1;
    for (const auto& [id, tile] : tileset.tiles) {
        tileset.tileWidth = std::max(tileset.tileWidth, tileset.imageRectOf(id).width);
        tileset.tileHeight = std::max(tileset.tileHeight, tileset.imageRectOf(id).height);
    }
}

} // namespace

std::vector<int> tileIdsOf(const Tileset& tileset)
{
    std::vector<int> ids;
    if (tileset.isCollection()) {
        for (const auto& [id, tile] : tileset.tiles) {
            ids.push_back(id);
        }
    } else {
        for (int id = 0; id < tileset.tileCount; ++id) {
            ids.push_back(id);
        }
    }
    return ids;
}

Tileset& editTileset(Map& map, int index)
{
    return map.tilesets.at(static_cast<std::size_t>(index)).tileset.edit();
}

void removeTileset(Map& map, int index)
{
    renumberUses(map, index, [](int) { return -1; });
    map.tilesets.erase(map.tilesets.begin() + index);
}

std::int64_t countUses(const Map& map, int index)
{
    std::int64_t count = 0;
    map.forEachGid([&](Gid gid) { count += map.tileOf(gid).tilesetIndex == index ? 1 : 0; });
    return count;
}

void setSheetSize(Tileset& tileset, int width, int height)
{
    tileset.image.width = width;
    tileset.image.height = height;
    tileset.columns = tilesAlong(width, tileset.tileWidth, tileset.margin, tileset.spacing);
    tileset.tileCount =
        tileset.columns * tilesAlong(height, tileset.tileHeight, tileset.margin, tileset.spacing);
}

void resizeSheet(Map& map, int index, int width, int height, bool keepsPlaces)
{
    Tileset& tileset = editTileset(map, index);
    const int oldColumns =
        tileset.formerColumns != 0 ? std::exchange(tileset.formerColumns, 0) : tileset.columns;
    setSheetSize(tileset, width, height);
    makeRoomForTileset(map, index);
    if (!keepsPlaces || oldColumns <= 0 || tileset.columns == oldColumns) {
        return;
    }
    const Remaps before = remapsOf(tileset);
    Remaps after = before;
    after.push_back({oldColumns, tileset.columns});
    setRemaps(tileset, after);
    const TileIdMapping mapping = mappingOnto(tileset, before);
    renumberTiles(tileset, mapping);
    if (tileset.path.empty()) {
        setRemaps(tileset, before); // No other map can have it.
        renumberUses(map, index, mapping);
    }
}

void addImages(Tileset& tileset, const std::vector<Image>& images)
{
    for (const Image& image : images) {
        const int id = tileset.tiles.empty() ? 0 : tileset.tiles.rbegin()->first + 1;
        tileset.tiles[id].image = image;
    }
    measureCollection(tileset);
}

void removeTiles(Map& map, int index, const std::vector<int>& ids)
{
    const std::set<int> removed(ids.begin(), ids.end());
    const auto mapping = [&](int id) { return removed.contains(id) ? -1 : id; };
    renumberUses(map, index, mapping);
    renumberTiles(editTileset(map, index), mapping);
    measureCollection(editTileset(map, index));
}

} // namespace tileweld
