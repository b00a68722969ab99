#include "editor/canvas/ToolSet.h"

#include "editor/workbench/Workbench.h"

namespace tileweld {

ToolSet::ToolSet(Workbench& workbench) : m_workbench(workbench)
{
    connect(&workbench, &Workbench::documentSwitched, this, &ToolSet::suitLayer);
    connect(&workbench, &Workbench::mapChanged, this, &ToolSet::suitLayer);
    connect(&workbench, &Workbench::selectionChanged, this, &ToolSet::suitLayer);
}

void ToolSet::add(ToolSpec spec, std::unique_ptr<Tool> tool)
{
    const ActionSpec actionSpec{.id = "tool." + spec.id,
                                .text = spec.text,
                                .menu = Menu::Tools,
                                .section = static_cast<int>(spec.needs),
                                .keys = spec.key.isEmpty() ? QList<QKeySequence>() : QList{spec.key},
                                .icon = spec.icon,
                                .needs = spec.needs,
                                .enabledIf = [this, spec] { return suits(spec); }};
    QAction* action = m_workbench.actions().add(actionSpec, [this, id = spec.id] { activate(id); });
    action->setCheckable(true);
    action->setWhatsThis(spec.hint);
    m_entries.push_back({std::move(spec), std::move(tool), action});
}

bool ToolSet::suits(const ToolSpec& spec) const
{
    return m_workbench.actions().isMet(spec.needs) &&
           (spec.serves == Serves::Both ||
            (spec.serves == Serves::Ldtk) == (m_workbench.document()->map().ldtkFile() != nullptr));
}

void ToolSet::activate(const QString& id)
{
    const auto found = std::ranges::find(m_entries, id, [](const Entry& entry) { return entry.spec.id; });
    if (found != m_entries.end() && suits(found->spec)) {
        m_lastUsed[found->spec.needs] = &*found;
        setActive(&*found);
    }
}

void ToolSet::cancel()
{
    if (m_active != nullptr) {
        m_active->tool->cancel();
    }
    if (Document* document = m_workbench.document()) {
        document->cancelGesture();
    }
}

void ToolSet::setActive(const Entry* entry)
{
    const Entry* previous = std::exchange(m_active, entry);
    for (const Entry& other : m_entries) {
        other.action->setChecked(&other == entry);
    }
    if (previous == entry) {
        return;
    }
    if (previous != nullptr) {
        previous->tool->cancel();
        m_workbench.document()->cancelGesture();
        previous->tool->deactivate();
    }
    // Cancelling may have changed the layer, and with it the tool.
    if (m_active == entry) {
        if (entry != nullptr) {
            entry->tool->activate();
        }
        emit activeChanged();
    }
}

void ToolSet::suitLayer()
{
    const ActionRegistry& actions = m_workbench.actions();
    if (m_active != nullptr && suits(m_active->spec)) {
        return;
    }
    // A tool for any layer is never chosen here: it would stay when the user moves on to a layer to paint.
    const Needs needs = actions.isMet(Needs::TileLayer) ? Needs::TileLayer : Needs::ObjectLayer;
    const Entry* best = nullptr;
    for (const Entry& entry : m_entries) {
        if (entry.spec.needs == needs && suits(entry.spec) &&
            (best == nullptr || entry.spec.order < best->spec.order)) {
            best = &entry;
        }
    }
    setActive(m_lastUsed.contains(needs) && suits(m_lastUsed[needs]->spec) ? m_lastUsed[needs] : best);
}

} // namespace tileweld
