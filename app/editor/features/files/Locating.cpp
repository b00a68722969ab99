#include "editor/features/files/Locating.h"

#include "editor/features/files/FileDialogs.h"
#include "editor/widgets/Background.h"
#include "editor/workbench/Workbench.h"
#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tileweld/formats/WorkingCopy.h"

#include <QFileDialog>
#include <QImageReader>
#include <QMainWindow>

namespace tileweld {

namespace {

QString nameFilterFor(FileKind kind)
{
    QStringList pictures;
    for (const QByteArray& format : QImageReader::supportedImageFormats()) {
        pictures.append("*." + QString::fromLatin1(format));
    }
    const QString own = kind == FileKind::Tileset    ? Workbench::tr("Tilesets (*.tsx *.tsj *.json *.xml)")
                        : kind == FileKind::Template ? Workbench::tr("Templates (*.tx *.tj *.json *.xml)")
                                                     : Workbench::tr("Images (%1)").arg(pictures.join(' '));
    return own + ";;" + Workbench::tr("All files (*)");
}

/// Through the reader, which alone knows all that follows from a tileset, a template or a picture's size.
Map readAgain(const Map& map, const OpenProject& project, Progress& progress)
{
    const WorkingCopy copy = workingCopyOf(map, project.onDisk(), &progress);
    ReadOptions options = project.readOptions();
    options.files = &copy.files;
    options.progress = &progress;
    Map result = readMap(copy.file, options).map;
    result.path = map.path;
    return result;
}

} // namespace

void locate(Workbench& workbench, const Reference& missing)
{
    const QString name = toQt(missing.path.filename());
    const std::filesystem::path found =
        toPath(QFileDialog::getOpenFileName(&workbench.window(), Workbench::tr("Locate %1").arg(name),
                                            startFolder(workbench), nameFilterFor(missing.kind)));
    if (found.empty()) {
        return;
    }
    Document& document = *workbench.document();
    Map map = document.map();
    const auto relink = [&](Progress& progress) {
        if (missing.kind == FileKind::Image && workbench.images().image({.path = found}).isNull()) {
            throw Error({.file = found,
                         .cause = Workbench::tr("this is not an image that can be read").toStdString()});
        }
        redirect(map, missing.path, found);
        for (const Reference& other : missingFilesOf(map, workbench.images())) {
            const std::filesystem::path guess =
                (found.parent_path() / other.path.lexically_relative(missing.path.parent_path()))
                    .lexically_normal();
            if (other.path != found && FileVersion::of(guess).exists) {
                redirect(map, other.path, guess);
            }
        }
        // An LDtk project states its pictures' sizes itself.
        map = map.ldtkFile() != nullptr ? map : readAgain(map, workbench.project(), progress);
    };
    try {
        if (runWithProgress(workbench.window(), Workbench::tr("Opening %1…").arg(name), relink)) {
            document.edit(Workbench::tr("Locate %1").arg(name), [&](Map& edited) { edited = map; });
        }
    } catch (const std::exception& error) {
        workbench.showError(Workbench::tr("That file cannot stand for %1.").arg(name), toQt(error));
    }
}

} // namespace tileweld
