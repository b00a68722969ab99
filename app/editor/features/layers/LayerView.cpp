#include "editor/features/layers/LayerView.h"

#include "editor/features/layers/LayerCommands.h"
#include "editor/features/layers/LayerModel.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace tileweld {

LayerView::LayerView(Workbench& workbench) : m_workbench(workbench), m_model(new LayerModel(workbench, this))
{
    setObjectName("layerList");
    setAccessibleName(tr("Layers"));
    QTreeView::setModel(m_model);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    setIconSize({16, 16});
    setAllColumnsShowFocus(true);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setDragDropMode(InternalMove);
    constexpr int switchWidth = 24;
    header()->setMinimumSectionSize(switchWidth);
    header()->setDefaultSectionSize(switchWidth);
    header()->setStretchLastSection(false);
    header()->resizeSection(LayerModel::LockedColumn, switchWidth);
    header()->setSectionResizeMode(LayerModel::NameColumn, QHeaderView::Stretch);

    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_collapsedIds.insert(LayerModel::layerIdOf(index)); });
    connect(this, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_collapsedIds.remove(LayerModel::layerIdOf(index)); });
    connect(m_model, &LayerModel::modelReset, this, &LayerView::restoreGroups);
    connect(&workbench, &Workbench::selectionChanged, this, &LayerView::showCurrentLayer);
}

void LayerView::renameCurrent()
{
    edit(currentIndex().siblingAtColumn(LayerModel::NameColumn));
}

void LayerView::restoreGroups()
{
    const QSet<int> collapsedIds = m_collapsedIds;
    expandAll();
    for (const int id : collapsedIds) {
        collapse(m_model->indexOfLayer(id));
    }
    showCurrentLayer();
}

void LayerView::showCurrentLayer()
{
    const Document* document = m_workbench.document();
    if (document != nullptr && LayerModel::layerIdOf(currentIndex()) != document->selection().layerId) {
        const QScopedValueRollback following(m_isFollowing, true);
        setCurrentIndex(m_model->indexOfLayer(document->selection().layerId));
        scrollTo(currentIndex());
    }
}

void LayerView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (!m_isFollowing && current.isValid()) {
        LayerCommands(*m_workbench.document(), LayerModel::layerIdOf(current)).makeCurrent();
    }
}

bool LayerView::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete)) {
        event->accept();
        return true;
    }
    return QTreeView::event(event);
}

void LayerView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Delete)) {
        m_workbench.actions().find("layer.remove")->trigger();
    } else {
        QTreeView::keyPressEvent(event);
    }
}

bool LayerView::clickSwitch(const QMouseEvent& event)
{
    const QModelIndex index = indexAt(event.position().toPoint());
    if (event.button() != Qt::LeftButton || index.column() <= LayerModel::NameColumn ||
        index.data(Qt::DecorationRole).isNull()) {
        return false;
    }
    const LayerCommands layer(*m_workbench.document(), LayerModel::layerIdOf(index));
    if (index.column() == LayerModel::CollisionColumn) {
        layer.cycleCollision();
    } else if (index.column() == LayerModel::VisibleColumn) {
        layer.toggleVisible();
    } else {
        layer.toggleLocked();
    }
    return true;
}

void LayerView::mousePressEvent(QMouseEvent* event)
{
    const QModelIndex index = indexAt(event->position().toPoint());
    if (!index.isValid() || clickSwitch(*event)) {
        return;
    }
    QTreeView::mousePressEvent(event);
    // Also for the row that was current already, so that the properties panel comes back to it.
    LayerCommands(*m_workbench.document(), LayerModel::layerIdOf(currentIndex())).makeCurrent();
}

void LayerView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (!clickSwitch(*event)) {
        QTreeView::mouseDoubleClickEvent(event);
    }
}

} // namespace tileweld
