#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Workbench.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

/// One numbered place to keep a stamp in, for all maps of the window.
class StampSlot : public QObject {
    Q_DECLARE_TR_FUNCTIONS(StampSlot)

public:
    StampSlot(Workbench& workbench, int number) : QObject(&workbench)
    {
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + number);
        workbench.actions().add({.id = QString("stamp.store%1").arg(number),
                                 .text = tr("Store as Stamp %1").arg(number),
                                 .menu = Menu::Tools,
                                 .section = 70,
                                 .submenu = tr("Store Stamp"),
                                 .keys = {Qt::CTRL | digit},
                                 .enabledIf = [&workbench] { return !workbench.stamp().isEmpty(); }},
                                [this, &workbench, number] {
                                    m_stamp = workbench.stamp();
                                    workbench.actions().updateEnabled();
                                    workbench.showStatus(tr("Stored as stamp %1.").arg(number));
                                });
        workbench.actions().add({.id = QString("stamp.recall%1").arg(number),
                                 .text = tr("Recall Stamp %1").arg(number),
                                 .menu = Menu::Tools,
                                 .section = 70,
                                 .submenu = tr("Recall Stamp"),
                                 .keys = {digit},
                                 .enabledIf = [this] { return !m_stamp.isEmpty(); }},
                                [this, &workbench] { workbench.setStamp(m_stamp); });
    }

private:
    Stamp m_stamp;
};

} // namespace

void installStoredStamps(Workbench& workbench)
{
    for (int number = 1; number <= 9; ++number) {
        new StampSlot(workbench, number);
    }
}

} // namespace tileweld
