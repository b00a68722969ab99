#include "editor/features/files/SavePlan.h"

#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/Remaps.h"
#include "tileweld/model/ldtk/Levels.h"

namespace tileweld {
namespace {

/// A rename is saved with the maps that have followed it. Other tabs' own changes stay unsaved.
void addMapsCarriedByTypes(const Session& session, const std::filesystem::path& tiledProject, Project& onDisk,
                           std::map<MapId, std::filesystem::path>& maps)
{
    const OpenProject& project = session.project();
    for (const auto& [id, map] : project.current().maps) {
        if (map->tiledProject() != nullptr && map->tiledProject()->path == tiledProject &&
            onDisk.maps.contains(id) && project.isUnsaved(id) && !project.fileState(id).path.empty()) {
            addMap(onDisk, id, session.findDocument(id) == nullptr ? *map : project.savedAndRenamed(id));
            maps[id] = project.fileState(id).path;
        }
    }
}

} // namespace

bool hasUnsavedRemap(const OpenProject& project, const std::filesystem::path& file)
{
    const auto& current = project.current().tilesets;
    const auto& onDisk = project.onDisk().tilesets;
    return current.contains(file) &&
           remapsOf(*current.at(file)) != (onDisk.contains(file) ? remapsOf(*onDisk.at(file)) : Remaps());
}

SavePlan planSave(const Session& session, const Document& document, const std::filesystem::path& file)
{
    const OpenProject& project = session.project();
    const Project& current = project.current();
    SavePlan plan{project.onDisk()};
    std::set<std::filesystem::path> shared = project.unsavedSharedFilesOf(document.id());
    std::map<MapId, std::filesystem::path> maps;
    for (const auto& [path, tileset] : current.tilesets) {
        if (!shared.contains(path)) {
            continue;
        }
        setTileset(plan.onDisk, tileset);
        plan.files[path] = [content = tileset](Progress&) {
            return serializeTileset(*content, content->path);
        };
        if (!hasUnsavedRemap(project, path)) {
            continue;
        }
        for (const auto& [id, map] : plan.onDisk.maps) {
            if (map->indexOfTileset(path) >= 0 && !project.fileState(id).path.empty()) {
                maps[id] = project.fileState(id).path;
            }
        }
        for (const auto& [templatePath, content] : current.templates) {
            if (content->tileset == path) {
                shared.insert(templatePath);
            }
        }
    }
    for (const auto& [path, content] : current.templates) {
        const auto& saved = project.onDisk().templates;
        if (shared.contains(path) && (!saved.contains(path) || saved.at(path) != content)) {
            setTemplate(plan.onDisk, content);
            plan.files[path] = [value = content](Progress&) { return serializeTemplate(*value); };
        }
    }
    for (const auto& [path, content] : current.projectFiles) {
        if (shared.contains(path) && !content->ldtk) {
            // A level's place in its world is saved with its size.
            const Shared<ProjectFile> value = project.withSavedSizes(
                *content, [&](MapId id) { return id != document.id() || file != document.filePath(); });
            setProjectFile(plan.onDisk, value);
            plan.files[path] = [value](Progress&) { return SerializedFile{serializeProjectFile(*value)}; };
            addMapsCarriedByTypes(session, path, plan.onDisk, maps);
        }
    }
    const auto write = [&](MapId id, const std::filesystem::path& path) {
        plan.files[path] = [map = plan.onDisk.maps.at(id), path](Progress& progress) {
            Map saved = *map;
            if (saved.path.empty()) {
                anchorExportTargets(saved, path);
            }
            return serializeMap(saved, path, &progress);
        };
    };
    for (const auto& [id, path] : maps) {
        if (session.findDocument(id) == nullptr) {
            addMap(plan.onDisk, id, *current.maps.at(id));
        }
        if (!haveSameOwnContent(*plan.onDisk.maps.at(id), *project.onDisk().maps.at(id))) {
            write(id, path);
        }
    }
    // Last, since it may replace one of those. Under a new name, the old file has followed a remap above.
    if (const std::shared_ptr<const LdtkSources> sources = document.fileState().ldtkSources) {
        setProjectFile(plan.onDisk, current.projectFiles.at(file));
        for (const MapId id : levelsOf(current, file)) {
            addMap(plan.onDisk, id, *current.maps.at(id));
        }
        plan.ldtk = ldtkContentOf(current, file);
        plan.ldtkSources = sources;
        for (const auto& [path, version] : project.sharedVersions()) {
            if (isFileOfLdtk(path, file, *sources)) {
                plan.paths.insert(path);
            }
        }
    } else {
        addMap(plan.onDisk, document.id(), document.map());
        write(document.id(), file);
    }
    std::ranges::transform(plan.files, std::inserter(plan.paths, plan.paths.end()),
                           [](const auto& entry) { return entry.first; });
    return plan;
}

} // namespace tileweld
