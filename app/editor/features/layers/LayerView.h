#pragma once

#include <QCoreApplication>
#include <QTreeView>

namespace tileweld {

class Workbench;
class LayerModel;

/// The list of layers. Its current row is the current layer, and each row has three switches.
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
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    /// Whether the click was on a switch.
    bool clickSwitch(const QMouseEvent& event);
    void restoreGroups();
    void showCurrentLayer();

    Workbench& m_workbench;
    LayerModel* m_model;
    QSet<int> m_collapsedIds;
    bool m_isFollowing = false;
};

} // namespace tileweld
