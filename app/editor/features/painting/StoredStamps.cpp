#include "editor/workbench/ActionRegistry.h"
#include "editor/workbench/Editor.h"

#include <QCoreApplication>

namespace tileweld {

namespace {

/// One numbered place to keep a stamp in, for all maps of the window.
class StampSlot : public QObject {
    Q_DECLARE_TR_FUNCTIONS(StampSlot)

public:
    StampSlot(Editor& editor, int number) : QObject(&editor)
    {
        const auto digit = static_cast<Qt::Key>(Qt::Key_0 + number);
        editor.actions().add({.id = QString("stamp.store%1").arg(number),
                              .text = tr("Store as Stamp %1").arg(number),
                              .menu = Menu::Tools,
                              .section = 70,
                              .submenu = tr("Store Stamp"),
                              .keys = {Qt::CTRL | digit},
                              .enabledIf = [&editor] { return !editor.stamp().isEmpty(); }},
                             [this, &editor, number] {
                                 m_stamp = editor.stamp();
                                 editor.actions().updateEnabled();
                                 editor.showStatus(tr("Stored as stamp %1.").arg(number));
                             });
        editor.actions().add({.id = QString("stamp.recall%1").arg(number),
                              .text = tr("Recall Stamp %1").arg(number),
                              .menu = Menu::Tools,
                              .section = 70,
                              .submenu = tr("Recall Stamp"),
                              .keys = {digit},
                              .enabledIf = [this] { return !m_stamp.isEmpty(); }},
                             [this, &editor] { editor.setStamp(m_stamp); });
    }

private:
    Stamp m_stamp;
};

} // namespace

void installStoredStamps(Editor& editor)
{
    for (int number = 1; number <= 9; ++number) {
        new StampSlot(editor, number);
    }
}

} // namespace tileweld
