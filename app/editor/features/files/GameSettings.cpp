#include "editor/features/files/GameSettings.h"

#include "editor/widgets/Dialogs.h"
#include "editor/workbench/Workbench.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QFileDialog>
#include <QMainWindow>
#include <QPushButton>

namespace tileweld {

namespace {

/// `nameIn` gives the file's name for a folder, and `what` says what it holds.
void askWhereToMake(Workbench& workbench, const QString& what,
                    const std::function<std::filesystem::path(const std::filesystem::path&)>& nameIn)
{
    const Document& document = *workbench.document();
    const std::filesystem::path file = document.fileState().source;
    if (file.empty()) {
        workbench.showError(Workbench::tr("The game's %1 are kept in a file in its folder.").arg(what),
                            Workbench::tr("Save the map in the game's folder first."));
        return;
    }
    std::filesystem::path folder = file.parent_path();
    for (const Shared<ProjectFile>& project : document.map().projectFiles) {
        folder = isInFolder(file, project->path.parent_path()) ? project->path.parent_path() : folder;
    }
    QMessageBox box(&workbench.window());
    setMessage(box, QMessageBox::Question, Workbench::tr("Keep the game's %1 in this folder?").arg(what),
               Workbench::tr("%1\n\nA file %2 is made there when you save. It holds for every map in that "
                             "folder or below it.")
                   .arg(toQt(folder), toQt(nameIn(folder))));
    QPushButton* here = box.addButton(Workbench::tr("&Use This Folder"), QMessageBox::AcceptRole);
    const QPushButton* elsewhere = box.addButton(Workbench::tr("&Choose Another…"), QMessageBox::ActionRole);
    box.addButton(QMessageBox::Cancel);
    box.setDefaultButton(here);
    box.exec();
    if (box.clickedButton() != here) {
        folder = box.clickedButton() == elsewhere
                     ? toPath(QFileDialog::getExistingDirectory(
                           &workbench.window(), Workbench::tr("The Game's Folder"), toQt(folder)))
                     : "";
    }
    if (folder.empty()) {
        return;
    }
    try {
        if (!isInFolder(file, folder)) {
            throw Error({folder, "", Workbench::tr("the map is not in this folder").toStdString()});
        }
        const std::filesystem::path settings = folder / nameIn(folder);
        Project next = workbench.project().current();
        setProjectFile(next, diskFiles().exists(settings) ? readProjectFile(settings, diskFiles())
                                                          : ProjectFile{.path = settings});
        workbench.project().show(std::move(next));
    } catch (const Error& error) {
        workbench.showError(Workbench::tr("The %1 cannot be kept there.").arg(what), toQt(error));
    }
}

} // namespace

bool obtainSettingsFile(Workbench& workbench)
{
    const Document& document = *workbench.document();
    if (document.map().settingsFile() == nullptr) {
        askWhereToMake(workbench, Workbench::tr("settings"),
                       [](const std::filesystem::path&) { return std::filesystem::path(settingsFileName); });
    }
    return document.map().settingsFile() != nullptr;
}

bool obtainTiledProject(Workbench& workbench)
{
    const Document& document = *workbench.document();
    if (document.map().typesFile() == nullptr) {
        askWhereToMake(workbench, Workbench::tr("classes"), [](const std::filesystem::path& folder) {
            return (folder.has_filename() ? folder.filename() : "game") += ".tiled-project";
        });
    }
    return document.map().typesFile() != nullptr;
}

} // namespace tileweld
