#pragma once

#include "editor/widgets/SearchList.h"

namespace tileweld {

class ActionRegistry;

/// The actions with their menus and keys.
class ActionList : public SearchList {
public:
    ActionList(const ActionRegistry& actions, QLineEdit& search, bool listsOnlyEnabled);

    /// Null if no row is current.
    QAction* currentAction() const;
    void showKeys();
};

} // namespace tileweld
