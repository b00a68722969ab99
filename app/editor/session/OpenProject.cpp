#include "editor/session/OpenProject.h"

#include "tileweld/base/Text.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/project/Replay.h"
#include "tileweld/edit/project/ThreeWay.h"
#include "tileweld/edit/project/TypeChange.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/model/Remaps.h"

namespace tileweld {
namespace {

using FilePath = std::filesystem::path;

template <typename Parts>
bool differsOnDisk(const Parts& current, const Parts& onDisk, const FilePath& file)
{
    return current.contains(file) && (!onDisk.contains(file) || onDisk.at(file) != current.at(file));
}

/// Gives both projects what was read, and `current` its unsaved changes again. False if those clash.
template <typename Part, typename Parts>
bool mergeFromDisk(const Part& read, Parts Project::* parts, void (*set)(Project&, const Part&),
                   Project& current, Project& onDisk)
{
    const Part live = (current.*parts).at(read->path);
    const auto saved = (onDisk.*parts).find(read->path);
    if (saved == (onDisk.*parts).end() && live != read) {
        return false;
    }
    ThreeWayMerge merge;
    set(current, saved != (onDisk.*parts).end() && live != saved->second
                     ? merge.merged(*saved->second, *read, *live)
                     : read);
    set(onDisk, read);
    return merge.conflicts.empty();
}

} // namespace

bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second)
{
    std::error_code ignored;
    return !first.empty() && (first == second || std::filesystem::equivalent(first, second, ignored));
}

void OpenProject::showStep(Project next, const ProjectDiff& changes)
{
    for (const auto& [before, after] : changes.projectFiles) {
        try {
            std::ranges::move(typeChangesBetween(before, *after),
                              std::back_inserter(m_typeChanges[after->path]));
        } catch (const Error&) {
            continue; // A reload may bring names that no edit would allow.
        }
    }
    announce(std::move(next), changes);
}

void OpenProject::announce(Project next, const ProjectDiff& changes)
{
    m_current = std::move(next);
    learnNewSharedFiles();
    followLevelNames(changes);
    emit changed(changes);
}

void OpenProject::show(Project next)
{
    const ProjectDiff changes(m_current, next);
    announce(std::move(next), changes);
}

void OpenProject::learnNewSharedFiles()
{
    const auto learn = [this](const auto& current, auto& onDisk, const auto& read) {
        for (const auto& [file, part] : current) {
            if (m_sharedVersions.contains(file)) {
                continue;
            }
            m_sharedVersions[file] = FileVersion::of(file);
            try {
                if (!onDisk.contains(file)) {
                    onDisk.emplace(file, read(file, readOptions()));
                }
            } catch (const Error&) {
                continue; // Then it is unsaved.
            }
        }
    };
    learn(m_current.tilesets, m_onDisk.tilesets, readTileset);
    learn(m_current.templates, m_onDisk.templates, readTemplate);
    // One that is not there says as much as an empty one.
    learn(m_current.projectFiles, m_onDisk.projectFiles,
          [](const FilePath& file, const ReadOptions& options) {
              return options.files->exists(file) ? readProjectFile(file, *options.files)
                                                 : ProjectFile{.path = file};
          });
}

MapId OpenProject::add(Map map, FileState state, bool isOnDisk)
{
    const MapId id = ++m_lastId;
    for (const auto& [file, version] : state.versions) {
        if (const auto known = m_sharedVersions.find(file);
            isOnDisk && known != m_sharedVersions.end() && known->second != version) {
            takeFromDisk(file);
        }
    }
    if (isOnDisk) {
        Project onDisk = m_onDisk;
        catchUpWhereUnaffected(map);
        addMap(onDisk, id, std::move(map));
        map = *onDisk.maps.at(id);
        // Only a part that has just been read from its file is known to be there.
        const auto dropUnread = [&](auto& parts, const auto& known) {
            std::erase_if(parts, [&](const auto& part) {
                return !known.contains(part.first) &&
                       (!state.versions.contains(part.first) || m_sharedVersions.contains(part.first));
            });
        };
        dropUnread(onDisk.tilesets, m_onDisk.tilesets);
        dropUnread(onDisk.templates, m_onDisk.templates);
        dropUnread(onDisk.projectFiles, m_onDisk.projectFiles);
        m_onDisk = std::move(onDisk);
    }
    Project next = m_current;
    addMap(next, id, std::move(map));
    show(std::move(next));
    setFileState(id, std::move(state));
    return id;
}

