#pragma once

#include <QTreeWidget>

class QLineEdit;

namespace tileweld {

class ActionRegistry;

/// The actions with their menus and keys, narrowed by the words in a search field, whose arrow keys move
/// through it.
class ActionList : public QTreeWidget {
public:
    ActionList(const ActionRegistry& actions, QLineEdit& search, bool listsOnlyEnabled);

    /// Null if no row is current.
    QAction* currentAction() const;
    void showKeys();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void narrow(const QString& words);

    QLineEdit& m_search;
};

} // namespace tileweld
