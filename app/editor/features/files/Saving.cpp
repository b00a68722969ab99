#include "editor/features/files/Saving.h"

#include "editor/canvas/ToolSet.h"
#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/References.h"
#include "editor/features/files/Samples.h"
#include "editor/session/FileState.h"
#include "editor/widgets/Background.h"
#include "editor/widgets/Dialogs.h"
#include "editor/widgets/Typing.h"
#include "editor/workbench/Editor.h"
#include "render/QtTypes.h"
#include "tileweld/formats/AtomicFile.h"

#include <QMainWindow>
#include <QPushButton>
#include <QUndoStack>

namespace tileweld {

namespace {

/// Notes in `state` each file that was written, also if a later one fails.
void writeDocument(const Map& map, const std::filesystem::path& file, FileState& state, Progress& progress)
{
    // All is serialized first, so that a failure or a cancel there writes nothing.
    const SerializedFile serialized = serializeMap(map, file, &progress);
    std::vector<std::pair<Shared<Tileset>, SerializedFile>> tilesets;
    for (const Shared<Tileset>& tileset : unsavedTilesets(map, state)) {
        tilesets.emplace_back(tileset, serializeTileset(*tileset, tileset->path));
    }
    Progress::report(&progress, 1);

    state.warnings.clear();
    const auto write = [&](const std::filesystem::path& path, const SerializedFile& content) {
        writeFileAtomically(path, content.bytes);
        state.versions[path] = FileVersion::of(path);
        state.warnings.insert(state.warnings.end(), content.warnings.begin(), content.warnings.end());
    };
    for (const auto& [tileset, content] : tilesets) {
        try {
            write(tileset->path, content);
        } catch (const Error& error) {
            const QString wayOut =
                Editor::tr("To keep its changes in the map, use Tileset > Embed Tileset in Map.");
            throw std::runtime_error(error.what() + ("\n\n" + wayOut).toStdString());
        }
        state.savedTilesets[tileset->path] = tileset;
    }
    write(file, serialized);

    if (file != state.source) {
        state.versions.erase(state.source);
    }
    state.path = file;
    state.source = file;
    state.level.clear();
}

/// Saving must not silently undo what another program has written.
bool mayOverwriteOutsideChanges(Editor& editor, const Document& document, const std::filesystem::path& file)
{
    const FileState& state = document.fileState();
    std::vector<std::filesystem::path> written{file};
    for (const Shared<Tileset>& tileset : unsavedTilesets(document.map(), state)) {
        written.push_back(tileset->path);
    }
    QStringList changed;
    for (const std::filesystem::path& path : written) {
        const FileVersion now = FileVersion::of(path);
        if (const auto known = state.versions.find(path);
            known != state.versions.end() && now.exists && known->second != now) {
            changed.append(toQt(path));
        }
    }
    if (changed.isEmpty()) {
        return true;
    }
    QMessageBox box(&editor.window());
    setMessage(box, QMessageBox::Warning, Editor::tr("Overwrite changes that were made outside this tab?"),
               changed.join('\n'));
    const QPushButton* overwrite = box.addButton(Editor::tr("&Overwrite"), QMessageBox::DestructiveRole);
    box.setDefaultButton(box.addButton(QMessageBox::Cancel));
    box.exec();
    return box.clickedButton() == overwrite;
}

bool saveTo(Editor& editor, Document& document, const std::filesystem::path& file)
{
    editor.tools().cancel();
    if (!mayOverwriteOutsideChanges(editor, document, file)) {
        return false;
    }
    const QString name = toQt(file.filename());
    FileState state = document.fileState();
    QStringList pictures;
    bool isSaved = false;
    try {
        pictures = adoptSamplePictures(document, file.parent_path());
        isSaved = runWithProgress(
            editor.window(), Editor::tr("Saving %1…").arg(name),
            [&, map = document.map()](Progress& progress) { writeDocument(map, file, state, progress); });
    } catch (const std::exception& error) {
        editor.showError(Editor::tr("%1 could not be saved.").arg(name), QString::fromUtf8(error.what()));
    }
    if (isSaved) {
        state.isChangedOutside = false;
        document.undoStack().setClean();
    }
    document.setFileState(std::move(state));
    if (isSaved) {
        editor.showStatus(pictures.isEmpty()
                              ? Editor::tr("Saved %1").arg(name)
                              : Editor::tr("Saved %1, with %2 beside it").arg(name, pictures.join(", ")));
        emit editor.documentSaved(&document);
    }
    return isSaved;
}

bool mayDiscard(Editor& editor, Document& document)
{
    commitTyping();
    editor.tools().cancel();
    if (!document.isModified()) {
        return true;
    }
    editor.setDocument(&document);
    QMessageBox box(&editor.window());
    setMessage(box, QMessageBox::Warning, Editor::tr("Save the changes to %1?").arg(document.displayName()),
               Editor::tr("Otherwise they will be lost."));
    box.setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(editor, document));
}

} // namespace

std::vector<Shared<Tileset>> unsavedTilesets(const Map& map, const FileState& state)
{
    std::vector<Shared<Tileset>> unsaved;
    for (const MapTileset& entry : map.tilesets) {
        const Tileset& tileset = *entry.tileset;
        const auto saved = state.savedTilesets.find(tileset.path);
        if (!tileset.path.empty() && !tileset.missing &&
            (saved == state.savedTilesets.end() || saved->second != entry.tileset)) {
            unsaved.push_back(entry.tileset);
        }
    }
    return unsaved;
}

bool save(Editor& editor, Document& document)
{
    const std::filesystem::path file = document.filePath();
    return file.empty() ? saveAs(editor, document) : saveTo(editor, document, file);
}

bool saveAs(Editor& editor, Document& document)
{
    const std::filesystem::path file = askWhereToSaveMap(editor, document);
    for (const auto& other : editor.documents()) {
        if (other.get() != &document && isSameFile(other->fileState().source, file)) {
            editor.showError(Editor::tr("%1 is open in another tab.").arg(toQt(file.filename())),
                             Editor::tr("Close it first, or choose another name."));
            return false;
        }
    }
    return !file.empty() && saveTo(editor, document, file);
}

bool closeDocument(Editor& editor, Document& document)
{
    if (!mayDiscard(editor, document)) {
        return false;
    }
    editor.removeDocument(document);
    return true;
}

bool closeAllDocuments(Editor& editor)
{
    if (!std::ranges::all_of(editor.documents(),
                             [&](const auto& document) { return mayDiscard(editor, *document); })) {
        return false;
    }
    editor.setDocument(nullptr);
    while (!editor.documents().empty()) {
        editor.removeDocument(*editor.documents().back());
    }
    return true;
}

} // namespace tileweld
