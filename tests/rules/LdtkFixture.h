#pragma once

#include "tests/support/TestFiles.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/ldtk/ReplayCheck.h"
#include "tileweld/edit/objects/MapObjects.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/project/TypeChange.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/ldtk/OpaqueTiles.h"
#include "tileweld/model/ldtk/Fields.h"
#include "tileweld/model/ldtk/Levels.h"
#include "tileweld/rules/autolayer/Follow.h"

namespace tileweld::test {

inline std::filesystem::path ldtkSample()
{
    return projectFile("resources/samples/moss-caves/moss-caves.ldtk");
}

inline Layer& ldtkLayer(Map& map, std::string_view name)
{
    const auto found = std::ranges::find(map.layers, name, &Layer::name);
    if (found == map.layers.end()) {
        throw std::runtime_error("There is no layer " + std::string(name));
    }
    return *found;
}

/// As a brush does it. 0 erases.
inline void paintValue(Map& map, std::string_view layerName, Cell cell, int value)
{
    Layer& layer = ldtkLayer(map, layerName);
    const LayerDefinition& definition = *layer.ldtk->definition;
    layer.as<TileLayer>()->cells.set(
        cell, value == 0 ? 0
                         : layer.ldtk->parts.firstValueGid +
                               static_cast<Gid>(definition.findValue(value) - definition.values.data()));
}

/// An LDtk project that is edited as the editor does it. Its levels are numbered from 0.
class LdtkFixture {
public:
    /// `changed` stand in for files on disk.
    explicit LdtkFixture(std::filesystem::path path = ldtkSample(), const LdtkSources& changed = {})
        : file(std::move(path))
    {
        MemoryFiles files(&diskFiles());
        files.contents = changed;
        loaded = readLdtk(file, {.files = &files});
        project.projectFiles[file] = loaded.project;
        for (const LoadedMap& level : loaded.levels) {
            addMap(project, static_cast<MapId>(project.maps.size()), level.map);
        }
    }

    Map map(MapId level = 0) const { return *project.maps.at(level); }
    const ProjectFile& definitions() const { return *project.projectFiles.at(file); }

    /// Throws Error if it is refused.
    ProjectDiff editProject(const std::function<void(Project&)>& change)
    {
        Project next = project;
        change(next);
        followEdit(project, next, options);
        return {std::exchange(project, next), next};
    }

    ProjectDiff edit(const std::function<void(Map&)>& change, MapId level = 0)
    {
        Map changed = map(level);
        change(changed);
        return editProject([&](Project& next) { setMap(next, level, changed); });
    }

    std::string obstacleTo(const ProjectDiff& step, Direction direction = Direction::Undo) const
    {
        return obstacleToReplay(project, replayed(project, step, direction).project, step, direction);
    }

    /// Returns the conflicts.
    std::set<std::string> undo(const ProjectDiff& step)
    {
        Replayed result = replayed(project, step, Direction::Undo);
        followReplay(project, result.project, step, Direction::Undo);
        project = result.project;
        return result.conflicts;
    }

    LdtkSources saved() const
    {
        LdtkSources files = *loaded.sources;
        for (FileContent& content : serializeLdtk(ldtkContentOf(project, file), *loaded.sources, file)) {
            files[content.path] = std::move(content.bytes);
        }
        return files;
    }

    LdtkFixture reopened() const { return LdtkFixture(file, saved()); }

    std::filesystem::path file;
    LoadedLdtk loaded;
    Project project;
    LdtkEditOptions options{.opaqueTilesOf = [](const Tileset& sheet) { return opaqueTilesOf(sheet); }};
};

inline const MapObject& entityOf(const LdtkFixture& fixture, MapId level, const std::string& name)
{
    const MapObject* found = nullptr;
    fixture.project.maps.at(level)->forEachObject(
        [&](const MapObject& entity) { found = entity.className == name ? &entity : found; });
    if (found == nullptr) {
        throw std::runtime_error("There is no " + name);
    }
    return *found;
}

inline void setField(LdtkFixture& fixture, MapId level, const std::string& entity, const std::string& name,
                     const PropertyValue& value)
{
    fixture.edit(
        [&](Map& map) {
            changeObjects(map, {entityOf(fixture, level, entity).id},
                          [&](MapObject& object) { setSetting(object.properties, name, value); });
        },
        level);
}

inline void changeType(LdtkFixture& fixture, const std::string& name,
                       const std::function<void(PropertyType&)>& change)
{
    std::vector<PropertyType> types = fixture.definitions().types;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(types, name, &PropertyType::name) - types.begin());
    change(types[index]);
    updateMembers(types);
    fixture.editProject([&](Project& project) {
        TypeChange(project.projectFiles.at(fixture.file), index, types[index]).applyTo(project);
    });
}

inline MapId addLevel(LdtkFixture& fixture, const Bounds& area, MapId beside = 0)
{
    auto [map, entry] = newLdtkLevel(fixture.map(beside), area);
    redrawAutoLayers(map);
    const auto id = static_cast<MapId>(fixture.project.maps.size());
    addMap(fixture.project, id, map);
    fixture.editProject([&, &added = entry](Project& project) {
        editLdtkLayout(project, fixture.file, [&](WorldLayout& levels) { levels.push_back(added); });
    });
    return id;
}

inline std::vector<std::filesystem::path> sharedLdtkProjects()
{
    std::vector<std::filesystem::path> files;
    for (const char* folder : {"rules/ldtk", "real/ldtk"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedMapFile(folder))) {
            if (isLdtkName(entry.path())) {
                files.push_back(entry.path().lexically_normal());
            }
        }
    }
    return files;
}

} // namespace tileweld::test
