#include "editor/shell/ActionList.h"

#include "editor/workbench/ActionRegistry.h"

#include <QHeaderView>
#include <QLineEdit>

namespace tileweld {

namespace {

enum ActionColumn { NameColumn, MenuColumn, KeysColumn };

QAction* actionOfRow(const QTreeWidgetItem* row)
{
    return row != nullptr ? row->data(NameColumn, Qt::UserRole).value<QAction*>() : nullptr;
}

} // namespace

ActionList::ActionList(const ActionRegistry& actions, QLineEdit& search, bool listsOnlyEnabled)
    : SearchList(search, ActionRegistry::tr("Search actions"))
{
    setAccessibleName(ActionRegistry::tr("Actions"));
    setHeaderLabels({ActionRegistry::tr("Action"), ActionRegistry::tr("Menu"), ActionRegistry::tr("Keys")});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);

    QPixmap noIcon(iconSize());
    noIcon.fill(Qt::transparent);
    for (const auto& [spec, action] : actions.entries()) {
        if (action->isEnabled() || !listsOnlyEnabled) {
            const QString menu =
                menuTitle(spec.menu) + (spec.submenu.isEmpty() ? QString() : " › " + spec.submenu);
            auto* row = new QTreeWidgetItem(this, {plainActionName(*action), QString(menu).remove('&')});
            row->setIcon(NameColumn, action->icon().isNull() ? QIcon(noIcon) : action->icon());
            row->setData(NameColumn, Qt::UserRole, QVariant::fromValue(action));
        }
    }
    sortItems(NameColumn, Qt::AscendingOrder);
    showKeys();
    narrow();
}

QAction* ActionList::currentAction() const
{
    return actionOfRow(currentItem());
}

void ActionList::showKeys()
{
    for (QTreeWidgetItemIterator row(this); *row != nullptr; ++row) {
        (*row)->setText(KeysColumn,
                        QKeySequence::listToString(actionOfRow(*row)->shortcuts(), QKeySequence::NativeText));
    }
}

} // namespace tileweld
