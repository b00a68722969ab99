#include "editor/features/layers/LayerView.h"

#include "editor/features/layers/LayerCommands.h"
#include "editor/features/layers/LayerModel.h"
#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QApplication>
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
    setSelectionMode(ExtendedSelection);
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
    m_focusBeforeRename = QApplication::focusWidget();
    edit(currentIndex().siblingAtColumn(LayerModel::NameColumn));
}

void LayerView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint)
{
    const bool hadFocus = editor->hasFocus();
    QTreeView::closeEditor(editor, hint);
    // Left in the list, the next Delete would remove the layer.
    if (const QPointer<QWidget> previous = std::exchange(m_focusBeforeRename, nullptr);
        previous != nullptr && hadFocus && state() != EditingState) {
        previous->setFocus();
    }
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

std::vector<int> LayerView::selectedLayerIds() const
{
    std::vector<int> ids;
    for (const QModelIndex& index : selectionModel()->selectedRows()) {
        ids.push_back(LayerModel::layerIdOf(index));
    }
    return ids;
}

void LayerView::showCurrentLayer()
{
    const Document* document = m_workbench.document();
    if (document == nullptr || m_isInStep) {
        return;
    }
    const QScopedValueRollback inStep(m_isInStep, true);
    const Selection& selection = document->selection();
    if (LayerModel::layerIdOf(currentIndex()) != selection.layerId) {
        selectionModel()->setCurrentIndex(m_model->indexOfLayer(selection.layerId),
                                          QItemSelectionModel::NoUpdate);
        scrollTo(currentIndex());
    }
    if (!std::ranges::is_permutation(selectedLayerIds(), selection.layerIds)) {
        QItemSelection rows;
        for (const int id : selection.layerIds) {
            rows.select(m_model->indexOfLayer(id), m_model->indexOfLayer(id));
        }
        selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

void LayerView::takeSelectedRows()
{
    const std::vector<int> ids = selectedLayerIds();
    if (m_isInStep || ids.empty()) {
        return;
    }
    const QScopedValueRollback inStep(m_isInStep, true);
    m_workbench.document()->select([&](Selection& selection) {
        const auto isSelected = [&](int id) { return std::ranges::count(ids, id) > 0; };
        const int clicked = LayerModel::layerIdOf(currentIndex());
        selection.layerId = isSelected(clicked)             ? clicked
                            : isSelected(selection.layerId) ? selection.layerId
                                                            : ids.front();
        selection.layerIds = ids;
        selection.subject = Subject::Layer;
    });
}

void LayerView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    takeSelectedRows();
}

void LayerView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (selectionModel()->isSelected(current)) {
        takeSelectedRows();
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
    m_isSwitchPressed = !index.isValid() || clickSwitch(*event);
    if (m_isSwitchPressed) {
        return;
    }
    QTreeView::mousePressEvent(event);
    // Also for the row that was current already, so that the properties panel comes back to it.
    takeSelectedRows();
}

void LayerView::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_isSwitchPressed) {
        QTreeView::mouseMoveEvent(event);
    }
}

void LayerView::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_isSwitchPressed, false)) {
        QTreeView::mouseReleaseEvent(event);
    }
    showCurrentLayer(); // The last row cannot be deselected.
}

void LayerView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_isSwitchPressed = clickSwitch(*event);
    if (!m_isSwitchPressed) {
        QTreeView::mouseDoubleClickEvent(event);
    }
}

} // namespace tileweld
