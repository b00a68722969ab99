#include "tileweld/model/Project.h"

namespace tileweld {
namespace {

template <typename Parts>
void forEachReplaced(const Parts& before, const Parts& after, const auto& visit)
{
    for (const auto& [key, part] : after) {
        if (const auto old = before.find(key); old != before.end() && &*old->second != &*part) {
            visit(key, old->second, part);
        }
    }
}

} // namespace

ProjectDiff::ProjectDiff(const Project& before, const Project& after)
{
    forEachReplaced(before.maps, after.maps, [&](MapId id, const Shared<Map>& old, const Shared<Map>& now) {
        maps.emplace(id, MapDiff(old, now));
    });
    forEachReplaced(before.tilesets, after.tilesets,
                    [&](const auto&, const auto& old, const auto& now) { tilesets.push_back({old, now}); });
    forEachReplaced(before.templates, after.templates,
                    [&](const auto&, const auto& old, const auto& now) { templates.push_back({old, now}); });
    forEachReplaced(
        before.projectFiles, after.projectFiles,
        [&](const auto&, const auto& old, const auto& now) { projectFiles.push_back({old, now}); });
}

bool ProjectDiff::changesNothing() const
{
    const auto isSame = [](const auto& change) { return change.before == change.after; };
    return std::ranges::all_of(
               maps, [](const auto& entry) { return entry.second.before() == entry.second.after(); }) &&
           std::ranges::all_of(tilesets, isSame) && std::ranges::all_of(templates, isSame) &&
           std::ranges::all_of(projectFiles, isSame);
}

bool haveSameOwnContent(Map first, const Map& second)
{
    for (MapTileset& entry : first.tilesets) {
        if (const int index = second.indexOfTileset(entry.tileset->path); index >= 0) {
            entry.tileset = second.tilesets[index].tileset;
        }
    }
    first.savedAs = second.savedAs;
    first.projectFiles = second.projectFiles;
    return first == second;
}

} // namespace tileweld
