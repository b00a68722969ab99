#include "editor/shell/ActionList.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMainWindow>
#include <QVBoxLayout>

namespace tileweld {

namespace {

/// Null if the user cancels.
QAction* searchForAction(Workbench& workbench)
{
    QDialog dialog(&workbench.window());
    dialog.setWindowTitle(Workbench::tr("Search Actions"));
    resizeWithinScreen(dialog, {560, 380});
    auto* search = new QLineEdit;
    auto* list = new ActionList(workbench.actions(), *search, true);
    list->header()->hide();
    list->setFocusProxy(search);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(search);
    layout->addWidget(list);
    QObject::connect(search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(list, &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    return dialog.exec() == QDialog::Accepted ? list->currentAction() : nullptr;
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
