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

bool obtainSettingsFile(Workbench& workbench)
{
    const Document& document = *workbench.document();
    const std::filesystem::path file = document.fileState().source;
    if (document.map().settingsFile() != nullptr) {
        return true;
    }
    if (file.empty()) {
        workbench.showError(Workbench::tr("This choice is kept in the game's tileweld.json."),
                              Workbench::tr("Save the map in the game's folder first."));
        return false;
    }
    std::filesystem::path folder = file.parent_path();
    for (const Shared<ProjectFile>& project : document.map().projectFiles) {
        folder = isInFolder(file, project->path.parent_path()) ? project->path.parent_path() : folder;
    }
    QMessageBox box(&workbench.window());
    setMessage(box, QMessageBox::Question, Workbench::tr("Keep the game's settings in this folder?"),
               Workbench::tr("%1\n\nA file tileweld.json is made there when you save. It holds for every map in that "
                  "folder or below it.")
                   .arg(toQt(folder)));
    QPushButton* here = box.addButton(Workbench::tr("&Use This Folder"), QMessageBox::AcceptRole);
    const QPushButton* elsewhere = box.addButton(Workbench::tr("&Choose Another…"), QMessageBox::ActionRole);
    box.addButton(QMessageBox::Cancel);
    box.setDefaultButton(here);
    box.exec();
    if (box.clickedButton() != here) {
        folder = box.clickedButton() == elsewhere
                     ? toPath(QFileDialog::getExistingDirectory(&workbench.window(),
                                                                Workbench::tr("The Game's Folder"), toQt(folder)))
                     : "";
    }
    if (folder.empty()) {
        return false;
    }
    try {
        if (!isInFolder(file, folder)) {
            throw Error({folder, "", Workbench::tr("the map is not in this folder").toStdString()});
        }
        const std::filesystem::path settings = folder / settingsFileName;
        Project next = workbench.project().current();
        setProjectFile(next, diskFiles().exists(settings) ? readProjectFile(settings, diskFiles())
                                                          : ProjectFile{.path = settings});
        workbench.project().show(std::move(next));
    } catch (const Error& error) {
        workbench.showError(Workbench::tr("The settings cannot be kept there."), QString::fromUtf8(error.what()));
    }
    return document.map().settingsFile() != nullptr;
}

} // namespace tileweld
