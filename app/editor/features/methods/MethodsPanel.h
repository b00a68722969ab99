#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/analysis/comparison/MethodCost.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QGridLayout;
class QLabel;
class QPushButton;
class QRadioButton;

namespace tileweld {

class Workbench;

/// The three methods side by side on the current map, measured on another thread while the panel shows.
class MethodsPanel : public QWidget {
    Q_OBJECT

public:
    explicit MethodsPanel(Workbench& workbench);

    bool isMeasuring() const { return m_work.isBusy() || m_pause.isActive(); }
    /// Behind another panel's tab it counts as visible, so its dock must tell.
    void setInSight(bool isInSight);

private:
    struct Row {
        QRadioButton* choice;
        std::vector<QLabel*> figures;
        QLabel* remark; ///< In place of the figures.
    };

    void addRow(QGridLayout& grid, Method method);
    void choose(Method method);
    void showChoice();
    void followMap();
    void measureOrCancel();
    void measure();
    void measureFrom(std::size_t row);
    void showCost(const MethodCost& cost);
    void showRemark(std::size_t row, const QString& remark);
    void showState(const QString& note);

    Workbench& m_workbench;
    std::vector<Row> m_rows;
    QLabel* m_note;
    QPushButton* m_button;
    std::optional<Map> m_measured; ///< Without its method. The figures are, or will be, this map's.
    std::size_t m_measuredRow = 0;
    double m_timedShare = 1;
    bool m_isInSight = false;
    QElapsedTimer m_clock;
    bool m_isSlow = false; ///< Then an edit does not start the measurement again.
    QTimer m_pause;
    LatestWork<MethodCost> m_work;
};

} // namespace tileweld
