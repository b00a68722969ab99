#include "editor/features/classes/TypeEdits.h"

#include "editor/features/Editor.h"
#include "editor/features/files/TilesetUsers.h"
#include "render/QtTypes.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/project/TypeChange.h"
#include "tileweld/formats/TilesetUsers.h"

namespace tileweld {

namespace {

/// Whatever the reader would drop or refuse is refused now.
void checkClassNesting(ProjectFile file, std::size_t index, const PropertyType& next)
{
    file.types[index].members = next.members;
    file.preserved = {};
    MemoryFiles files;
    files.contents[file.path] = serializeProjectFile(file);
    LoadedMap notes;
    readProjectFile(file.path, files, &notes);
    if (!notes.warnings.empty()) {
        throw Error({.cause = Editor::tr("A class cannot contain itself.").toStdString()});
    }
}

UserSearch searchForFollowers(const TypeChange& change, const Project& project)
{
    const auto wouldChange = [&change](const auto& part) {
        auto next = part;
        change.applyTo(next);
        return next != part;
    };
    // A map on disk may have the class through a tile or a template that is not saved yet.
    return {
        .wantsMap = [wouldChange, &project](const Map& map) { return wouldChange(following(project, map)); },
        .wantsTemplate = [](const ObjectTemplate&) { return true; },
        .wantsTileset = wouldChange};
}

} // namespace

void carryUnsavedRenames(Editor& editor)
{
    OpenProject& project = editor.project();
    const ProjectFile* own = editor.document()->map().tiledProject();
    if (own == nullptr || !project.onDisk().projectFiles.contains(own->path)) {
        return;
    }
    const Shared<ProjectFile> recovered = project.current().projectFiles.at(own->path);
    const QString name = toQt(recovered->path.filename());
    try {
        for (const TypeChange& change :
             typeChangesBetween(project.onDisk().projectFiles.at(recovered->path), *recovered)) {
            const Project known = project.current();
            if (loadUsers(editor, editor.document()->map().place(), searchForFollowers(change, known), name,
                          recovered->path.parent_path())) {
                Project next = project.current();
                change.applyTo(next);
                setProjectFile(next, recovered);
                project.show(std::move(next));
            }
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("The other levels could not follow the changes to %1.").arg(name),
                         toQt(error));
    }
}

QString changeType(Editor& editor, const QString& text, std::size_t index, const PropertyType& next)
{
    Document& document = *editor.document();
    const std::filesystem::path file = document.map().typesFile()->path;
    const TypeChange change(editor.project().current().projectFiles.at(file), index, next);
    if (document.map().ldtkFile() != nullptr) {
        document.editProject(text, [&](Project& project) { change.applyTo(project); });
        return {}; // All its levels are loaded.
    }
    if (next.members != document.map().types()[index].members) {
        checkClassNesting(*document.map().tiledProject(), index, next);
    }
    std::optional<std::vector<Message>> unreadable = std::vector<Message>();
    if (change.reachesUsers()) {
        const Project known = editor.project().current();
        unreadable = loadUsers(editor, document.map().place(), searchForFollowers(change, known),
                               toQt(document.map().types()[index].name), file.parent_path());
    }
    if (!unreadable) {
        return {};
    }
    const Project before = editor.project().current();
    document.editProject(text, [&](Project& project) { change.applyTo(project); });
    const ProjectDiff changes(before, editor.project().current());
    const auto maps = std::ranges::count_if(changes.maps, [](const auto& entry) {
        return !haveSameOwnContent(*entry.second.before(), *entry.second.after());
    });
    QStringList notes;
    if (maps > 0 || !changes.tilesets.empty() || !changes.templates.empty()) {
        notes << Editor::tr(
                     "Changed with it, and written when you save: levels %1, tilesets %2, templates %3.")
                     .arg(maps)
                     .arg(changes.tilesets.size())
                     .arg(changes.templates.size());
    }
    if (!unreadable->empty()) {
        Message first = unreadable->front();
        first.file = first.file.lexically_proximate(file.parent_path());
        notes << Editor::tr("Files left out, as they cannot be read: %1. The first is %2")
                     .arg(unreadable->size())
                     .arg(toQt(first.text()));
    }
    return notes.join('\n');
}

} // namespace tileweld
