#pragma once

#include "tileweld/weld/Dots.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;

namespace tileweld {

class DotPad;
class Workbench;

/// Shows the current tile's dots, and gives what is chosen to every selected tile.
class DotsPage : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(DotsPage)

public:
    explicit DotsPage(Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void give(std::optional<DotMask> dots);
    void refresh();

    Workbench& m_workbench;
    DotPad* m_pad;
    QLabel* m_note;
    QPushButton* m_remove;
};

} // namespace tileweld
