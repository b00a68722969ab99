#include "editor/features/files/TilesetUsers.h"

#include "editor/features/Editor.h"
#include "editor/features/files/Opening.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"
#include "tileweld/formats/TilesetUsers.h"

#include <QMainWindow>

namespace tileweld {

std::optional<std::vector<Message>> loadTilesetUsers(Editor& editor, const Document& document,
                                                     const std::filesystem::path& tileset)
{
    return loadUsers(editor, document.filePath().empty() ? tileset : document.filePath(),
                     searchForUsersOf(tileset), toQt(tileset.filename()));
}

std::optional<std::vector<Message>> loadUsers(Editor& editor, const std::filesystem::path& member,
                                              const UserSearch& wanted, const QString& name,
                                              const std::filesystem::path& outerFolder)
{
    OpenProject& project = editor.project();
    std::set<std::filesystem::path> known;
    for (const auto& [id, map] : Project(project.current()).maps) {
        if (editor.findDocument(id) == nullptr && !project.fileState(id).isUpToDate()) {
            project.remove(id);
        } else {
            known.insert(diskFiles().realPath(project.fileState(id).source));
        }
    }
    for (const auto& [file, version] : project.sharedVersions()) {
        known.insert(diskFiles().realPath(file));
    }
    TilesetUsers users;
    const auto search = [&, options = project.readOptions()](Progress& progress) mutable {
        options.progress = &progress;
        const auto isKnown = [&](const std::filesystem::path& file) {
            return known.contains(diskFiles().realPath(file));
        };
        ProjectPlace place = findProject(member, options);
        // A project file that is not saved yet cannot be found.
        if (!outerFolder.empty() && isInFolder(place.folder, outerFolder)) {
            place.folder = outerFolder;
        }
        users = findUsers(wanted, place, isKnown, options);
    };
    try {
        if (!runWithProgress(editor.window(), Editor::tr("Finding what uses %1…").arg(name), search)) {
            return std::nullopt;
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("The maps that use %1 could not be found.").arg(name), toQt(error));
        return std::nullopt;
    }
    for (Tileset& tileset : users.tilesets) {
        project.addTileset(std::move(tileset));
    }
    for (ObjectTemplate& content : users.templates) {
        project.addTemplate(std::move(content));
    }
    for (const LoadedMap& loaded : users.maps) {
        project.add(loaded.map, fileStateOf(loaded, loaded.map.path));
    }
    return users.unreadable;
}

} // namespace tileweld
