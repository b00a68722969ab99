#include "editor/features/files/Opening.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/References.h"
#include "editor/widgets/Background.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/project/FileRole.h"
#include "tileweld/model/Remaps.h"
#include "tileweld/model/ldtk/Levels.h"
#include <QMainWindow>

namespace tileweld {

namespace {

/// Whether the work was done.
bool tryReading(Editor& editor, const std::filesystem::path& file, const std::function<void(Progress&)>& work)
{
    const QString name = toQt(file.has_filename() ? file.filename() : file);
    try {
        return runWithProgress(editor.window(), Editor::tr("Opening %1…").arg(name), work);
    } catch (const std::exception& error) {
        editor.showError(Editor::tr("%1 could not be opened.").arg(name), toQt(error));
        return false;
    }
}

void loadPictures(Editor& editor, const Map& map, Progress& progress)
{
    const std::vector<const Image*> images = imagesOf(map);
    for (std::size_t index = 0; index < images.size(); ++index) {
        Progress::report(&progress, static_cast<double>(index) / static_cast<double>(images.size()));
        editor.images().image(*images[index]);
    }
}

/// Loads the whole project, unless it is loaded. Without a name it shows the first level.
Document* openLdtkLevel(Editor& editor, std::filesystem::path file, const std::string& level)
{
    OpenProject& project = editor.project();
    for (const auto& [path, content] : project.current().projectFiles) {
        file = content->ldtk && isSameFile(path, file) ? path : file;
    }
    const QString failure =
        Editor::tr("%1 could not be opened.").arg(level.empty() ? toQt(file.filename()) : toQt(level));
    if (!project.current().projectFiles.contains(file)) {
        const std::optional<LoadedLdtk> loaded = loadLdtk(editor, file);
        if (!loaded) {
            return nullptr;
        }
        const bool isThere = std::ranges::any_of(
            loaded->levels, [&](const LoadedMap& one) { return level.empty() || one.map.level == level; });
        if (isThere) {
            project.show(project.takeLdtk(*loaded, &*loaded));
        }
    }
    const std::vector<MapId> levels = levelsOf(project.current(), file);
    if (const std::optional<MapId> id =
            level.empty() && !levels.empty() ? levels.front() : project.findMap(file, level)) {
        return &editor.showMap(*id);
    }
    // Reading it alone says what is wrong with it.
    const auto read = [&, options = project.readOptions()](Progress&) mutable {
        const MapSource source(file, options);
        options.level = level.empty() && !source.levelNames().empty() ? source.levelNames().front() : level;
        source.read(options);
    };
    if (tryReading(editor, file, read)) {
        editor.showError(
            failure,
            Editor::tr("The project as it is open has no such level. If it has changed on disk, reload it."));
    }
    return nullptr;
}

bool reloadLdtk(Editor& editor, Document& document)
{
    OpenProject& project = editor.project();
    const std::optional<LoadedLdtk> loaded = loadLdtk(editor, document.map().path);
    if (!loaded) {
        return false;
    }
    Project next = project.takeLdtk(*loaded, &*loaded);
    Project onDisk = project.onDisk();
    FileVersions taken;
    if (const ProjectFile* settings =
            loaded->levels.empty() ? nullptr : loaded->levels.front().map.settingsFile()) {
        setProjectFile(next, *settings);
        setProjectFile(onDisk, *settings);
        taken[settings->path] = FileVersion::of(settings->path);
    }
    project.setOnDisk(std::move(onDisk), taken);
    document.replaceWithFiles(Editor::tr("Reload"), std::move(next));
    return true;
}

} // namespace

std::optional<LoadedMap> loadMap(Editor& editor, const std::filesystem::path& file, const Files& files)
{
    ReadOptions options = editor.project().readOptions();
    options.files = &files;
    std::optional<LoadedMap> loaded;
    const bool isRead = tryReading(editor, file, [&](Progress& progress) {
        options.progress = &progress;
        loaded = readMap(file, options);
        loadPictures(editor, loaded->map, progress);
    });
    return isRead ? loaded : std::nullopt;
}

std::optional<LoadedLdtk> loadLdtk(Editor& editor, const std::filesystem::path& file, const Files& files)
{
    std::optional<LoadedLdtk> loaded;
    const bool isRead = tryReading(editor, file, [&, opened = editor.project().opened()](Progress& progress) {
        loaded = readLdtk(file, {.progress = &progress, .opened = opened, .files = &files});
        if (!loaded->levels.empty()) {
            loadPictures(editor, loaded->levels.front().map, progress);
        }
    });
    return isRead ? std::move(loaded) : std::nullopt;
}

FileState fileStateOf(const LoadedMap& loaded, const std::filesystem::path& file)
{
    FileState state{.path = file, .source = file, .name = toQt(file.stem()), .warnings = loaded.warnings};
    for (const std::filesystem::path& source : loaded.sourceFiles) {
        state.versions[source] = FileVersion::of(source);
    }
    return state;
}

Document* openFile(Editor& editor, const std::filesystem::path& file)
{
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(file, ignored).lexically_normal();
    if (std::ranges::any_of(editor.fileHandlers(), [&](const auto& handle) { return handle(path); })) {
        return nullptr;
    }
    return openLevel(editor, path, {});
}

Document* openLevel(Editor& editor, const std::filesystem::path& file, const std::string& level)
{
    if (!level.empty() || isLdtkName(file) || roleOf(file, diskFiles()) == FileRole::LdtkProject) {
        return openLdtkLevel(editor, file, level);
    }
    OpenProject& project = editor.project();
    if (const std::optional<MapId> id = project.findMap(file)) {
        if (editor.findDocument(*id) != nullptr || project.fileState(*id).isUpToDate()) {
            return &editor.showMap(*id);
        }
        project.remove(*id);
    }
    const std::optional<LoadedMap> loaded = loadMap(editor, file);
    if (loaded && loaded->map.ldtkFile() != nullptr) {
        return openLdtkLevel(editor, file, level);
    }
    return loaded ? &editor.addDocument(loaded->map, fileStateOf(*loaded, file)) : nullptr;
}

bool reload(Editor& editor, Document& document, ReloadScope scope)
{
    editor.tools().cancel();
    if (document.map().ldtkFile() != nullptr) {
        return reloadLdtk(editor, document);
    }
    const FileState before = document.fileState();
    std::optional<LoadedMap> loaded = loadMap(editor, before.source);
    if (!loaded) {
        return false;
    }
    OpenProject& project = editor.project();
    const FileState state = fileStateOf(*loaded, before.source);
    FileVersions taken;
    for (const auto& [file, known] : FileVersions(project.sharedVersions())) {
        const bool isUsedElsewhere =
            std::ranges::any_of(editor.documents(), [&, &shared = file](const auto& other) {
                return other.get() != &document && project.sharedFilesOf(other->id()).contains(shared);
            });
        if (const auto now = state.versions.find(file); now != state.versions.end()) {
            const bool clashes = now->second != known && !project.takeFromDisk(file);
            if (scope == ReloadScope::Everything && (clashes || !isUsedElsewhere)) {
                taken.insert(*now);
            }
        }
    }
    catchUpWhereUnaffected(loaded->map);
    Project read;
    addMap(read, document.id(), loaded->map);
    const auto withWhatWasRead = [&](Project target) {
        for (const auto& [file, version] : taken) {
            if (read.tilesets.contains(file)) {
                setTileset(target, read.tilesets.at(file));
            } else if (read.templates.contains(file)) {
                setTemplate(target, read.templates.at(file));
            } else if (read.projectFiles.contains(file)) {
                setProjectFile(target, read.projectFiles.at(file));
            }
        }
        addMap(target, document.id(), loaded->map);
        return target;
    };
    project.setOnDisk(withWhatWasRead(project.onDisk()), taken);
    document.replaceWithFiles(Editor::tr("Reload"), withWhatWasRead(project.current()));
    document.setFileState(state);
    return true;
}

} // namespace tileweld
