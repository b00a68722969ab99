#include "editor/workbench/Workbench.h"

#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/ImageCache.h"

#include <QDockWidget>
#include <QMainWindow>

namespace tileweld {

Workbench::Workbench(QMainWindow& window)
    : m_window(window), m_images(std::make_unique<ImageCache>()),
      m_actions(std::make_unique<ActionRegistry>(*this, window))
{
    measurePicturesWithQt();
}

Workbench::~Workbench() = default;

QDockWidget& Workbench::addDock(const DockSpec& spec, QWidget* content)
{
    auto* dock = new QDockWidget(spec.title, &m_window);
    dock->setObjectName("dock." + spec.id);
    dock->setWidget(scrollingWhenCramped(content));

    if (const auto first = m_firstDocks.find(spec.place); first != m_firstDocks.end()) {
        m_window.tabifyDockWidget(first->second, dock);
        first->second->raise();
    } else {
        const bool isLeft = spec.place == DockPlace::Left || spec.place == DockPlace::LeftBottom;
        m_window.addDockWidget(spec.place == DockPlace::Bottom ? Qt::BottomDockWidgetArea
                               : isLeft                        ? Qt::LeftDockWidgetArea
                                                               : Qt::RightDockWidgetArea,
                               dock);
        m_firstDocks[spec.place] = dock;
    }
    dock->setVisible(spec.shownAtFirst);

    const ActionSpec actionSpec{.id = dock->objectName(),
                                .text = spec.title,
                                .menu = Menu::View,
                                .section = 80,
                                .submenu = tr("&Panels"),
                                .keys = spec.key.isEmpty() ? QList<QKeySequence>() : QList{spec.key}};
    // A dock behind another's tab is open but out of sight, and its key should bring it forward.
    QAction* action = m_actions->add(actionSpec, [this, dock, id = spec.id] {
        if (dock->visibleRegion().isEmpty()) {
            showDock(id);
        } else {
            dock->close();
        }
        m_actions->find(dock->objectName())->setChecked(!dock->isHidden());
    });
    action->setCheckable(true);
    action->setChecked(spec.shownAtFirst);
    connect(dock->toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
    return *dock;
}

void Workbench::showDock(const QString& id)
{
    if (auto* dock = m_window.findChild<QDockWidget*>("dock." + id)) {
        dock->show();
        dock->raise();
    }
}

void Workbench::showStatus(const QString& text)
{
    emit statusPosted(text);
}

void Workbench::showError(const QString& summary, const QString& detail)
{
    auto* box = new QMessageBox(&m_window);
    box->setObjectName("error");
    box->setAttribute(Qt::WA_DeleteOnClose);
    setMessage(*box, QMessageBox::Critical, summary, detail);
    box->open();
}

} // namespace tileweld
