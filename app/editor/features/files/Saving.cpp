#include "editor/features/files/Saving.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/Editor.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/LdtkSaving.h"
#include "editor/features/files/Samples.h"
#include "editor/features/files/SavePlan.h"
#include "editor/features/files/TilesetUsers.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Typing.h"
#include "render/QtTypes.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/files/Replacing.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonValue>
#include <QLockFile>
#include <QMainWindow>
#include <QStandardPaths>
#include <QUndoStack>

namespace tileweld {

namespace {

/// One editor at a time may use the journal in it.
class SaveJournal {
public:
    SaveJournal()
    {
        QDir().mkpath(m_folder);
        m_lock.setStaleLockTime(0);
        m_lock.lock();
    }
    std::filesystem::path folder() const { return toPath(m_folder); }

private:
    QString m_folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/saving";
    QLockFile m_lock{m_folder + "/lock"};
};

/// A level that was added in this sitting is saved under its name, so a rename leaves its earlier file
/// behind.
void removeSupersededLevelFiles(const SavePlan& plan, const std::vector<FileContent>& saved)
{
    for (const std::filesystem::path& path : plan.paths) {
        if (path.extension() != ".ldtkl" || !plan.ldtkSources || plan.ldtkSources->contains(path) ||
            std::ranges::any_of(saved, [&](const FileContent& own) { return isSameFile(own.path, path); })) {
            continue;
        }
        if (QFile file(path); file.open(QFile::ReadOnly)) {
            const std::string iid = QJsonDocument::fromJson(file.readAll())["iid"].toString().toStdString();
            if (std::ranges::any_of(plan.ldtk.levels,
                                    [&](const auto& level) { return level->levelIid == iid; })) {
                file.remove();
            }
        }
    }
}

/// Returns the warnings. All is serialized first, so that a failure or a cancel there writes nothing.
std::vector<Message> carryOut(SavePlan& plan, Progress& progress)
{
    const std::vector<FileContent> ofLdtk =
        plan.ldtkSources ? serializeLdtk(plan.ldtk, *plan.ldtkSources, plan.ldtk.project->path, &progress)
                         : std::vector<FileContent>();
    std::vector<FileContent> contents = prepareChangedFiles(ofLdtk);
    std::vector<Message> warnings;
    for (const auto& [path, serialize] : plan.files) {
        SerializedFile serialized = serialize(progress);
        contents.push_back({path, std::move(serialized.bytes)});
        std::ranges::move(serialized.warnings, std::back_inserter(warnings));
    }
    Progress::report(&progress, 1);
    writeTogether(contents);
    removeSupersededLevelFiles(plan, ofLdtk);
    std::ranges::transform(contents, std::inserter(plan.paths, plan.paths.end()), &FileContent::path);
    return warnings;
}

/// Saving must not silently undo what another program has written.
bool mayOverwriteOutsideChanges(Editor& editor, const SavePlan& plan)
{
    const OpenProject& project = editor.project();
    FileVersions known = project.sharedVersions();
    for (const auto& [id, map] : project.current().maps) {
        known.merge(FileVersions(project.fileState(id).versions));
    }
    QStringList changed;
    for (const std::filesystem::path& path : plan.paths) {
        if (const FileVersion now = FileVersion::of(path);
            now.exists && known.contains(path) && known.at(path) != now) {
            changed.append(toQt(path));
        }
    }
    return changed.isEmpty() ||
           confirm(editor.window(), Editor::tr("Overwrite changes that were made outside Tileweld?"),
                   changed.join('\n'), Editor::tr("&Overwrite"));
}

/// What has changed on disk a moment ago, and the maps that a remap must carry. False if cancelled.
bool catchUpWithDisk(Editor& editor, const Document& document)
{
    OpenProject& project = editor.project();
    for (const std::filesystem::path& file : project.unsavedSharedFilesOf(document.id())) {
        if (FileVersion::of(file) != project.sharedVersions().at(file)) {
            project.takeFromDisk(file);
        }
        if (hasUnsavedRemap(project, file) && !loadTilesetUsers(editor, document, file)) {
            return false;
        }
    }
    return true;
}

/// A map that is saved somewhere else takes the classes and rules that hold there.
void joinProjectOfFile(Editor& editor, const Document& document)
{
    Map map = document.map();
    map.savedAs = document.filePath();
    try {
        map.projectFiles = readProjectFilesOf(map.savedAs, editor.project().readOptions());
    } catch (const Error& error) {
        editor.showError(Editor::tr("The map is saved, but its project could not be read."), toQt(error));
    }
    Project next = editor.project().current();
    addMap(next, document.id(), std::move(map));
    editor.project().show(std::move(next));
}

bool saveTo(Editor& editor, Document& document, const std::filesystem::path& file)
{
    editor.tools().cancel();
    OpenProject& project = editor.project();
    const QString name = toQt(file.filename());
    const bool isLdtk = document.map().ldtkFile() != nullptr;
    SavePlan plan;
    QStringList pictures;
    std::vector<Message> warnings;
    try {
        pictures = adoptSamplePictures(document, file.parent_path());
        if (!catchUpWithDisk(editor, document) || (isLdtk && !gatherLdtkNotes(editor, document))) {
            return false;
        }
        if (const std::optional<MapId> other = project.findMap(file);
            other && editor.findDocument(*other) == nullptr) {
            project.remove(*other);
        }
        plan = planSave(editor, document, file);
        if (!mayOverwriteOutsideChanges(editor, plan) ||
            !runWithProgress(editor.window(), Editor::tr("Saving %1…").arg(name),
                             [&](Progress& progress) { warnings = carryOut(plan, progress); })) {
            return false;
        }
    } catch (const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        const bool isTileset = error != nullptr && project.current().tilesets.contains(error->message().file);
        editor.showError(
            Editor::tr("%1 could not be saved. No file was changed.").arg(name),
            toQt(failure) +
                (isTileset
                     ? "\n\n" +
                           Editor::tr("To keep its changes in the map, use Tileset > Embed Tileset in Map.")
                     : QString()));
        return false;
    }
    FileState state = document.fileState();
    state.versions.erase(state.source);
    state.path = state.source = file;
    state.warnings = std::move(warnings);
    state.changedOutside.clear();
    document.setFileState(std::move(state));
    FileVersions written;
    for (const std::filesystem::path& path : plan.paths) {
        written[path] = FileVersion::of(path);
    }
    project.setOnDisk(std::move(plan.onDisk), written);
    if (file != document.map().place()) {
        joinProjectOfFile(editor, document);
    }
    document.undoStack().setClean(); // Edits do not merge into one step across this.
    editor.showStatus(
        !pictures.isEmpty() ? Editor::tr("Saved %1, with %2 beside it").arg(name, pictures.join(", "))
        : written.size() > 1 && !isLdtk
            ? Editor::tr("Saved %1 and what it shares: %2 files in all").arg(name).arg(written.size())
            : Editor::tr("Saved %1").arg(name));
    std::set<std::filesystem::path> shared = project.sharedFilesOf(document.id());
    std::erase_if(shared, [&](const std::filesystem::path& path) { return !written.contains(path); });
    if (!shared.empty()) {
        emit editor.sharedFilesSaved(&document, shared);
    }
    emit editor.documentSaved(&document);
    return true;
}

/// One undo step, so that the level in `copy` does not write over the original's exports. False if none is
/// needed.
bool giveCopyItsOwnExports(Document& document, const std::filesystem::path& copy)
{
    if (document.filePath().empty()) {
        return false;
    }
    try {
        const ExportTargets targets = exportTargetsOf(document.map());
        const ExportTargets own = targetsForCopy(targets, document.filePath(), copy);
        if (own != targets) {
            document.edit(Editor::tr("Change Export Targets"), [&](Map& map) { setExportTargets(map, own); });
        }
        return own != targets;
    } catch (const Error&) {
        return false; // Targets that cannot be read export nothing.
    }
}

/// A shared file is not lost while one of the `staying` tabs has it.
bool mayDiscard(Editor& editor, Document& document, const std::vector<const Document*>& staying)
{
    commitTyping();
    editor.tools().cancel();
    const OpenProject& project = editor.project();
    QStringList lost;
    if (document.map().ldtkFile() == nullptr && project.isUnsaved(document.id()) &&
        !(project.onDisk().maps.contains(document.id()) &&
          haveSameOwnContent(project.savedAndRenamed(document.id()), document.map()))) {
        lost << document.displayName();
    }
    for (const std::filesystem::path& file : project.unsavedSharedFilesOf(document.id())) {
        if (std::ranges::none_of(staying, [&](const Document* other) {
                return project.sharedFilesOf(other->id()).contains(file);
            })) {
            lost << toQt(file.filename());
        }
    }
    if (lost.isEmpty()) {
        return true;
    }
    editor.setDocument(&document);
    QMessageBox box(&editor.window());
    setMessage(box, QMessageBox::Warning,
               Editor::tr("Save the changes to %1?").arg(QLocale().createSeparatedList(lost)),
               Editor::tr("Otherwise they will be lost."));
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(editor, document));
}

std::vector<const Document*> documentsOf(const Editor& editor)
{
    std::vector<const Document*> documents;
    std::ranges::transform(editor.documents(), std::back_inserter(documents),
                           &std::unique_ptr<Document>::get);
    return documents;
}

} // namespace