void OpenProject::addTileset(const Shared<Tileset>& tileset)
{
    if (!m_current.tilesets.contains(tileset->path)) {
        m_onDisk.tilesets.emplace(tileset->path, tileset);
        Project next = m_current;
        next.tilesets.emplace(tileset->path, tileset);
        show(std::move(next));
    }
}

void OpenProject::addTemplate(const TemplateRef& content)
{
    setTemplate(m_onDisk, content);
    // It follows a remap that is not saved yet.
    Project remapped{.tilesets = m_onDisk.tilesets, .templates = {{content->path, content}}};
    if (m_current.tilesets.contains(content->tileset)) {
        setTileset(remapped, m_current.tilesets.at(content->tileset));
    } else if (!content->tileset.empty()) {
        try {
            addTileset(readTileset(content->tileset, readOptions()));
        } catch (const Error&) {
            m_sharedVersions.erase(content->tileset); // Then it cannot be placed, which says why.
        }
    }
    Project next = m_current;
    setTemplate(next, remapped.templates.at(content->path));
    m_sharedVersions[content->path] = FileVersion::of(content->path);
    show(std::move(next));
}

void OpenProject::remove(MapId id)
{
    m_current.maps.erase(id);
    m_onDisk.maps.erase(id);
    m_fileStates.erase(id);
}

void OpenProject::release(MapId id, const std::set<MapId>& stillOpen)
{
    if (stillOpen.empty()) {
        m_current = m_onDisk = {};
        m_fileStates.clear();
        m_sharedVersions.clear();
        m_typeChanges.clear();
        return;
    }
    std::set<FilePath> used;
    for (const MapId open : stillOpen) {
        used.merge(sharedFilesOf(open));
    }
    if (const ProjectFile* ldtk = m_current.maps.at(id)->ldtkFile();
        ldtk != nullptr && used.contains(ldtk->path)) {
        return;
    }
    // A map stays, as it is on disk, for as long as a step of another tab may remap it or rename in it.
    std::optional<ProjectFile> world;
    if (const ProjectFile* own = m_current.maps.at(id)->worldFile()) {
        world = withSavedSizes(*own, [id](MapId level) { return level == id; });
    }
    if (const ProjectFile* ldtk = m_current.maps.at(id)->ldtkFile()) {
        releaseLdtk(ldtk->path);
    } else if (m_onDisk.maps.contains(id) && !fileState(id).path.empty()) {
        const ProjectFile* types = m_current.maps.at(id)->tiledProject();
        addMap(m_current, id,
               types != nullptr && used.contains(types->path) ? savedAndRenamed(id) : *m_onDisk.maps.at(id));
    } else {
        remove(id);
    }
    for (const auto& [other, map] : Project(m_current).maps) {
        const bool isTyped = map->typesFile() != nullptr && used.contains(map->typesFile()->path);
        if (!stillOpen.contains(other) && !isTyped &&
            std::ranges::none_of(
                map->tilesets, [&](const MapTileset& entry) { return used.contains(entry.tileset->path); })) {
            remove(other);
        }
    }
    Project next = m_current;
    if (world) {
        setProjectFile(next, *world);
    }
    std::erase_if(m_typeChanges, [&](const auto& entry) { return !used.contains(entry.first); });
    for (const auto& [file, tileset] : m_current.tilesets) {
        if (!used.contains(file) && m_onDisk.tilesets.contains(file)) {
            setTileset(next, m_onDisk.tilesets.at(file));
        } else if (!used.contains(file)) {
            next.tilesets.erase(file);
            m_sharedVersions.erase(file);
        }
    }
    for (const auto& [file, content] : m_onDisk.templates) {
        if (!used.contains(file) && !used.contains(content->tileset)) {
            setTemplate(next, content);
        }
    }
    for (const auto& [file, content] : m_onDisk.projectFiles) {
        if (!used.contains(file)) {
            setProjectFile(next, content);
        }
    }
    restoreRemovedTiles(next, m_current, m_onDisk);
    show(std::move(next));
}

