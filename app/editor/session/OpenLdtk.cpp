#include "editor/session/OpenProject.h"
#include "render/QtTypes.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/ldtk/OpaqueTiles.h"
#include "tileweld/model/ldtk/Levels.h"
#include "tileweld/rules/autolayer/Follow.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

// The part of OpenProject that holds an LDtk project, whose levels share one file and are saved together.
namespace tileweld {

Project OpenProject::takeLdtk(const LoadedLdtk& read, const LoadedLdtk* saved)
{
    const std::filesystem::path& file = read.project->path;
    std::map<std::string, MapId> ids;
    for (const auto& [id, map] : m_current.maps) {
        if (map->ldtkFile() != nullptr && map->path == file) {
            ids[map->levelIid] = id;
        }
    }
    const auto put = [&](Project& project, const LoadedLdtk& content) {
        setProjectFile(project, content.project);
        for (const LoadedMap& level : content.levels) {
            const auto [entry, isNew] = ids.try_emplace(level.map.levelIid, m_lastId + 1);
            m_lastId += isNew ? 1 : 0;
            addMap(project, entry->second,
                   isNew || !m_current.maps.contains(entry->second)
                       ? level.map
                       : withIdsOf(level.map, *m_current.maps.at(entry->second)));
        }
    };
    Project next = m_current;
    put(next, read);
    if (saved != nullptr) {
        put(m_onDisk, *saved);
    }
    for (const auto& [path, bytes] : *read.sources) {
        m_sharedVersions[path] = FileVersion::of(path);
    }
    std::vector<Message> faults;
    std::ranges::transform(read.broken, std::back_inserter(faults),
                           [](const auto& entry) { return entry.second; });
    for (const Shared<LayerDefinition>& layer : read.project->ldtk->layers) {
        std::ranges::move(ruleFaults(*read.project, *layer), std::back_inserter(faults));
    }
    for (const LoadedMap& level : read.levels) {
        const MapId id = ids.at(level.map.levelIid);
        FileState& state = m_fileStates[id] = {
            .path = file, .source = file, .level = level.map.level, .warnings = level.warnings};
        state.warnings.insert(state.warnings.end(), faults.begin(), faults.end());
        if (saved == &read) {
            m_onDisk.maps.at(id) = next.maps.at(id);
        }
        // One that a step has added must be there to be replaced.
        m_current.maps.try_emplace(id, next.maps.at(id));
    }
    for (const auto& [iid, id] : ids) {
        if (next.maps.contains(id)) {
            m_fileStates.at(id).ldtkSources = read.sources;
        } else {
            m_onDisk.maps.erase(id);
        }
    }
    return next;
}

void OpenProject::releaseLdtk(
    std::filesystem::path file) // NOLINT(performance-unnecessary-value-param): it goes.
{
    std::shared_ptr<const LdtkSources> sources;
    for (const auto& [id, map] : Project(m_current).maps) {
        if (map->ldtkFile() != nullptr && map->path == file) {
            sources = fileState(id).ldtkSources;
            remove(id);
        }
    }
    std::erase_if(m_sharedVersions,
                  [&](const auto& entry) { return isFileOfLdtk(entry.first, file, *sources); });
    m_current.projectFiles.erase(file);
    m_onDisk.projectFiles.erase(file);
}

bool OpenProject::isLdtkUnsaved(const std::filesystem::path& file) const
{
    const auto own = m_current.projectFiles.find(file);
    return own != m_current.projectFiles.end() && own->second->ldtk &&
           std::ranges::any_of(levelsOf(m_current, file), [this](MapId id) { return isUnsaved(id); });
}

void OpenProject::followLevelNames(const ProjectDiff& changes)
{
    bool hasChanged = false;
    for (const auto& [id, diff] : changes.projectFiles.empty() ? decltype(changes.maps)() : changes.maps) {
        if (const Map& map = *diff.after(); map.ldtkFile() != nullptr) {
            // One that has been removed must not be found by a name that another may take.
            const std::string name =
                findLevel(*map.ldtkFile(), map.levelIid) != nullptr ? map.level : map.levelIid;
            hasChanged = std::exchange(m_fileStates.at(id).level, name) != name || hasChanged;
        }
    }
    if (hasChanged) {
        QMetaObject::invokeMethod(this, &OpenProject::filesChanged, Qt::QueuedConnection);
    }
}

bool OpenProject::followEdit(const Project& before, Project& next)
{
    constexpr std::int64_t cellsInABlink = std::int64_t{1} << 20;
    const LdtkEditOptions options{stacksTiles, [](const Tileset& sheet) { return opaqueTilesOf(sheet); }};
    try {
        if (runLongWork && cellsToFollow(before, next) > cellsInABlink) {
            return runLongWork(
                [&](Progress& progress) { tileweld::followEdit(before, next, options, &progress); });
        }
        tileweld::followEdit(before, next, options);
        return true;
    } catch (const Error& error) {
        emit editRefused(toQt(Message{{}, error.message().place, error.message().cause}.text()));
        return false;
    }
}

} // namespace tileweld
