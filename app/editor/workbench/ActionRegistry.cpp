#include "editor/workbench/ActionRegistry.h"

#include "editor/session/Session.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/Typing.h"

#include <QMainWindow>
#include <QSettings>

namespace tileweld {

namespace {

const QString reboundKeysGroup = "keys/";
const QString actionSwitchesGroup = "switches/";

bool canBeEnabledTogether(Needs first, Needs second)
{
    const auto isLayer = [](Needs needs) { return needs == Needs::TileLayer || needs == Needs::ObjectLayer; };
    return first == second || !isLayer(first) || !isLayer(second);
}

void showKeyInToolTip(QAction& action)
{
    QString tip = "<nobr><b>" + plainActionName(action).toHtmlEscaped() + "</b>";
    if (!action.shortcut().isEmpty()) {
        tip += " (" + action.shortcut().toString(QKeySequence::NativeText).toHtmlEscaped() + ")";
    }
    tip += "</nobr>";
    if (!action.whatsThis().isEmpty()) {
        tip += "<br>" + action.whatsThis().toHtmlEscaped();
    }
    action.setToolTip(tip);
}

} // namespace

QString menuTitle(Menu menu)
{
    const std::map<Menu, QString> titles{{Menu::None, {}},
                                         {Menu::File, ActionRegistry::tr("&File")},
                                         {Menu::Edit, ActionRegistry::tr("&Edit")},
                                         {Menu::View, ActionRegistry::tr("&View")},
                                         {Menu::Map, ActionRegistry::tr("&Map")},
                                         {Menu::Layer, ActionRegistry::tr("&Layer")},
                                         {Menu::Tileset, ActionRegistry::tr("Tile&set")},
                                         {Menu::Collision, ActionRegistry::tr("&Collision")},
                                         {Menu::Tools, ActionRegistry::tr("&Tools")},
                                         {Menu::Help, ActionRegistry::tr("&Help")}};
    return titles.at(menu);
}

QString plainActionName(const QAction& action)
{
    return action.iconText().remove(u'…');
}

ActionRegistry::ActionRegistry(Session& session, QWidget& window) : m_session(session), m_window(window)
{
    connect(&session, &Session::documentSwitched, this, &ActionRegistry::updateEnabled);
    connect(&session, &Session::mapChanged, this, &ActionRegistry::updateEnabled);
    connect(&session, &Session::selectionChanged, this, &ActionRegistry::updateEnabled);
    connect(&session, &Session::fileStateChanged, this, &ActionRegistry::updateEnabled);
    connect(&session, &Session::stampChanged, this, &ActionRegistry::updateEnabled);
}

QAction* ActionRegistry::create(ActionSpec spec)
{
    auto* action = new QAction(spec.text, this);
    action->setObjectName(spec.id);
    if (!spec.icon.isEmpty()) {
        action->setIcon(themedIcon(spec.icon));
    }
    const QVariant stored = QSettings().value(reboundKeysGroup + spec.id);
    QList<QKeySequence> keys = stored.isValid() ? QKeySequence::listFromString(stored.toString()) : spec.keys;
    keys.removeAll(QKeySequence());
    action->setShortcuts(keys);
    action->setEnabled(spec.needs == Needs::Nothing);
    showKeyInToolTip(*action);
    connect(action, &QAction::changed, action, [action] { showKeyInToolTip(*action); });
    m_window.addAction(action);
    m_entries.push_back({std::move(spec), action});
    return action;
}

QAction* ActionRegistry::add(ActionSpec spec, const std::function<void()>& run)
{
    QAction* action = create(std::move(spec));
    connect(action, &QAction::triggered, this, [run] {
        commitTyping();
        run();
    });
    return action;
}

QAction* ActionRegistry::addSwitch(ActionSpec spec, bool on, const std::function<void(bool)>& toggled)
{
    QAction* action = create(std::move(spec));
    action->setCheckable(true);
    action->setChecked(on);
    connect(action, &QAction::toggled, this, toggled);
    return action;
}

QAction* ActionRegistry::addSetting(ActionSpec spec, bool onAtFirst, const std::function<void(bool)>& toggled)
{
    const QString key = actionSwitchesGroup + spec.id;
    QAction* action = addSwitch(std::move(spec), QSettings().value(key, onAtFirst).toBool(), toggled);
    connect(action, &QAction::toggled, this, [key](bool on) { QSettings().setValue(key, on); });
    toggled(action->isChecked());
    return action;
}

QAction* ActionRegistry::find(const QString& id) const
{
    return findChild<QAction*>(id, Qt::FindDirectChildrenOnly);
}

bool ActionRegistry::isMet(Needs needs) const
{
    const Document* document = m_session.document();
    if (needs == Needs::Nothing || needs == Needs::Document) {
        return needs == Needs::Nothing || document != nullptr;
    }
    const Layer* layer = document != nullptr ? document->currentLayer() : nullptr;
    return layer != nullptr && (needs == Needs::TileLayer ? layer->as<TileLayer>() != nullptr
                                                          : layer->as<ObjectLayer>() != nullptr);
}

void ActionRegistry::updateEnabled()
{
    for (const auto& [spec, action] : m_entries) {
        action->setEnabled(isMet(spec.needs) && (!spec.enabledIf || spec.enabledIf()));
    }
}

QList<QAction*> ActionRegistry::rebind(const QString& id, const QList<QKeySequence>& keys)
{
    const auto bind = [](const Entry& entry, const QList<QKeySequence>& bound) {
        entry.action->setShortcuts(bound);
        QSettings().setValue(reboundKeysGroup + entry.spec.id, QKeySequence::listToString(bound));
    };
    const auto chosen = std::ranges::find(m_entries, id, [](const Entry& entry) { return entry.spec.id; });
    QList<QAction*> losers;
    if (chosen == m_entries.end()) {
        return losers;
    }
    for (const Entry& other : m_entries) {
        QList<QKeySequence> kept = other.action->shortcuts();
        if (&other != &*chosen && canBeEnabledTogether(other.spec.needs, chosen->spec.needs) &&
            kept.removeIf([&](const QKeySequence& key) { return keys.contains(key); }) > 0) {
            bind(other, kept);
            losers.append(other.action);
        }
    }
    bind(*chosen, keys);
    return losers;
}

void ActionRegistry::resetKeys()
{
    QSettings().remove(reboundKeysGroup);
    for (const auto& [spec, action] : m_entries) {
        action->setShortcuts(spec.keys);
    }
}

} // namespace tileweld