std::optional<MapId> OpenProject::findMap(const FilePath& source, const std::string& level) const
{
    for (const auto& [id, state] : m_fileStates) {
        if (state.level == level && isSameFile(state.source, source)) {
            return id;
        }
    }
    return std::nullopt;
}

void OpenProject::setFileState(MapId id, FileState state)
{
    std::erase_if(state.versions,
                  [this](const auto& entry) { return m_sharedVersions.contains(entry.first); });
    m_fileStates[id] = std::move(state);
    emit filesChanged();
}

ReadOptions OpenProject::readOptions() const
{
    ReadOptions options{.opened = m_opened};
    for (const auto& [file, version] : m_sharedVersions) {
        if (file.extension() != ".ldtkl") {
            options.knownFiles.push_back(file);
        }
    }
    return options;
}

bool OpenProject::isUnsaved(MapId id) const
{
    const Shared<Map>& map = m_current.maps.at(id);
    const auto saved = m_onDisk.maps.find(id);
    return saved == m_onDisk.maps.end() ||
           (!saved->second.sameAs(map) && !haveSameOwnContent(*saved->second, *map));
}

Map OpenProject::savedAndRenamed(MapId id) const
{
    Map map = *m_onDisk.maps.at(id);
    if (const ProjectFile* types = map.tiledProject();
        types != nullptr && m_typeChanges.contains(types->path)) {
        for (const TypeChange& change : m_typeChanges.at(types->path)) {
            change.applyTo(map);
        }
    }
    return map;
}

ProjectFile OpenProject::withSavedSizes(ProjectFile world, const std::function<bool(MapId)>& wants) const
{
    const auto savedWorld = m_onDisk.projectFiles.find(world.path);
    for (const auto& [id, saved] : m_onDisk.maps) {
        if (savedWorld == m_onDisk.projectFiles.end() || !wants(id) || !m_current.maps.contains(id) ||
            saved->grid.cells() == m_current.maps.at(id)->grid.cells()) {
            continue;
        }
        const WorldLayout& listed = savedWorld->second->levels;
        const auto before = std::ranges::find(listed, fileState(id).path, &WorldLevel::file);
        if (const auto now = std::ranges::find(world.levels, fileState(id).path, &WorldLevel::file);
            before != listed.end() && now != world.levels.end()) {
            *now = *before;
        }
    }
    return world;
}

std::set<FilePath> OpenProject::filesCarriedBy(const Map& map) const
{
    const ProjectFile* types = map.tiledProject();
    std::set<FilePath> files;
    if (types != nullptr && differsOnDisk(m_current.projectFiles, m_onDisk.projectFiles, types->path)) {
        files = filesTypedBy(m_current, types->path);
    }
    const FilePath folder =
        (map.projectFiles.empty() ? map.place() : map.projectFiles.front()->path).parent_path();
    for (const auto& [file, content] : m_current.templates) {
        const auto now = m_current.tilesets.find(content->tileset);
        const auto saved = m_onDisk.tilesets.find(content->tileset);
        // One that has followed a remap is saved with its tileset.
        if (m_onDisk.templates.contains(file) && m_onDisk.templates.at(file) != content && !folder.empty() &&
            isInFolder(file, folder) &&
            (now == m_current.tilesets.end() || saved == m_onDisk.tilesets.end() ||
             remapsOf(*now->second) == remapsOf(*saved->second))) {
            files.insert(file);
        }
    }
    return files;
}

std::set<FilePath> OpenProject::sharedFilesOf(MapId id) const
{
    const Map& map = *m_current.maps.at(id);
    std::set<FilePath> files = filesCarriedBy(map);
    for (const MapTileset& entry : map.tilesets) {
        files.insert(entry.tileset->path);
    }
    for (const Shared<ProjectFile>& file : map.projectFiles) {
        files.insert(file->path);
    }
    if (!m_current.templates.empty()) {
        const ObjectTemplate* last = nullptr;
        map.forEachObject([&](const MapObject& object) {
            if (object.objectTemplate &&
                std::exchange(last, object.objectTemplate.get()) != object.objectTemplate.get()) {
                files.insert(last->path);
            }
        });
    }
    std::erase_if(files, [this](const FilePath& file) { return !m_sharedVersions.contains(file); });
    return files;
}

