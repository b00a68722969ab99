#pragma once

#include "editor/canvas/Tool.h"
#include "editor/workbench/ActionRegistry.h"

#include <map>
#include <memory>

namespace tileweld {

class Workbench;

/// In which kind of level a tool is offered.
enum class Serves { Both, Tiled, Ldtk };

struct ToolSpec {
    QString id; ///< Such as "stamp". Its action is "tool.stamp".
    QString text;
    QKeySequence key;
    QString icon;
    Needs needs = Needs::TileLayer;
    int order = 50; ///< Its place on the toolbar, among the tools with the same needs.
    QString hint;   ///< One line on its modifiers, for the status bar and the tooltip.
    Serves serves = Serves::Both;
};

/// The tools, and which one is active. Each kind of layer comes back with the tool last used on it.
class ToolSet : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ToolSpec spec;
        std::unique_ptr<Tool> tool;
        QAction* action;
    };

    explicit ToolSet(Workbench& workbench);

    void add(ToolSpec spec, std::unique_ptr<Tool> tool);
    const std::deque<Entry>& entries() const { return m_entries; }

    /// Null if no tool suits the current layer.
    Tool* active() const { return m_active != nullptr ? m_active->tool.get() : nullptr; }
    const ToolSpec* activeSpec() const { return m_active != nullptr ? &m_active->spec : nullptr; }
    /// Whether it is for the current layer and level.
    bool suits(const ToolSpec& spec) const;
    /// Does nothing unless it suits.
    void activate(const QString& id);
    /// Ends any drag, and takes back its edits.
    void cancel();
    /// Leaves no tool active until the document is next switched.
    void suspend() { setActive(nullptr); }

signals:
    void activeChanged();

private:
    void setActive(const Entry* entry);
    void suitLayer();

    Workbench& m_workbench;
    std::deque<Entry> m_entries;
    const Entry* m_active = nullptr;
    std::map<Needs, const Entry*> m_lastUsed;
};

} // namespace tileweld
