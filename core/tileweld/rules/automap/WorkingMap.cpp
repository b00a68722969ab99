#include "tileweld/rules/automap/WorkingMap.h"

#include "tileweld/model/Remaps.h"
#include "tileweld/rules/automap/Areas.h"

namespace tileweld::automap {
namespace {

/// An external tileset is its file. An embedded one stands for any that cuts the same pictures the same way.
bool standsFor(const Tileset& ofRules, const Tileset& ofMap)
{
    if (!ofRules.path.empty()) {
        return ofRules.path == ofMap.path;
    }
    const auto cutOf = [](const Tileset& tileset) {
        return std::tie(tileset.image.path, tileset.image.embeddedData, tileset.tileWidth, tileset.tileHeight,
                        tileset.tileCount, tileset.margin, tileset.spacing, tileset.tileOffset);
    };
    const auto hasSamePicture = [&](const auto& entry) {
        const Tile* other = ofMap.findTile(entry.first);
        return other != nullptr && other->image.path == entry.second.image.path &&
               other->image.embeddedData == entry.second.image.embeddedData &&
               other->imageRect == entry.second.imageRect;
    };
    return cutOf(ofRules) == cutOf(ofMap) &&
           (!ofRules.isCollection() || std::ranges::all_of(ofRules.tiles, hasSamePicture));
}

WorkingLayer workingLayerFor(const Target& target, const Map& map)
{
    std::optional<CellEncoding> encoding;
    for (const PlacedLayer& placed : map.allLayers()) {
        const auto* tiles = placed.layer->as<TileLayer>();
        if (placed.layer->name == target.name &&
            (target.holdsObjects ? placed.layer->as<ObjectLayer>() != nullptr : tiles != nullptr)) {
            return {*placed.layer, placed.locked};
        }
        encoding = tiles != nullptr ? tiles->encoding : encoding;
    }
    Layer added{.name = target.name, .content = TileLayer{.encoding = encoding.value_or(CellEncoding::Csv)}};
    if (target.holdsObjects) {
        added.content = ObjectLayer{};
    }
    return {std::move(added)};
}

} // namespace

void WorkingMap::turnTo(const RuleMap& ruleMap)
{
    m_ruleMap = &ruleMap;
    m_targets.clear();
    for (const Target& target : ruleMap.layers.targets) {
        const auto [entry, isNew] = m_layers.try_emplace({target.name, target.holdsObjects});
        if (isNew) {
            entry->second = workingLayerFor(target, m_map);
        }
        m_targets.push_back(&entry->second);
    }
    for (const RuleLayer& output : ruleMap.layers.outputs) {
        if (std::ranges::count(m_written, m_targets[output.target]) == 0) {
            m_written.push_back(m_targets[output.target]);
        }
    }
    findTilesets();
}

void WorkingMap::findTilesets()
{
    m_tilesets.clear();
    for (const MapTileset& wanted : m_ruleMap->map->tilesets) {
        // A map may hold one picture twice, with different collision shapes.
        const auto likeness = [&](const MapTileset& own) {
            return !standsFor(*wanted.tileset, *own.tileset)   ? 0
                   : own.tileset->name == wanted.tileset->name ? 2
                                                               : 1;
        };
        const auto best = std::ranges::max_element(m_map.tilesets, {}, likeness);
        const bool isThere = best != m_map.tilesets.end() && likeness(*best) > 0;
        if (const Tileset& tileset = *wanted.tileset; isThere && tileset.path.empty() &&
                                                      tileset.formerColumns != 0 &&
                                                      best->tileset->formerColumns == 0) {
            throw Error(
                {m_ruleMap->map->place(), "tileset " + inQuotes(tileset.name),
                 "its image has had another width since these rules were drawn; open them in the editor, "
                 "which offers to remap their tiles"});
        }
        m_tilesets.push_back(isThere ? static_cast<int>(best - m_map.tilesets.begin()) : -1);
    }
}

Map WorkingMap::finish() &&
{
    for (WorkingLayer* working : m_written) {
        Layer& layer = working->layer;
        if (layer.id != 0) {
            Layer& original = *m_map.findLayer(layer.id);
            original = std::move(layer);
        } else if (const auto* objects = layer.as<ObjectLayer>();
                   objects != nullptr ? !objects->objects->empty() : hasAnyTile(working->cells())) {
            layer.id = m_map.nextLayerId++;
            m_map.layers.push_back(std::move(layer));
        }
    }
    return std::move(m_map);
}

Cell WorkingMap::wrapped(Cell cell) const
{
    return border() == Border::Wrapped ? Cell{floorMod(cell.x, grid().width), floorMod(cell.y, grid().height)}
                                       : cell;
}

Gid WorkingMap::at(std::size_t target, Cell cell) const
{
    cell = border() == Border::Nearest
               ? Cell{std::clamp(cell.x, 0, grid().width - 1), std::clamp(cell.y, 0, grid().height - 1)}
               : wrapped(cell);
    return grid().contains(cell) ? m_targets[target]->cells().at(cell) : 0;
}

void WorkingMap::readRow(std::size_t target, Cell first, std::span<Gid> gids) const
{
    const CellRect row{first.x, first.y, first.x + static_cast<int>(gids.size()), first.y + 1};
    const CellRect inside = grid().infinite ? row : row.intersected(grid().cells());
    for (int x = row.left; x < row.right; ++x) {
        if (inside.contains({x, first.y})) {
            m_targets[target]->cells().readRow({x, first.y}, gids.subspan(x - row.left, inside.width()));
            x = inside.right - 1;
        } else {
            gids[x - row.left] = at(target, {x, first.y});
        }
    }
}

std::optional<Gid> WorkingMap::translated(Gid gid) const
{
    const TileRef tile = m_ruleMap->map->tileOf(gid);
    if (tile.tileset == nullptr) {
        return 0;
    }
    const int index = m_tilesets[tile.tilesetIndex];
    if (index < 0 || !m_map.tilesets[index].tileset->hasTile(tile.id)) {
        return std::nullopt;
    }
    // A sheet that has grown since the map was saved may reach into the next one's gids.
    const Gid own = m_map.tilesets[index].firstGid + static_cast<Gid>(tile.id);
    const bool overruns = index + 1 < std::ssize(m_map.tilesets) && own >= m_map.tilesets[index + 1].firstGid;
    return overruns ? std::nullopt : std::optional((gid & gidFlags) | own);
}

std::optional<Gid> WorkingMap::imported(Gid gid)
{
    const TileRef tile = m_ruleMap->map->tileOf(gid);
    if (tile.tileset != nullptr && tile.tileset->hasTile(tile.id)) {
        if (const int index = m_tilesets[tile.tilesetIndex]; index < 0) {
            m_map.addTileset(m_ruleMap->map->tilesets[tile.tilesetIndex].tileset);
            findTilesets();
        } else if (std::exchange(m_map.tilesets[index].onlyForTemplates, false)) {
            setRemapsFollowed(m_map.properties, *tile.tileset, remapsOf(*tile.tileset));
        }
    }
    return translated(gid);
}

} // namespace tileweld::automap