std::set<FilePath> OpenProject::unsavedSharedFilesOf(MapId id) const
{
    std::set<FilePath> files = sharedFilesOf(id);
    std::erase_if(files, [this](const FilePath& file) {
        return !differsOnDisk(m_current.tilesets, m_onDisk.tilesets, file) &&
               !differsOnDisk(m_current.templates, m_onDisk.templates, file) &&
               !differsOnDisk(m_current.projectFiles, m_onDisk.projectFiles, file) && !isLdtkUnsaved(file);
    });
    return files;
}

bool OpenProject::takeFromDisk(const FilePath& file)
{
    const FileVersion version = FileVersion::of(file);
    Project next = m_current;
    Project onDisk = m_onDisk;
    try {
        if (m_current.tilesets.contains(file)) {
            if (!mergeFromDisk(Shared(readTileset(file, readOptions())), &Project::tilesets, setTileset, next,
                               onDisk) ||
                std::ranges::any_of(m_current.maps, [&](const auto& map) {
                    return tilesWithoutPlace(*map.second, next) > 0;
                })) {
                return false;
            }
            keepWhatARemapLeftBehind(onDisk);
            restoreRemovedTiles(next, m_current, m_onDisk);
        } else if (m_current.projectFiles.contains(file) && !m_current.projectFiles.at(file)->ldtk) {
            const Shared<ProjectFile> read = readProjectFile(file, diskFiles());
            // Its notes have become part of the LDtk levels, which only a reload reads again.
            const bool hasOtherNotes = read->ldtkNotes != m_current.projectFiles.at(file)->ldtkNotes &&
                                       std::ranges::any_of(m_current.projectFiles, [](const auto& entry) {
                                           return entry.second->ldtk.has_value();
                                       });
            if (hasOtherNotes || !mergeFromDisk(read, &Project::projectFiles, setProjectFile, next, onDisk)) {
                return false;
            }
        } else if (!m_current.templates.contains(file)) {
            return false;
        } else {
            const TemplateRef read = readTemplate(file, readOptions());
            if (differsOnDisk(next.templates, onDisk.templates, file) && read != next.templates.at(file)) {
                return false;
            }
            if (!read->tileset.empty() && !next.tilesets.contains(read->tileset)) {
                const Shared<Tileset> tileset = readTileset(read->tileset, readOptions());
                setTileset(next, tileset);
                setTileset(onDisk, tileset);
            }
            setTemplate(next, read);
            setTemplate(onDisk, read);
        }
    } catch (const Error&) {
        return false;
    }
    m_onDisk = std::move(onDisk);
    m_sharedVersions[file] = version;
    show(std::move(next));
    return true;
}

void OpenProject::keepWhatARemapLeftBehind(Project& onDisk) const
{
    for (auto& [id, map] : onDisk.maps) {
        if (const Shared<Map>& old = m_onDisk.maps.at(id);
            old->properties != map->properties && fileState(id).isUpToDate()) {
            map = old;
        }
    }
    for (auto& [file, content] : onDisk.templates) {
        if (FileVersion::of(file) == m_sharedVersions.at(file)) {
            content = m_onDisk.templates.at(file);
        }
    }
}

void OpenProject::forgetContentOf(const FilePath& file, const FileVersion& version)
{
    m_onDisk.tilesets.erase(file);
    m_onDisk.templates.erase(file);
    m_onDisk.projectFiles.erase(file);
    if (m_sharedVersions.contains(file)) {
        m_sharedVersions[file] = version;
    }
    for (auto& [id, state] : m_fileStates) {
        if (state.versions.contains(file)) {
            state.versions[file] = version;
            m_onDisk.maps.erase(id);
        }
        std::erase(state.changedOutside, file);
    }
    emit filesChanged();
}

void OpenProject::setOnDisk(Project onDisk, const FileVersions& versions)
{
    m_onDisk = std::move(onDisk);
    for (const auto& [file, version] : versions) {
        m_typeChanges.erase(file);
        if (m_sharedVersions.contains(file) || file.extension() == ".ldtkl") {
            m_sharedVersions[file] = version;
        }
        for (auto& [id, state] : m_fileStates) {
            if (state.path == file && !state.ldtkSources) {
                state.versions[file] = version;
            }
            std::erase(state.changedOutside, file);
        }
    }
    emit filesChanged();
}

} // namespace tileweld
