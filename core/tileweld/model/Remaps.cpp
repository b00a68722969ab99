#include "tileweld/model/Remaps.h"

#include "tileweld/base/Text.h"

#include <sstream>

namespace tileweld {
namespace {

constexpr std::string_view remapsPrefix = "tile_remaps_";

const Property* findRemapList(const Tileset& tileset)
{
    const auto found = std::ranges::find_if(
        tileset.properties, [](const Property& property) { return property.name.starts_with(remapsPrefix); });
    return found != tileset.properties.end() ? &*found : nullptr;
}

/// The same in the tileset and in its users. Once it is stored, it outlasts a renaming of the file.
std::string remapListName(const Tileset& tileset)
{
    const Property* stored = findRemapList(tileset);
    constexpr std::size_t distinctFolders = 10000;
    return stored != nullptr ? stored->name
                             : std::string(remapsPrefix) + toUtf8(tileset.path.stem()) + '_' +
                                   std::to_string(hash_value(tileset.path.parent_path()) % distinctFolders);
}

/// From "8-9 9-12".
Remaps parseRemaps(const Property* property)
{
    Remaps remaps;
    if (property != nullptr) {
        std::istringstream text(property->text());
        Remap next{};
        for (char dash = 0; text >> next.fromColumns >> dash >> next.toColumns &&
                            std::min(next.fromColumns, next.toColumns) > 0;) {
            remaps.push_back(next);
        }
    }
    return remaps;
}

std::int64_t movedTileId(std::int64_t id, int fromColumns, int toColumns)
{
    const bool hasPlace = id >= 0 && id <= withoutFlags(~Gid{0}) && id % fromColumns < toColumns;
    return hasPlace ? id / fromColumns * toColumns + id % fromColumns : -1;
}

} // namespace

Remaps remapsOf(const Tileset& tileset)
{
    return parseRemaps(findRemapList(tileset));
}

void setRemaps(Tileset& tileset, const Remaps& remaps)
{
    setRemapsFollowed(tileset.properties, tileset, remaps);
}

Remaps remapsFollowed(const Properties& user, const Tileset& tileset)
{
    return tileset.path.empty() || tileset.missing ? remapsOf(tileset)
                                                   : parseRemaps(findSetting(user, remapListName(tileset)));
}

void setRemapsFollowed(Properties& user, const Tileset& tileset, const Remaps& remaps)
{
    std::string text;
    for (const auto [from, to] : remaps) {
        text += (text.empty() ? "" : " ") + std::to_string(from) + '-' + std::to_string(to);
    }
    if (text.empty()) {
        removeSetting(user, remapListName(tileset));
    } else {
        setSetting(user, remapListName(tileset), text);
    }
}

int remappedTileId(int id, const Remaps& from, const Remaps& to)
{
    auto [undone, done] = std::ranges::mismatch(from, to);
    std::int64_t moved = id;
    for (auto remap = from.end(); remap != undone;) {
        --remap;
        moved = movedTileId(moved, remap->toColumns, remap->fromColumns);
    }
    for (; done != to.end(); ++done) {
        moved = movedTileId(moved, done->fromColumns, done->toColumns);
    }
    return moved <= withoutFlags(~Gid{0}) ? static_cast<int>(moved) : -1;
}

std::vector<int> tilesetsLeftBehind(const Map& map)
{
    std::vector<int> indices;
    for (int index = 0; index < std::ssize(map.tilesets); ++index) {
        const Tileset& tileset = *map.tilesets[index].tileset;
        const Remaps latest = remapsOf(tileset);
        bool isBehind = false;
        const auto check = [&](int id, const Remaps& followed) {
            isBehind = isBehind || remappedTileId(id, followed, latest) != id;
        };
        if (const Remaps followed = remapsFollowed(map.properties, tileset);
            followed != latest && !map.tilesets[index].onlyForTemplates) {
            map.forEachGid([&](Gid gid) {
                if (const TileRef tile = map.tileOf(gid); tile.tilesetIndex == index) {
                    check(tile.id, followed);
                }
            });
        }
        map.forEachObject([&](const MapObject& object) {
            if (const TemplateRef& source = object.objectTemplate;
                source && !tileset.path.empty() && source->tileset == tileset.path) {
                check(static_cast<int>(withoutFlags(source->object.gid)) - 1,
                      remapsFollowed(source->object.properties, tileset));
            }
        });
        if (isBehind) {
            indices.push_back(index);
        }
    }
    return indices;
}

} // namespace tileweld
