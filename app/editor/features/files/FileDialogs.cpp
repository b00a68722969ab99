#include "editor/features/files/FileDialogs.h"

#include "editor/features/files/RecentFiles.h"
#include "editor/session/FileState.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"

#include <QFileDialog>
#include <QMainWindow>

namespace tileweld {

QString startFolder(const Workbench& workbench)
{
    if (const Document* document = workbench.document()) {
        if (!document->fileState().source.empty()) {
            return toQt(document->fileState().source.parent_path());
        }
        for (const MapTileset& entry : document->map().tilesets) {
            if (!entry.tileset->path.empty()) {
                return toQt(entry.tileset->path.parent_path());
            }
        }
    }
    const QStringList recent = recentFiles();
    return recent.isEmpty() ? QDir::homePath() : QFileInfo(recent.front()).path();
}

std::vector<std::filesystem::path> askWhatToOpen(Workbench& workbench)
{
    const QString filters =
        Workbench::tr("Maps and tiles (*.tmx *.tmj *.json *.ldtk *.world *.tsx *.tsj *.png);;"
                      "Maps (*.tmx *.tmj *.json *.ldtk);;Tilesets (*.tsx *.tsj);;All files (*)");
    std::vector<std::filesystem::path> files;
    for (const QString& file : QFileDialog::getOpenFileNames(&workbench.window(), Workbench::tr("Open"),
                                                             startFolder(workbench), filters)) {
        files.push_back(toPath(file));
    }
    return files;
}

std::filesystem::path askWhereToSaveMap(Workbench& workbench, const Document& document)
{
    const QStringList filters{Workbench::tr("Tiled XML map (*.tmx)"),
                              Workbench::tr("Tiled JSON map (*.tmj *.json)")};
    const QString suggested =
        document.filePath().empty()
            ? QDir(startFolder(workbench)).filePath(document.displayName().replace('/', '-') + ".tmx")
            : toQt(document.filePath());
    QFileDialog dialog(&workbench.window(), Workbench::tr("Save Map As"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter == filters[0] ? "tmx" : "tmj");
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffixOf);
    dialog.selectNameFilter(filters[suggested.endsWith(".tmx", Qt::CaseInsensitive) ? 0 : 1]);
    useSuffixOf(dialog.selectedNameFilter());
    dialog.selectFile(suggested);
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front())
                                              : std::filesystem::path();
}

} // namespace tileweld
