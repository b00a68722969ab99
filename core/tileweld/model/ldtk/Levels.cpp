#include "tileweld/model/ldtk/Levels.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <random>
#include <unordered_map>

namespace tileweld {

const WorldLevel* findLevel(const ProjectFile& file, std::string_view iid)
{
    const auto found = std::ranges::find(file.levels, iid, &WorldLevel::iid);
    return found != file.levels.end() ? &*found : nullptr;
}

const Layer* findLdtkLayer(const Map& map, int uid)
{
    const auto found = std::ranges::find_if(
        map.layers, [uid](const Layer& layer) { return layer.ldtk && layer.ldtk->definition->uid == uid; });
    return found != map.layers.end() && uid != noUid ? &*found : nullptr;
}

const LdtkTileset* tilesetOf(const Map& map, const LdtkLayer& layer)
{
    return map.ldtkFile()->ldtk->findTileset(layer.tileset());
}

ProjectFile& editLdtkFile(Map& map)
{
    return std::ranges::find_if(map.projectFiles, [](const auto& file) { return file->ldtk.has_value(); })
        ->edit();
}

std::vector<MapId> levelsOf(const Project& project, const std::filesystem::path& file)
{
    std::unordered_map<std::string_view, MapId> loaded;
    for (const auto& [id, map] : project.maps) {
        if (!map->levelIid.empty() && map->path.native() == file.native()) {
            loaded[map->levelIid] = id;
        }
    }
    std::vector<MapId> ids;
    for (const WorldLevel& level : loaded.empty() || !project.projectFiles.contains(file)
                                       ? std::span<const WorldLevel>()
                                       : project.projectFiles.at(file)->levels) {
        if (const auto found = loaded.find(level.iid); found != loaded.end()) {
            ids.push_back(found->second);
        }
    }
    return ids;
}

std::vector<LevelPlane> planesOf(const ProjectFile& file)
{
    std::vector<LevelPlane> planes;
    for (const WorldLevel& level : file.levels) {
        const LdtkWorld& world = file.ldtk->worlds[level.world];
        const int depth = world.isLinear() ? 0 : level.depth;
        auto plane = std::ranges::find_if(planes, [&](const LevelPlane& other) {
            return other.levels.front().world == level.world && other.depth == depth;
        });
        plane = plane != planes.end() ? plane : planes.insert(plane, {world.name, depth, world.isLinear()});
        plane->levels.push_back(level);
    }
    return planes;
}

std::string identifierOf(const WorldLevel& level, const LdtkProject& project)
{
    const std::string prefix = project.worlds[level.world].name + '/';
    return level.level.substr(level.level.starts_with(prefix) ? prefix.size() : 0);
}

void lineUpLevels(ProjectFile& file)
{
    constexpr double gapPx = 48;
    std::vector<double> ends(file.ldtk->worlds.size());
    for (WorldLevel& level : file.levels) {
        if (const LdtkWorld& world = file.ldtk->worlds[level.world]; world.isLinear()) {
            const auto axis = world.layout == LdtkWorld::Layout::Vertical ? &Vec2::y : &Vec2::x;
            level.origin = {};
            level.origin.*axis = ends[level.world];
            ends[level.world] += level.size.*axis + gapPx;
        }
    }
}

std::string newIid()
{
    // Boost's own source of randomness needs a further library on Windows.
    std::random_device device;
    return to_string(boost::uuids::basic_random_generator(device)());
}

Tileset onePictureTileset(std::string name, Image image, ImageRect rect)
{
    return {.name = std::move(name),
            .tileWidth = rect.width,
            .tileHeight = rect.height,
            .tileCount = 1,
            .tiles = {{0, Tile{.image = std::move(image), .imageRect = rect}}}};
}

int nextUidOf(const ProjectFile& file)
{
    int last = file.ldtk->firstFreeUid - 1;
    const auto count = [&last](const auto& parts) {
        for (const auto& part : parts) {
            last = std::max(last, part.uid);
        }
    };
    count(file.levels);
    count(file.ldtk->tilesets);
    for (const Shared<LayerDefinition>& layer : file.ldtk->layers) {
        last = std::max(last, layer->uid);
        count(layer->ruleGroups);
        std::ranges::for_each(layer->ruleGroups, count, &RuleGroup::rules);
    }
    for (const PropertyType& type : file.types) {
        last = std::max(last, type.id);
        if (type.entity) {
            count(type.entity->fields);
        }
    }
    return last + 1;
}

void cutLdtkSheet(Tileset& tileset, Cell pictureSize)
{
    const int step = tileset.tileWidth + tileset.spacing;
    const auto along = [&](int length) {
        return std::max(1, (length - 2 * tileset.margin + step - 1) / step);
    };
    tileset.image.width = pictureSize.x;
    tileset.image.height = pictureSize.y;
    tileset.columns = along(pictureSize.x);
    tileset.tileCount = static_cast<int>(
        std::min<std::int64_t>(std::int64_t{tileset.columns} * along(pictureSize.y), withoutFlags(~Gid{0})));
}

Vec2 topLeftOf(const StackedTile& tile, const LayerDefinition& layer, int tileSize)
{
    const Vec2 place{1.0 * tile.cell.x * layer.cellSize + tile.shift.x,
                     1.0 * tile.cell.y * layer.cellSize + tile.shift.y};
    // The place of a rule's tile has the pivot in it already.
    const Vec2 pivot = layer.hasRules() ? Vec2() : layer.tilePivot;
    return place - Vec2{(tile.flips & 1) != 0 ? 1 - pivot.x : pivot.x,
                        (tile.flips & 2) != 0 ? 1 - pivot.y : pivot.y} *
                       (tileSize - layer.cellSize);
}

void sortForDrawing(TileStacks::Tiles& tiles, const LayerDefinition& layer)
{
    std::unordered_map<int, std::size_t> ranks;
    for (const RuleGroup& group : layer.ruleGroups) {
        for (const AutoRule& rule : group.rules) {
            ranks.emplace(rule.uid, ranks.size());
        }
    }
    // Those of a rule that is gone lie beneath all.
    std::vector<TileStacks::Tiles> byRank(ranks.size() + 1);
    for (const StackedTile& tile : std::exchange(tiles, {})) {
        const auto rank = ranks.find(tile.rule);
        byRank[rank != ranks.end() ? ranks.size() - rank->second : 0].push_back(tile);
    }
    for (TileStacks::Tiles& ofRule : byRank) {
        std::ranges::stable_sort(ofRule, {}, &StackedTile::cell);
        tiles.insert(tiles.end(), ofRule.begin(), ofRule.end());
    }
}

Gid gidOf(const StackedTile& tile, const LdtkLayer& layer, const Tileset& tileset)
{
    if (layer.parts.firstTileGid == 0 || tile.id < 0 || tile.id >= tileset.tileCount) {
        return 0;
    }
    return (layer.parts.firstTileGid + static_cast<Gid>(tile.id)) |
           ((tile.flips & 1) != 0 ? flipHorizontal : 0) | ((tile.flips & 2) != 0 ? flipVertical : 0);
}

} // namespace tileweld
