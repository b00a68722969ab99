#include "tileweld/edit/project/ProjectEdits.h"

#include "tileweld/edit/tilesets/Renumbering.h"

#include "tileweld/base/Text.h"
#include "tileweld/model/Instances.h"
#include <utility>

namespace tileweld {
namespace {

/// Until inheritTemplateTiles(). Such an instance follows its template, not the map's numbering.
void dropInheritedTiles(Map& map)
{
    map.changeObjectsIf(
        [&](const MapObject& object) {
            return object.objectTemplate && object.gid != 0 &&
                   object.gid == map.gidOf(*object.objectTemplate);
        },
        [](MapObject& object) { object.gid = 0; });
}

void renumberOwnUses(Map& map, int index, const Remaps& from)
{
    const MapTileset& entry = map.tilesets[index];
    dropInheritedTiles(map);
    renumberUses(map, index, mappingOnto(*entry.tileset, from));
    map.inheritTemplateTiles();
}

/// A tile that has no place any more keeps its number: a template cannot be without one.
TemplateRef renumberedTemplate(ObjectTemplate content, const Tileset& tileset, const Remaps& from)
{
    Gid& gid = content.object.gid;
    if (const int id = mappingOnto(tileset, from)(static_cast<int>(withoutFlags(gid)) - 1); id >= 0) {
        gid = (gid & gidFlags) | static_cast<Gid>(id + 1);
    }
    return content;
}

TemplateRef markedTemplate(ObjectTemplate content, const Tileset& old, const Tileset& now)
{
    setRemapsFollowed(content.object.properties, old, {});
    setRemapsFollowed(content.object.properties, now, remapsOf(now));
    return content;
}

/// One that was not in step with the old version is left for catchUp().
TemplateRef templateFollowing(const TemplateRef& content, const Tileset& old, const Tileset& now)
{
    const Remaps from = remapsOf(old);
    if (content->tileset != now.path || from == remapsOf(now) ||
        remapsFollowed(content->object.properties, old) != from) {
        return content;
    }
    return markedTemplate(*renumberedTemplate(*content, now, from), old, now);
}

void followTileset(Map& map, int index, const Shared<Tileset>& now)
{
    const Shared<Tileset> old = std::exchange(map.tilesets[index].tileset, now);
    makeRoomForTileset(map, index);
    const Remaps from = remapsOf(*old);
    if (from != remapsOf(*now) && !old->missing && !map.tilesets[index].onlyForTemplates &&
        remapsFollowed(map.properties, *old) == from) {
        renumberOwnUses(map, index, from);
        const Properties before = map.properties;
        setRemapsFollowed(map.properties, *old, {});
        // Until now a copy of this tileset may have gone by the same record.
        for (const MapTileset& entry : map.tilesets) {
            setRemapsFollowed(map.properties, *entry.tileset,
                              entry.tileset.sameAs(now) ? remapsOf(*now)
                                                        : remapsFollowed(before, *entry.tileset));
        }
    }
}

/// An inherited tile is left to inheritTemplateTiles().
void inheritAnew(const Map& map, MapObject& object, const TemplateRef& source)
{
    const Aspects own =
        overridesOf(object, templateGidOf(map, object)) & ~(object.gid == 0 ? Aspects{aspect::Tile} : 0U);
    object.objectTemplate = source;
    inheritAspects(object, ~own, 0);
    keepOverridden(object, own, templateGidOf(map, object));
}

void followTemplates(const Project& project, Map& map)
{
    const auto isOutdated = [&](const MapObject& object) {
        const auto own = object.objectTemplate ? project.templates.find(object.objectTemplate->path)
                                               : project.templates.end();
        return own != project.templates.end() && own->second.get() != object.objectTemplate.get();
    };
    std::vector<std::filesystem::path> tilesets;
    map.changeObjectsIf(isOutdated, [&](MapObject& object) {
        inheritAnew(map, object, project.templates.at(object.objectTemplate->path));
        tilesets.push_back(object.objectTemplate->tileset);
    });
    for (const std::filesystem::path& file : tilesets) {
        if (project.tilesets.contains(file) && map.indexOfTileset(file) < 0) {
            map.addTileset(project.tilesets.at(file), true);
        }
    }
    if (!tilesets.empty()) {
        map.inheritTemplateTiles();
    }
}

/// Whether `file` is the first world or Tiled project that is for this map.
bool joins(const Map& map, const ProjectFile& file)
{
    if (!map.level.empty() || file.isSettings() || file.ldtk) {
        return false;
    }
    return file.isWorld() ? map.worldFile() == nullptr &&
                                std::ranges::count(file.levels, map.place(), &WorldLevel::file) > 0
                          : map.tiledProject() == nullptr && isInFolder(map.place(), file.path.parent_path());
}

/// A map also takes the files that have been made for it since it was read: of `tileweld.json`, the nearest.
void followProjectFiles(const Project& project, Map& map)
{
    for (const auto& [path, file] : project.projectFiles) {
        const auto isReplaced = [&, &next = file](const Shared<ProjectFile>& own) {
            return own->path == next->path || (own->isSettings() && next->isSettings());
        };
        const auto own = std::ranges::find_if(map.projectFiles, isReplaced);
        const std::filesystem::path folder = path.parent_path();
        const bool isNearest =
            file->isSettings() && isInFolder(map.place(), folder) &&
            (own == map.projectFiles.end() || isInFolder(folder, (*own)->path.parent_path()));
        if (own != map.projectFiles.end() && ((*own)->path == path || isNearest)) {
            *own = file;
        } else if (isNearest || joins(map, *file)) {
            map.projectFiles.push_back(file);
        }
    }
}

void makeAllFollow(Project& project)
{
    for (auto& [id, map] : project.maps) {
        Map next = following(project, *map);
        const auto isSameVersion = [](const MapTileset& ours, const MapTileset& theirs) {
            return ours.tileset.sameAs(theirs.tileset);
        };
        if (!std::ranges::equal(next.tilesets, map->tilesets, isSameVersion) || next != *map) {
            map = std::move(next);
        }
    }
}

} // namespace

Map following(const Project& project, Map map)
{
    for (int index = 0; index < std::ssize(map.tilesets); ++index) {
        const auto own = project.tilesets.find(map.tilesets[index].tileset->path);
        if (own != project.tilesets.end() && !own->second.sameAs(map.tilesets[index].tileset)) {
            followTileset(map, index, own->second);
        }
    }
    followProjectFiles(project, map);
    if (!project.templates.empty()) {
        followTemplates(project, map);
    }
    return map;
}

void addMap(Project& project, MapId id, Map map)
{
    for (const MapTileset& entry : map.tilesets) {
        if (entry.tileset->path.has_root_directory() && !entry.tileset->missing) {
            project.tilesets.emplace(entry.tileset->path, entry.tileset);
        }
    }
    map.forEachObject([&](const MapObject& object) {
        const TemplateRef& source = object.objectTemplate;
        if (source && !source->missing && !project.templates.contains(source->path)) {
            const int index = map.indexOfTileset(source->tileset);
            const auto own = project.tilesets.find(source->tileset);
            project.templates[source->path] =
                index >= 0 && own != project.tilesets.end()
                    ? templateFollowing(source, *map.tilesets[index].tileset, *own->second)
                    : source;
        }
    });
    for (const Shared<ProjectFile>& file : map.projectFiles) {
        project.projectFiles.emplace(file->path, file);
    }
    project.maps.insert_or_assign(id, following(project, std::move(map)));
}

void setMap(Project& project, MapId id, Map map)
{
    const Shared<Map> before = project.maps.at(id);
    for (MapTileset& entry : map.tilesets) {
        const auto own = project.tilesets.find(entry.tileset->path);
        if (const int index = before->indexOfTileset(entry.tileset->path);
            index >= 0 && own != project.tilesets.end() && entry.tileset != own->second) {
            // The map's cells are still numbered for the old version, and follow below.
            setTileset(project, std::exchange(entry.tileset, own->second));
        }
    }
    for (const Shared<ProjectFile>& file : map.projectFiles) {
        if (const auto own = project.projectFiles.find(file->path);
            own != project.projectFiles.end() && own->second != file) {
            setProjectFile(project, file);
        }
    }
    addMap(project, id, std::move(map));
}

void setProjectFile(Project& project, const Shared<ProjectFile>& file)
{
    project.projectFiles.insert_or_assign(file->path, file);
    makeAllFollow(project);
}

void setTileset(Project& project, const Shared<Tileset>& tileset)
{
    Shared<Tileset>& own = project.tilesets.try_emplace(tileset->path, tileset).first->second;
    const Shared<Tileset> old = std::exchange(own, tileset);
    for (auto& [path, content] : project.templates) {
        content = templateFollowing(content, *old, *tileset);
    }
    makeAllFollow(project);
}

void setTemplate(Project& project, const TemplateRef& content)
{
    project.templates[content->path] = content;
    makeAllFollow(project);
}

void catchUp(Project& project, MapId id, int tilesetIndex, bool renumbers)
{
    Map map = *project.maps.at(id);
    const Shared<Tileset> tileset = map.tilesets[tilesetIndex].tileset;
    if (!map.tilesets[tilesetIndex].onlyForTemplates) {
        if (renumbers) {
            makeRoomForTileset(map, tilesetIndex);
            renumberOwnUses(map, tilesetIndex, remapsFollowed(map.properties, *tileset));
        }
        setRemapsFollowed(map.properties, *tileset, remapsOf(*tileset));
    }
    map.forEachObject([&](const MapObject& object) {
        if (const TemplateRef& source = object.objectTemplate; source && source->tileset == tileset->path) {
            if (const Remaps from = remapsFollowed(source->object.properties, *tileset);
                from != remapsOf(*tileset)) {
                project.templates[source->path] = markedTemplate(
                    renumbers ? *renumberedTemplate(*source, *tileset, from) : *source, *tileset, *tileset);
            }
        }
    });
    project.maps.at(id) = std::move(map);
    makeAllFollow(project);
}

} // namespace tileweld
