#include "tileweld/edit/tilesets/TilesetImport.h"
#include "tileweld/model/Remaps.h"
#include <utility>

namespace tileweld {

namespace {

/// The same file, or embedded ones whose tile numbers stand for the same pictures.
bool showSameTiles(const Tileset& first, const Tileset& second)
{
    if (!first.path.empty() || !second.path.empty()) {
        return first.path == second.path;
    }
    const auto cutOf = [](const Tileset& tileset) {
        return std::tie(tileset.image.path, tileset.image.embeddedData, tileset.margin, tileset.spacing);
    };
    if (cutOf(first) != cutOf(second)) {
        return false;
    }
    if (!first.isCollection()) {
        return first.tileWidth == second.tileWidth && first.tileHeight == second.tileHeight;
    }
    return std::ranges::all_of(first.tiles, [&](const auto& entry) {
        const Tile* other = second.findTile(entry.first);
        return other != nullptr && other->image == entry.second.image &&
               other->imageRect == entry.second.imageRect;
    });
}

} // namespace

TilesetImport::TilesetImport(const std::vector<MapTileset>& source, Map& target)
    : m_source(source), m_target(target), m_counterparts(source.size())
{
}

Gid TilesetImport::operator()(Gid gid)
{
    const auto after = std::ranges::upper_bound(m_source, withoutFlags(gid), {}, &MapTileset::firstGid);
    if (gid == 0 || after == m_source.begin()) {
        return 0;
    }
    const MapTileset& entry = *(after - 1);
    std::optional<std::size_t>& index = m_counterparts[after - 1 - m_source.begin()];
    if (!index) {
        index = counterpartOf(entry);
    }
    const MapTileset& target = m_target.tilesets[*index];
    int id = static_cast<int>(withoutFlags(gid) - entry.firstGid);
    if (entry.tileset->columns != target.tileset->columns) {
        id = remappedTileId(id, remapsOf(*entry.tileset), remapsOf(*target.tileset));
    }
    const Gid translated = (gid & gidFlags) + target.firstGid + static_cast<Gid>(id);
    const bool overruns = *index + 1 < m_target.tilesets.size() &&
                          withoutFlags(translated) >= m_target.tilesets[*index + 1].firstGid;
    return id < 0 || overruns ? 0 : translated;
}

std::size_t TilesetImport::counterpartOf(const MapTileset& entry)
{
    // A map may hold one picture twice, with different collision shapes: the closest likeness wins.
    const auto likeness = [&](const MapTileset& other) {
        if (!showSameTiles(*entry.tileset, *other.tileset)) {
            return 0;
        }
        const bool isNamesake = other.tileset->name == entry.tileset->name || !entry.tileset->path.empty();
        return (other.tileset.sameAs(entry.tileset) ? 4 : 0) + (isNamesake ? 2 : 0) +
               (other.firstGid == entry.firstGid ? 1 : 0);
    };
    const auto best = std::ranges::max_element(m_target.tilesets, {}, likeness);
    if (best == m_target.tilesets.end() || likeness(*best) == 0) {
        m_target.addTileset(entry.tileset);
        return m_target.tilesets.size() - 1;
    }
    if (std::exchange(best->onlyForTemplates, false)) {
        setRemapsFollowed(m_target.properties, *best->tileset, remapsOf(*best->tileset));
    }
    return best - m_target.tilesets.begin();
}

} // namespace tileweld
