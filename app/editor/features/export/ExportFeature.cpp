#include "editor/features/Editor.h"
#include "editor/features/export/ExportDialog.h"
#include "editor/features/export/ExportRunner.h"
#include "editor/features/files/Saving.h"
#include "editor/session/LiveCollision.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "tileweld/export/Bits.h"
#include "tileweld/export/ExportFormats.h"

#include <QMainWindow>

namespace tileweld {
namespace {

ExportDialog* openExportDialog(const Editor& editor)
{
    const QList<ExportDialog*> dialogs = editor.window().findChildren<ExportDialog*>();
    const auto open = std::ranges::find_if(dialogs, &QWidget::isVisible);
    return open != dialogs.end() ? *open : nullptr;
}

bool lacksPins(const Document& document, const std::vector<ExportOptions>& targets)
{
    std::set<std::string> groups;
    for (const CollisionGroup& group : document.collision().current().groups) {
        groups.insert(group.name());
    }
    const auto needsPins = [](const ExportOptions& target) {
        return target.unpinned == Unpinned::Refused && formatOf(target).limits.categories > 0;
    };
    return std::ranges::any_of(targets, needsPins) &&
           std::ranges::any_of(proposeBits(groups, document.map(), {}),
                               [](const auto& entry) { return entry.second.isGuess; });
}

/// Shows the dialog if it is asked for, open already or needed; else repeats the map's targets.
void startExport(Editor& editor, ExportRunner& runner, bool wantsDialog)
{
    if (ExportDialog* dialog = openExportDialog(editor)) {
        dialog->raise();
        dialog->activateWindow();
        return;
    }
    const Document& document = *editor.document();
    const std::optional<std::vector<ExportOptions>> targets = runner.savedExports(document);
    if (!targets) {
        return;
    }
    if (wantsDialog || targets->empty() || lacksPins(document, *targets)) {
        (new ExportDialog(editor, runner, exportTargetsOf(document.map())))->show();
    } else {
        runner.exportLevel(document);
    }
}

/// Each level is exported as its file holds it, so what is unsaved is saved first.
void exportAllLevels(Editor& editor, ExportRunner& runner)
{
    const Document& document = *editor.document();
    if (std::ranges::none_of(editor.documents(), &Document::isModified) ||
        (confirm(editor.window(), ExportRunner::tr("Save all changes first?"),
                 ExportRunner::tr("The levels are exported as their files hold them."),
                 ExportRunner::tr("&Save and Export")) &&
         saveAll(editor))) {
        runner.exportProject(document);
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
    editor.actions().add({.id = "file.exportAll",
                          .text = ExportRunner::tr("Export All Le&vels"),
                          .menu = Menu::File,
                          .keys = {QKeySequence(Qt::CTRL | Qt::ALT | Qt::Key_E)},
                          .enabledIf = [&editor] { return !editor.document()->fileState().source.empty(); }},
                         [&editor, runner] { exportAllLevels(editor, *runner); });
}

} // namespace tileweld
