#pragma once

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QTableWidget;
class QTableWidgetItem;

namespace tileweld {

class Workbench;
class ShapeHost;
struct Vec2;

/// The current tile's shapes, and the coordinates of one of them for typing over.
class CoordinatesPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CoordinatesPage)

public:
    CoordinatesPage(Workbench& workbench, ShapeHost& host);

    /// Brings the row of the point at those stored coordinates into view.
    void highlight(Vec2 point);

protected:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void commit(const QTableWidgetItem& item);

    Workbench& m_workbench;
    ShapeHost& m_host;
    QComboBox* m_chooser;
    QTableWidget* m_table;
};

} // namespace tileweld