void writeTogether(std::span<const FileContent> files)
{
    replaceFiles(files, SaveJournal().folder());
}

void mendInterruptedSave(Editor& editor)
{
    try {
        if (const auto restored = takeBackInterruptedSave(SaveJournal().folder()); !restored.empty()) {
            editor.showStatus(Editor::tr("A save was cut short, so its files are as they were before it."));
        }
    } catch (const Error& error) {
        editor.showError(Editor::tr("A save was cut short, and could not be taken back."), toQt(error));
    }
}

bool save(Editor& editor, Document& document)
{
    const std::filesystem::path file = document.filePath();
    return file.empty() ? saveAs(editor, document) : saveTo(editor, document, file);
}

bool saveAs(Editor& editor, Document& document)
{
    const std::filesystem::path file = askWhereToSaveMap(editor, document);
    if (document.map().ldtkFile() != nullptr && !file.empty()) {
        return isSameFile(file, document.filePath()) ? save(editor, document)
                                                     : saveCopyOfLdtk(editor, document, file);
    }
    if (const std::optional<MapId> other = editor.project().findMap(file);
        other && *other != document.id() && editor.findDocument(*other) != nullptr) {
        editor.showError(Editor::tr("%1 is open in another tab.").arg(toQt(file.filename())),
                         Editor::tr("Close it first, or choose another name."));
        return false;
    }
    if (file.empty()) {
        return false;
    }
    const bool hasNewTargets = giveCopyItsOwnExports(document, file);
    const bool isSaved = saveTo(editor, document, file);
    if (hasNewTargets && !isSaved) {
        document.undoStack().undo();
    }
    return isSaved;
}

bool saveAll(Editor& editor)
{
    return std::ranges::all_of(editor.documents(), [&](const auto& document) {
        return !document->isModified() || save(editor, *document);
    });
}

bool closeDocument(Editor& editor, Document& document)
{
    std::vector<const Document*> staying = documentsOf(editor);
    std::erase(staying, &document);
    if (!mayDiscard(editor, document, staying)) {
        return false;
    }
    editor.removeDocument(document);
    return true;
}

bool closeAllDocuments(Editor& editor)
{
    // A shared file is asked about with the last tab that has it.
    std::vector<const Document*> later = documentsOf(editor);
    for (const auto& document : editor.documents()) {
        std::erase(later, document.get());
        if (!mayDiscard(editor, *document, later)) {
            return false;
        }
    }
    editor.setDocument(nullptr);
    while (!editor.documents().empty()) {
        editor.removeDocument(*editor.documents().back());
    }
    return true;
}

} // namespace tileweld
