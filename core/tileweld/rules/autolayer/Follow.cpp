#include "tileweld/rules/autolayer/Follow.h"

#include "tileweld/autolayer/AutoLayer.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

/// `earlier` is a version that was up to date, and has the tiles that this one's auto layers start from.
void settleLevel(Map& map, const Map& earlier, Progress* progress)
{
    followDefinitions(map, earlier);
    const auto originOf = [](const Map& level) {
        const WorldLevel* entry = findLevel(*level.ldtkFile(), level.levelIid);
        return entry != nullptr ? entry->origin : Vec2();
    };
    const bool hasMoved = map.ldtkFile() != earlier.ldtkFile() && originOf(map) != originOf(earlier);
    for (Layer& layer : map.layers) {
        const Layer* counterpart = earlier.findLayer(layer.id);
        const std::optional<AutoLayer> old =
            counterpart != nullptr ? AutoLayer::of(earlier, *counterpart) : std::nullopt;
        if (const std::optional<AutoLayer> now = AutoLayer::of(map, layer)) {
            // Chance and noise go by the cell, so tiles do not hold where a resize has shifted them.
            const bool isShifted = old && hasMoved && layer.ldtk->tiles != counterpart->ldtk->tiles;
            now->drawChanges(isShifted ? std::nullopt : old, layer.ldtk->tiles, progress);
        } else if (old) {
            layer.ldtk->tiles = {};
        }
    }
    updateLdtkLevel(map, &earlier);
}

/// The LDtk levels of `next` that `before` has in another version.
std::vector<MapId> changedLevels(const Project& before, const Project& next)
{
    std::vector<MapId> ids;
    auto old = before.maps.begin();
    for (const auto& [id, map] : next.maps) {
        old = std::find_if(old, before.maps.end(),
                           [wanted = id](const auto& entry) { return entry.first >= wanted; });
        if (old != before.maps.end() && old->first == id && !old->second.sameAs(map) &&
            !map->levelIid.empty()) {
            ids.push_back(id);
        }
    }
    return ids;
}

} // namespace

void followEdit(const Project& before, Project& next, const LdtkEditOptions& options, Progress* progress)
{
    const std::vector<MapId> edited = changedLevels(before, next);
    if (edited.empty()) {
        return;
    }
    absorbLdtkEdit(before, next, edited, options);
    for (const MapId id : changedLevels(before, next)) {
        settleLevel(next.maps.at(id).edit(), *before.maps.at(id), progress);
    }
}

std::int64_t cellsToFollow(const Project& before, const Project& next)
{
    const auto cellsIn = [](const CellRect& area) { return std::int64_t{area.width()} * area.height(); };
    std::int64_t count = 0;
    for (const MapId id : changedLevels(before, next)) {
        const Map& old = *before.maps.at(id);
        const Map& map = *next.maps.at(id);
        bool reachesAll = old.layers.size() != map.layers.size() || old.properties != map.properties ||
                          old.tilesets != map.tilesets;
        for (std::size_t index = 0; !reachesAll && index < map.layers.size(); ++index) {
            const auto* cells = map.layers[index].as<TileLayer>();
            const auto* oldCells = old.layers[index].as<TileLayer>();
            if (cells != nullptr && oldCells != nullptr) {
                count += std::ssize(cells->cells.unsharedChunks(oldCells->cells)) *
                         cellsIn(cellsOfChunk({})) * std::ssize(map.layers);
                reachesAll = map.layers[index].ldtk != old.layers[index].ldtk;
            }
        }
        for (const MapId level : reachesAll ? levelsOf(next, map.path) : std::vector<MapId>()) {
            count += cellsIn(next.maps.at(level)->grid.cells()) * std::ssize(map.layers);
        }
    }
    return count;
}

void followReplay(const Project& before, Project& next, const ProjectDiff& step, Direction direction)
{
    for (const auto& change : step.projectFiles) {
        if (ProjectFile file = *next.projectFiles.at(change.after->path); file.ldtk) {
            updateMembers(file.types);
            lineUpLevels(file);
            setProjectFile(next, std::move(file));
        }
    }
    for (const MapId id : changedLevels(before, next)) {
        // The step's own version has the very tiles that were there, even if they were out of date.
        const auto recorded = step.maps.find(id);
        const Map& earlier = recorded == step.maps.end()    ? *before.maps.at(id)
                             : direction == Direction::Undo ? *recorded->second.before()
                                                            : *recorded->second.after();
        Map& map = next.maps.at(id).edit();
        for (Layer& layer : map.layers) {
            if (const Layer* old = earlier.findLayer(layer.id); old != nullptr && old->ldtk && layer.ldtk) {
                layer.ldtk->definition = old->ldtk->definition;
                layer.ldtk->tiles = layer.ldtk->definition->hasRules() ? old->ldtk->tiles : layer.ldtk->tiles;
            }
        }
        settleLevel(map, earlier, nullptr);
    }
}

void redrawAutoLayers(Map& map, Progress* progress)
{
    const Map earlier = map;
    for (Layer& layer : map.layers) {
        if (const std::optional<AutoLayer> rules = AutoLayer::of(map, layer)) {
            rules->draw(std::array{layer.ldtk->cells()}, layer.ldtk->tiles, progress);
        }
    }
    updateLdtkLevel(map, &earlier);
}

} // namespace tileweld
