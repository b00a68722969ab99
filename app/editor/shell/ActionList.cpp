#include "editor/shell/ActionList.h"

#include "editor/workbench/ActionRegistry.h"

#include <QHeaderView>
#include <QKeyEvent>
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
    : m_search(search)
{
    setAccessibleName(ActionRegistry::tr("Actions"));
    setHeaderLabels({ActionRegistry::tr("Action"), ActionRegistry::tr("Menu"), ActionRegistry::tr("Keys")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIconSize({18, 18});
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
    narrow({});

    search.setPlaceholderText(ActionRegistry::tr("Search actions"));
    search.setAccessibleName(search.placeholderText());
    search.installEventFilter(this);
    connect(&search, &QLineEdit::textChanged, this, &ActionList::narrow);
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

void ActionList::narrow(const QString& words)
{
    QTreeWidgetItem* best = nullptr;
    int bestRank = -1;
    for (QTreeWidgetItemIterator row(this); *row != nullptr; ++row) {
        const QString name = (*row)->text(NameColumn);
        const QString all = name + ' ' + (*row)->text(MenuColumn) + ' ' + (*row)->text(KeysColumn);
        const bool matches = std::ranges::all_of(
            words.split(' '), [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
        (*row)->setHidden(!matches);
        const int rank = name.startsWith(words, Qt::CaseInsensitive) ? 2
                         : name.contains(words, Qt::CaseInsensitive) ? 1
                                                                     : 0;
        if (matches && rank > bestRank) {
            best = *row;
            bestRank = rank;
        }
    }
    setCurrentItem(best);
}

bool ActionList::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_search && event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
            keyPressEvent(static_cast<QKeyEvent*>(event));
            return true;
        }
    }
    return QTreeWidget::eventFilter(watched, event);
}

} // namespace tileweld
