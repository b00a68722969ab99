#include "editor/features/files/Opening.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/References.h"
#include "editor/widgets/Background.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/collision/rules/Settings.h"

#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/model/Remaps.h"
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
        editor.showError(Editor::tr("%1 could not be opened.").arg(name), QString::fromUtf8(error.what()));
        return false;
    }
}

/// An LDtk file cannot hold Tileweld's settings, so reading it again must not forget them.
void carrySettingsOver(const Map& from, Map& to)
{
    for (const Property& property : from.properties) {
        if (property.name.starts_with("collision_")) {
            setSetting(to.properties, property.name, property.value);
        }
    }
    const auto namesOf = [](const PlacedLayer& placed) {
        return std::pair(placed.groups.empty() ? "" : placed.groups.back()->name, placed.layer->name);
    };
    const std::vector<PlacedLayer> earlier = from.allLayers();
    for (const PlacedLayer& placed : to.allLayers()) {
        const auto same = std::ranges::find(earlier, namesOf(placed), namesOf);
        if (same == earlier.end()) {
            continue;
        }
        Properties& properties = to.findLayer(placed.layer->id)->properties;
        for (const std::string_view name : {setting::collides, setting::group, setting::oneWay}) {
            if (const Property* kept = findSetting(same->layer->properties, name)) {
                setSetting(properties, name, kept->value);
            } else {
                removeSetting(properties, name);
            }
        }
    }
}

/// The first of an LDtk project, and empty for a Tiled map. Nothing on failure, or if the user cancels.
std::optional<std::string> levelToOpen(Editor& editor, const std::filesystem::path& file)
{
    std::vector<std::string> levels;
    // Looking for levels parses the whole file, which a large Tiled map should not undergo twice.
    const std::string extension = asciiLowercase(toUtf8(file.extension()));
    if (extension != ".tmx" && extension != ".tmj" &&
        !tryReading(editor, file, [&](Progress&) { levels = MapSource(file).levelNames(); })) {
        return std::nullopt;
    }
    return levels.empty() ? std::string() : levels.front();
}

} // namespace

std::optional<LoadedMap> loadMap(Editor& editor, const std::filesystem::path& file, const std::string& level,
                                 const Files& files)
{
    ReadOptions options = editor.project().readOptions();
    options.level = level;
    options.files = &files;
    std::optional<LoadedMap> loaded;
    const bool isRead = tryReading(editor, file, [&](Progress& progress) {
        options.progress = &progress;
        loaded = readMap(file, options);
        const std::vector<const Image*> images = imagesOf(loaded->map);
        for (std::size_t index = 0; index < images.size(); ++index) {
            Progress::report(&progress, static_cast<double>(index) / static_cast<double>(images.size()));
            editor.images().image(*images[index]);
        }
    });
    return isRead ? loaded : std::nullopt;
}

FileState fileStateOf(const LoadedMap& loaded, const std::filesystem::path& file, const std::string& level)
{
    FileState state{.path = loaded.imported ? std::filesystem::path() : file,
                    .source = file,
                    .level = level,
                    .name = level.empty() ? toQt(file.stem()) : toQt(level),
                    .warnings = loaded.warnings};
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
    const std::optional<std::string> level = levelToOpen(editor, path);
    return level ? openLevel(editor, path, *level) : nullptr;
}

Document* openLevel(Editor& editor, const std::filesystem::path& file, const std::string& level)
{
    OpenProject& project = editor.project();
    if (const std::optional<MapId> id = project.findMap(file, level)) {
        if (editor.findDocument(*id) != nullptr || project.fileState(*id).isUpToDate()) {
            return &editor.showMap(*id);
        }
        project.remove(*id);
    }
    const std::optional<LoadedMap> loaded = loadMap(editor, file, level);
    return loaded ? &editor.addDocument(loaded->map, fileStateOf(*loaded, file, level)) : nullptr;
}

bool reload(Editor& editor, Document& document, ReloadScope scope)
{
    editor.tools().cancel();
    const FileState before = document.fileState();
    std::optional<LoadedMap> loaded = loadMap(editor, before.source, before.level);
    if (!loaded) {
        return false;
    }
    if (loaded->imported) {
        carrySettingsOver(document.map(), loaded->map);
    }
    OpenProject& project = editor.project();
    const FileState state = fileStateOf(*loaded, before.source, before.level);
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
