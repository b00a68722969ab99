#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QTreeView>
#include <vector>

namespace tileweld {

class Workbench;
class LayerModel;

/// The list of layers. Its current and selected rows are the document's, and each row has three switches.
class LayerView : public QTreeView {
    Q_DECLARE_TR_FUNCTIONS(LayerView)

public:
    explicit LayerView(Workbench& workbench);

    void renameCurrent();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    /// A layer's name is not looked up by typing, since the letters choose tools.
    void keyboardSearch(const QString& /*search*/) override {}
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    /// Whether the click was on a switch.
    bool clickSwitch(const QMouseEvent& event);
    void restoreGroups();
    std::vector<int> selectedLayerIds() const;
    /// From the document to the list, and back.
    void showCurrentLayer();
    void takeSelectedRows();

    Workbench& m_workbench;
    LayerModel* m_model;
    QSet<int> m_collapsedIds;
    QPointer<QWidget> m_focusBeforeRename;
    bool m_isInStep = false; ///< While one of list and document is made to follow the other.
    bool m_isSwitchPressed = false;
};

} // namespace tileweld
