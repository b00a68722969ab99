#include "tileweld/edit/project/Replay.h"

#include "tileweld/base/Text.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/project/ThreeWay.h"
#include "tileweld/edit/tilesets/Renumbering.h"
#include "tileweld/edit/tilesets/TilesetImport.h"

namespace tileweld {
namespace {

/// `target` gains the tilesets that this needs.
Map inNumberingOf(Map& target, Map map)
{
    if (!std::ranges::equal(map.tilesets, target.tilesets, {}, &MapTileset::firstGid,
                            &MapTileset::firstGid)) {
        TilesetImport import(map.tilesets, target);
        renumberLayers(map.layers, std::ref(import));
    }
    return map;
}

/// All three hold the same versions of the shared tilesets.
Map replayedMap(Map current, Map from, Map to, ThreeWayMerge& merge)
{
    // Where the map is saved is no part of any step.
    for (Map* version : {&from, &to}) {
        version->savedAs = current.savedAs;
        version->projectFiles = current.projectFiles;
        if (!current.levelIid.empty()) {
            version->tilesets = current.tilesets; // They follow from the project.
        }
    }
    if (current == from) {
        return to;
    }
    const Map base = inNumberingOf(current, from);
    if (std::ranges::equal(from.tilesets, to.tilesets, {}, &MapTileset::tileset, &MapTileset::tileset)) {
        const Map theirs = inNumberingOf(current, to);
        return merge.merged(base, current, theirs);
    }
    // A step that changes the list of tilesets may renumber anything, so it cannot be taken apart.
    if (base.layers != current.layers) {
        merge.conflicts.insert("the tiles of " + toUtf8(current.path.filename()));
    }
    return to;
}

} // namespace

std::int64_t tilesWithoutPlace(const Map& map, const Project& project)
{
    std::int64_t count = 0;
    map.forEachGid([&](Gid) { ++count; });
    following(project, map).forEachGid([&](Gid) { --count; });
    return count;
}

void restoreRemovedTiles(Project& next, const Project& before, const Project& onDisk)
{
    if (std::ranges::all_of(ProjectDiff(before, next).tilesets, [](const auto& change) {
            return remapsOf(*change.before) == remapsOf(*change.after);
        })) {
        return;
    }
    for (const auto& [id, saved] : onDisk.maps) {
        const Map thinned = following(next, following(before, *saved));
        const Map whole = following(next, *saved);
        if (next.maps.contains(id) && tilesWithoutPlace(*saved, before) > 0) {
            Map current = *next.maps.at(id);
            const Map base = inNumberingOf(current, thinned);
            Map restored = inNumberingOf(current, whole);
            restored.tilesets = current.tilesets;
            addMap(next, id, ThreeWayMerge().merged(base, restored, current));
        }
    }
}

Replayed replayed(const Project& project, const ProjectDiff& step, Direction direction)
{
    const auto ends = [direction](const auto& before, const auto& after) {
        return direction == Direction::Undo ? std::pair(after, before) : std::pair(before, after);
    };
    Project next = project;
    ThreeWayMerge merge;
    bool isRemap = false;
    for (const auto& change : step.tilesets) {
        const auto [from, to] = ends(change.before, change.after);
        const Shared<Tileset> current = next.tilesets.try_emplace(to->path, from).first->second;
        setTileset(next, current.sameAs(from) ? to : merge.merged(*from, *current, *to));
        isRemap = isRemap || remapsOf(*from) != remapsOf(*to);
    }
    for (const auto& change : step.projectFiles) {
        const auto [from, to] = ends(change.before, change.after);
        const Shared<ProjectFile> current = next.projectFiles.try_emplace(to->path, from).first->second;
        setProjectFile(next, merge.merged(*from, *current, *to));
    }
    for (const auto& change : step.templates) {
        // One that has changed since has followed its tileset already.
        if (const auto [from, to] = ends(change.before, change.after);
            project.templates.contains(to->path) && project.templates.at(to->path) == from) {
            setTemplate(next, to);
        }
    }
    for (const auto& [id, map] : project.maps) {
        const auto changed = step.maps.find(id);
        const auto [from, to] = changed != step.maps.end()
                                    ? ends(changed->second.before(), changed->second.after())
                                    : std::pair(map, map);
        if (isRemap && tilesWithoutPlace(*map, next) >
                           (changed != step.maps.end() ? tilesWithoutPlace(*from, next) : 0)) {
            merge.conflicts.insert("the tiles of " + toUtf8(map->path.filename()) + " that a remap removes");
        }
        if (!from.sameAs(to)) {
            addMap(next, id,
                   replayedMap(*next.maps.at(id), following(next, *from), following(next, *to), merge));
        }
    }
    return {std::move(next), std::move(merge.conflicts)};
}

} // namespace tileweld
