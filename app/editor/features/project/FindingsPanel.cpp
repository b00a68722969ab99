#include "editor/features/project/FindingsPanel.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/files/CurrentProject.h"
#include "editor/features/objects/EditObject.h"
#include "editor/widgets/Icons.h"
#include "editor/widgets/PanelParts.h"
#include "editor/widgets/PlainText.h"
#include "render/QtTypes.h"

namespace tileweld {

FindingsPanel::FindingsPanel(Editor& editor) : m_editor(editor)
{
    setObjectName("findings");
    setAccessibleName(tr("Search results"));
    setHeaderHidden(true);
    setUniformRowHeights(true);
    connect(this, &QTreeWidget::itemClicked, this, &FindingsPanel::goTo);
    connect(this, &QTreeWidget::itemActivated, this, &FindingsPanel::goTo);
}

void FindingsPanel::findUses(const QString& name, const std::function<std::vector<Use>(const Map&)>& usesIn)
{
    present(tr("Uses of %1").arg(name), findUsesInProject(m_editor, usesIn));
}

void FindingsPanel::findProblems()
{
    present(tr("Problems"), findProblemsInProject(m_editor));
}

void FindingsPanel::present(const QString& title, const std::optional<Findings>& findings)
{
    if (!findings) {
        return;
    }
    clear();
    m_rows.clear();
    for (const auto& [entry, found] : *findings) {
        auto* level =
            new QTreeWidgetItem(this, {QString("%1 (%2)").arg(toQt(entry.name())).arg(found.size())});
        level->setIcon(0, themedIcon(iconNameOf(entry.role)));
        level->setExpanded(true);
        for (const Finding& finding : found) {
            auto* row = new QTreeWidgetItem(level, {finding.text});
            row->setIcon(0, themedIcon(finding.icon));
            row->setToolTip(0, plainToolTip(finding.text));
            m_rows[row] = {entry, finding};
        }
    }
    setHeaderLabel(tr("%1: %2").arg(title, findings->empty() ? tr("none in any level")
                                           : findings->size() == 1
                                               ? tr("in 1 level")
                                               : tr("in %1 levels").arg(findings->size())));
    setHeaderHidden(false);
    m_editor.showDock("findings");
}

void FindingsPanel::goTo(const QTreeWidgetItem* row)
{
    if (!m_rows.contains(row)) {
        return;
    }
    const auto [entry, finding] = m_rows.at(row);
    openEntry(m_editor, entry);
    Document* document = m_editor.document();
    if (document == nullptr || document->fileState().source != entry.file) {
        return;
    }
    if (const Use& use = finding.use; use.objectId != 0) {
        editObject(m_editor, use.layerId, use.objectId);
    } else if (use.layerId != 0) {
        document->select([&](Selection& selection) {
            selection.layerId = use.layerId;
            selection.cells = use.cells;
            selection.subject = Subject::Layer;
        });
    }
    if (!finding.area.isEmpty()) {
        constexpr int cellsAround = 4;
        m_editor.canvas().zoomToFit(grown(finding.area, cellsAround * document->map().grid.tileHeight));
    }
}

void FindingsPanel::paintEvent(QPaintEvent* event)
{
    QTreeWidget::paintEvent(event);
    if (isHeaderHidden()) {
        paintPlaceholder(*viewport(),
                         tr("Edit > Find in All Levels lists the uses of a tile, class or template here."));
    }
}

} // namespace tileweld
