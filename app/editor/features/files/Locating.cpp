#include "editor/features/files/Locating.h"

#include "editor/features/files/FileDialogs.h"
#include "editor/features/files/WorkingCopy.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Editor.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMainWindow>
#include <QTemporaryDir>

namespace tileweld {

namespace {

QString nameFilterFor(FileKind kind)
{
    QStringList pictures;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        pictures.append("*." + QString::fromLatin1(format));
    }
    const QString own = kind == FileKind::Tileset    ? Editor::tr("Tilesets (*.tsx *.tsj *.json *.xml)")
                        : kind == FileKind::Template ? Editor::tr("Templates (*.tx *.tj *.json *.xml)")
                                                     : Editor::tr("Images (%1)").arg(pictures.join(' '));
    return own + ";;" + Editor::tr("All files (*)");
}

/// Through the reader, which alone knows all that follows from a tileset, a template or a picture's size.
Map readAgain(const Map& map, const FileState& state, Progress& progress)
{
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throw Error({.cause = scratch.errorString().toStdString()});
    }
    WorkingCopy copy = writeWorkingCopy(map, state, toPath(scratch.path()), &progress);
    copy.options.progress = &progress;
    Map result = readMap(copy.file, copy.options).map;
    result.path = map.path;
    return result;
}

} // namespace

void locate(Editor& editor, const Reference& missing)
{
    const QString name = toQt(missing.path.filename());
    const std::filesystem::path found =
        toPath(QFileDialog::getOpenFileName(&editor.window(), Editor::tr("Locate %1").arg(name),
                                            startFolder(editor), nameFilterFor(missing.kind)));
    if (found.empty()) {
        return;
    }
    Document& document = *editor.document();
    Map map = document.map();
    const auto relink = [&](Progress& progress) {
        if (missing.kind == FileKind::Image && editor.images().image({.path = found}).isNull()) {
            throw Error(
                {.file = found, .cause = Editor::tr("this is not an image that can be read").toStdString()});
        }
        redirect(map, missing.path, found);
        for (const Reference& other : missingFilesOf(map, editor.images())) {
            const std::filesystem::path guess =
                (found.parent_path() / other.path.lexically_relative(missing.path.parent_path()))
                    .lexically_normal();
            if (other.path != found && FileVersion::of(guess).exists) {
                redirect(map, other.path, guess);
            }
        }
        map = readAgain(map, document.fileState(), progress);
    };
    try {
        if (runWithProgress(editor.window(), Editor::tr("Opening %1…").arg(name), relink)) {
            document.edit(Editor::tr("Locate %1").arg(name), [&](Map& edited) { edited = map; });
        }
    } catch (const std::exception& error) {
        editor.showError(Editor::tr("That file cannot stand for %1.").arg(name),
                         QString::fromUtf8(error.what()));
    }
}

} // namespace tileweld
