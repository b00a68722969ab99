#pragma once

#include "editor/features/project/Findings.h"

#include <QTreeWidget>

namespace tileweld {

class Editor;

/// What the last search of the project found, by level. A click goes there.
class FindingsPanel : public QTreeWidget {
    Q_DECLARE_TR_FUNCTIONS(FindingsPanel)

public:
    explicit FindingsPanel(Editor& editor);

    void findUses(const QString& name, const std::function<std::vector<Use>(const Map&)>& usesIn);
    void findProblems();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& title, const std::optional<Findings>& findings);
    void goTo(const QTreeWidgetItem* row);

    Editor& m_editor;
    std::map<const QTreeWidgetItem*, std::pair<ProjectEntry, Finding>> m_rows;
};

} // namespace tileweld
