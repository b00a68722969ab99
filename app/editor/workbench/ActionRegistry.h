#pragma once

#include <QAction>
#include <QKeySequence>

#include <deque>
#include <functional>

namespace tileweld {

class Session;

/// An action in no menu is still found by the action search, and its key still works.
enum class Menu { None, File, Edit, View, Map, Layer, Tileset, Collision, Tools, Help };

/// What must be current for an action to be enabled. Actions for different kinds of layer may share a key.
enum class Needs { Nothing, Document, TileLayer, ObjectLayer };

struct ActionSpec {
    QString id;   ///< Such as "layer.duplicate". Rebound keys are stored under it.
    QString text; ///< Translated; may have a mnemonic.
    Menu menu = Menu::None;
    int section = 50; ///< A menu's sections go by rising number, with separators between them.
    QString submenu;  ///< The title of a submenu within `menu`, or empty.
    QList<QKeySequence> keys;
    QString icon; ///< The NAME of :/icons/NAME.svg.
    Needs needs = Needs::Document;
    /// Asked, if `needs` is met, after each change of document, map, selection, stamp or tool.
    std::function<bool()> enabledIf;
    bool onToolBar = false;
};

/// With its mnemonic; empty for Menu::None.
QString menuTitle(Menu menu);
/// Without its mnemonic and its ellipsis.
QString plainActionName(const QAction& action);

/// Every command of the window. Menus, toolbars, tooltips, the action search and rebinding come from it.
class ActionRegistry : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ActionSpec spec;
        QAction* action;
    };

    ActionRegistry(Session& session, QWidget& window);

    QAction* add(ActionSpec spec, const std::function<void()>& run);
    /// A checkable action.
    QAction* addSwitch(ActionSpec spec, bool on, const std::function<void(bool)>& toggled);
    /// The same, remembered between runs. `toggled` is also called at once, with the state that it starts in.
    QAction* addSetting(ActionSpec spec, bool onAtFirst, const std::function<void(bool)>& toggled);

    /// Null if there is none.
    QAction* find(const QString& id) const;
    const std::deque<Entry>& entries() const { return m_entries; }

    bool isMet(Needs needs) const;
    /// For an `enabledIf` that depends on anything else.
    void updateEnabled();

    /// Remembered between runs. Any action that could be enabled together with this one loses those keys;
    /// the result lists them.
    QList<QAction*> rebind(const QString& id, const QList<QKeySequence>& keys);
    void resetKeys();

private:
    QAction* create(ActionSpec spec);

    Session& m_session;
    QWidget& m_window;
    std::deque<Entry> m_entries;
};

} // namespace tileweld
