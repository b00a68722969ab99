#include "editor/features/files/FileDialogs.h"

#include "editor/features/files/RecentFiles.h"
#include "editor/session/FileState.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/formats/files/Replacing.h"

#include <QFileDialog>
#include <QMainWindow>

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

std::filesystem::path askWhereToSaveMap(Workbench& workbench, const Document& document)
{
    QStringList filters{Workbench::tr("Tiled XML map (*.tmx)"),
                        Workbench::tr("Tiled JSON map (*.tmj *.json)")};
    const QStringList suffixes{"tmx", "tmj", "ldtk"};
    const bool isLdtk = document.map().ldtkFile() != nullptr;
    if (isLdtk) {
        filters << Workbench::tr("LDtk project (*.ldtk)");
    }
    const QString suggested =
        document.filePath().empty()
            ? QDir(startFolder(workbench)).filePath(document.displayName().replace('/', '-') + ".tmx")
            : toQt(document.filePath());
    QFileDialog dialog(&workbench.window(), Workbench::tr("Save Map As"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto useSuffixOf = [&](const QString& filter) {
        dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter)));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, useSuffixOf);
    dialog.selectNameFilter(filters[isLdtk ? 2 : suggested.endsWith(".tmx", Qt::CaseInsensitive) ? 0 : 1]);
    useSuffixOf(dialog.selectedNameFilter());
    dialog.selectFile(suggested);
    return dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front())
                                              : std::filesystem::path();
}

std::filesystem::path askForNewFile(Workbench& workbench, const QString& title, const QString& filter,
                                    const QString& suffix, const QString& suggested)
{
    QFileDialog dialog(&workbench.window(), title, suggested.isEmpty() ? startFolder(workbench) : suggested,
                       filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& chosen) {
        dialog.setDefaultSuffix(chosen.section("*.", 1, 1).section(')', 0, 0).trimmed());
    });
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    std::filesystem::path file =
        dialog.exec() == QDialog::Accepted ? toPath(dialog.selectedFiles().front()).lexically_normal() : "";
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
        workbench.showError(Workbench::tr("%1 could not be made.").arg(toQt(file.filename())),
                            toQt(error.message().text()));
        return false;
    }
}

} // namespace tileweld
