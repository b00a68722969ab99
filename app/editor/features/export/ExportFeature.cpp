#include "editor/features/Editor.h"
#include "editor/features/export/ExportDialog.h"
#include "editor/features/export/ExportRunner.h"
#include "editor/workbench/ActionRegistry.h"

#include <QMainWindow>

namespace tileweld {
namespace {

ExportDialog* openExportDialog(const Editor& editor)
{
    const QList<ExportDialog*> dialogs = editor.window().findChildren<ExportDialog*>();
    const auto open = std::ranges::find_if(dialogs, &QWidget::isVisible);
    return open != dialogs.end() ? *open : nullptr;
}

/// Shows the dialog if it is asked for, open already or needed; else repeats the map's targets.
void startExport(Editor& editor, ExportRunner& runner, bool wantsDialog)
{
    if (ExportDialog* dialog = openExportDialog(editor)) {
        dialog->raise();
        dialog->activateWindow();
        return;
    }
    const std::optional<ExportTargets> remembered = runner.targetsOf(*editor.document());
    if (!remembered) {
        return;
    }
    if (wantsDialog || remembered->targets.empty()) {
        (new ExportDialog(editor, runner, *remembered))->show();
    } else {
        runner.exportAll(*editor.document());
    }
}

} // namespace

void installExport(Editor& editor)
{
    auto* runner = new ExportRunner(editor);
    editor.actions().add({.id = "file.export",
                          .text = ExportRunner::tr("&Export Collision"),
                          .menu = Menu::File,
                          .keys = {QKeySequence(Qt::CTRL | Qt::Key_E)},
                          .icon = "export",
                          .onToolBar = true},
                         [&editor, runner] { startExport(editor, *runner, false); });
    editor.actions().add({.id = "file.exportAs",
                          .text = ExportRunner::tr("E&xport Collision As…"),
                          .menu = Menu::File,
                          .keys = {QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_E)}},
                         [&editor, runner] { startExport(editor, *runner, true); });
}

} // namespace tileweld
