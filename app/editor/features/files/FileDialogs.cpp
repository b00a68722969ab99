#include "editor/features/files/FileDialogs.h"

#include "editor/features/files/RecentFiles.h"
#include "editor/session/FileState.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/formats/files/Replacing.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QRegularExpression>

namespace tileweld {

QString startFolder(const Workbench& workbench)
{
    if (const Document* document = workbench.document()) {
        if (!document->fileState().source.empty()) {
            return toQt(document->fileState().source.parent_path());
        }
        if (const Map& map = document->map(); !map.projectFiles.empty()) {
            return toQt(map.place().parent_path());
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
    const QString filters = Workbench::tr(
        "Projects, maps and tiles (*.tiled-project *.world *.ldtk *.tmx *.tmj *.json *.tsx *.tsj *.png);;"
        "Maps (*.tmx *.tmj *.json *.ldtk);;Tilesets (*.tsx *.tsj);;All files (*)");
    std::vector<std::filesystem::path> files;
    for (const QString& file : QFileDialog::getOpenFileNames(&workbench.window(), Workbench::tr("Open"),
                                                             startFolder(workbench), filters)) {
        files.push_back(toPath(file));
    }
    return files;
}

ChosenFile askWhereToSave(Workbench& workbench, const QString& title, const QStringList& filters,
                          const QString& suggested, bool asksBeforeReplacing)
{
    const QFileInfo place(QDir(startFolder(workbench)), suggested);
    QFileDialog dialog(&workbench.window(), title, place.isDir() ? place.filePath() : place.path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite, !asksBeforeReplacing);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&dialog](const QString& filter) {
        static const QRegularExpression firstPattern(R"(\*\.([^ )]*))");
        dialog.setDefaultSuffix(firstPattern.match(filter).captured(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffixOf);
    const QString filter =
        filters.filter("*." + place.suffix(), Qt::CaseInsensitive).value(0, filters.front());
    dialog.selectNameFilter(filter);
    useSuffixOf(filter);
    if (!place.isDir()) {
        dialog.selectFile(place.fileName());
    }
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    return {toPath(dialog.selectedFiles().front()).lexically_normal(),
            std::max<qsizetype>(filters.indexOf(dialog.selectedNameFilter()), 0)};
}

std::filesystem::path askWhereToSaveMap(Workbench& workbench, const Document& document)
{
    QStringList filters{Workbench::tr("Tiled XML map (*.tmx)"),
                        Workbench::tr("Tiled JSON map (*.tmj *.json)")};
    if (document.map().ldtkFile() != nullptr) {
        filters << Workbench::tr("LDtk project (*.ldtk)");
    }
    return askWhereToSave(workbench, Workbench::tr("Save Map As"), filters,
                          document.filePath().empty() ? document.displayName().replace('/', '-') + ".tmx"
                                                      : toQt(document.filePath()))
        .file;
}

std::filesystem::path askForNewFile(Workbench& workbench, const QString& title, const QStringList& filters,
                                    const QString& suggested)
{
    std::filesystem::path file = askWhereToSave(workbench, title, filters, suggested, false).file;
    if (!file.empty() && diskFiles().exists(file)) {
        workbench.showError(Workbench::tr("%1 exists already.").arg(toQt(file.filename())),
                            Workbench::tr("Choose a name that is free."));
        return {};
    }
    return file;
}

bool tryCreating(Workbench& workbench, const std::filesystem::path& file,
                 const std::function<std::string()>& content)
{
    try {
        writeFileAtomically(file, content());
        return true;
    } catch (const Error& error) {
        workbench.showError(Workbench::tr("%1 could not be made.").arg(toQt(file.filename())), toQt(error));
        return false;
    }
}

} // namespace tileweld
