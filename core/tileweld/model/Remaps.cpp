#include "tileweld/model/Remaps.h"

#include "tileweld/base/Text.h"

#include <charconv>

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

/// A copy of a tileset has the same list, so its users keep theirs under a longer name.
std::string followedListName(const Tileset& tileset)
{
    const std::string name = remapListName(tileset);
    const std::string stem = toUtf8(tileset.path.stem());
    return name.substr(0, name.rfind('_')) == std::string(remapsPrefix) + stem ? name : name + '+' + stem;
}

void storeRemaps(Properties& properties, const std::string& name, const Remaps& remaps, bool keepsEmpty)
{
    std::string text;
    for (const auto [from, to] : remaps) {
        text += (text.empty() ? "" : " ") + std::to_string(from) + '-' + std::to_string(to);
    }
    if (text.empty() && !keepsEmpty) {
        removeSetting(properties, name);
    } else {
        setSetting(properties, name, text);
    }
}

/// From "8-9 9-12".
Remaps parseRemaps(const Property* property)
{
    Remaps remaps;
    const std::string text = property != nullptr ? property->text() : "";
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto nextCount = [&] {
        int count = 0;
        at =
            std::from_chars(std::find_if(at, end, [](char letter) { return letter != ' ' && letter != '-'; }),
                            end, count)
                .ptr;
        return count;
    };
    const auto nextRemap = [&] { return Remap{nextCount(), nextCount()}; };
    for (Remap next = nextRemap(); std::min(next.fromColumns, next.toColumns) > 0; next = nextRemap()) {
        remaps.push_back(next);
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
    storeRemaps(tileset.properties, remapListName(tileset), remaps, false);
}

Remaps remapsFollowed(const Properties& user, const Tileset& tileset)
{
    if (tileset.path.empty() || tileset.missing) {
        return remapsOf(tileset);
    }
    const Property* own = findSetting(user, followedListName(tileset));
    return parseRemaps(own != nullptr ? own : findSetting(user, remapListName(tileset)));
}

void setRemapsFollowed(Properties& user, const Tileset& tileset, const Remaps& remaps)
{
    if (remapsFollowed(user, tileset) != remaps) {
        const std::string name = followedListName(tileset);
        storeRemaps(user, name, remaps, name != remapListName(tileset));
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

void catchUpWhereUnaffected(Map& map)
{
    const std::vector<int> behind = tilesetsLeftBehind(map);
    for (int index = 0; index < std::ssize(map.tilesets); ++index) {
        if (const MapTileset& entry = map.tilesets[index];
            !entry.onlyForTemplates && std::ranges::count(behind, index) == 0) {
            setRemapsFollowed(map.properties, *entry.tileset, remapsOf(*entry.tileset));
        }
    }
}

} // namespace tileweld
