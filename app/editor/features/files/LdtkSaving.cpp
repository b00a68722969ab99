#include "editor/features/files/LdtkSaving.h"

#include "editor/features/Editor.h"
#include "editor/features/files/GameSettings.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Saving.h"
#include "editor/session/Document.h"
#include "editor/widgets/Background.h"
#include "render/QtTypes.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/LdtkFile.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/model/ldtk/Levels.h"

#include <QMainWindow>

namespace tileweld {

bool gatherLdtkNotes(Editor& editor, Document& document)
{
    OpenProject& project = editor.project();
    const auto withNotes = [&](const ProjectFile& settings) {
        return withLdtkNotes(settings, project.current(), project.onDisk(), document.map().path);
    };
    if (document.map().settingsFile() == nullptr && withNotes({}).ldtkNotes.empty()) {
        return true;
    }
    if (document.map().settingsFile() == nullptr) {
        editor.setDocument(&document);
        if (!obtainSettingsFile(editor)) {
            return false;
        }
    }
    if (const ProjectFile settings = withNotes(*document.map().settingsFile());
        settings != *document.map().settingsFile()) {
        Project next = project.current();
        setProjectFile(next, settings);
        project.show(std::move(next));
    }
    return true;
}

bool saveCopyOfLdtk(Editor& editor, Document& document, const std::filesystem::path& file)
{
    const QString name = toQt(file.filename());
    const Project& project = editor.project().current();
    if (project.projectFiles.contains(file) || editor.project().findMap(file)) {
        editor.showError(Editor::tr("%1 is open.").arg(name),
                         Editor::tr("Close it first, or choose another name."));
        return false;
    }
    LdtkContent content = ldtkContentOf(project, document.map().path);
    content.project.edit().ldtk->iid = newIid(); // Or the two would share their notes.
    const auto write = [&content, level = document.sharedMap(), sources = document.fileState().ldtkSources,
                        &file](Progress& progress) {
        if (!isLdtkName(file)) {
            writeTogether(std::array{FileContent{file, serializeMap(*level, file, &progress).bytes}});
            return;
        }
        std::vector<FileContent> files = serializeLdtk(content, *sources, file, &progress);
        if (std::optional<FileContent> notes = notesForCopy(content, file)) {
            files.push_back(std::move(*notes));
        }
        writeTogether(prepareChangedFiles(std::move(files)));
    };
    try {
        if (!runWithProgress(editor.window(), Editor::tr("Saving %1…").arg(name), write)) {
            return false;
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("%1 could not be saved. No file was changed.").arg(name), toQt(error));
        return false;
    }
    const QString original = toQt(document.filePath().filename());
    openLevel(editor, file, isLdtkName(file) ? document.map().level : "");
    editor.showStatus(Editor::tr("Saved %1 as a copy. %2 stays open as it is.").arg(name, original));
    return true;
}

} // namespace tileweld
