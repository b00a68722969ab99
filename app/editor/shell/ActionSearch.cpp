#include "editor/shell/ActionList.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QDialog>
#include <QLineEdit>
#include <QMainWindow>

namespace tileweld {

namespace {

/// Null if the user cancels.
QAction* searchForAction(Workbench& workbench)
{
    QDialog dialog(&workbench.window());
    dialog.setWindowTitle(Workbench::tr("Search Actions"));
    auto* list = new ActionList(workbench.actions(), *new QLineEdit, true);
    return list->chooseIn(dialog) ? list->currentAction() : nullptr;
}

} // namespace

void installActionSearch(Workbench& workbench)
{
    const ActionSpec spec{.id = "edit.searchActions",
                          .text = Workbench::tr("&Search Actions…"),
                          .menu = Menu::Edit,
                          .section = 90,
                          .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                          .icon = "search",
                          .needs = Needs::Nothing};
    workbench.actions().add(spec, [&workbench] {
        if (QAction* action = searchForAction(workbench)) {
            action->trigger();
        }
    });
}

} // namespace tileweld
