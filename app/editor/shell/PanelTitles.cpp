#include "editor/shell/PanelTitles.h"

#include "editor/widgets/Icons.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QPainter>
#include <QTabBar>

#include <map>

namespace tileweld {

namespace {

/// It ignores the mouse, so the dock is dragged by it.
class PanelGrip : public QWidget {
public:
    PanelGrip()
    {
        setCursor(Qt::OpenHandCursor);
        setToolTip(QMainWindow::tr("Drag to move this panel"));
    }

    QSize sizeHint() const override { return {24, 6}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).fillRect(width() / 2 - 12, 2, 24, 2, palette().button());
    }
};

/// For upright tabs. A panel without one shows the start of its title.
void givePanelItsIcon(QDockWidget& dock)
{
    static const std::map<QString, const char*> icons{
        {"collision", "collision"}, {"history", "history"},       {"inspector", "inspect"},
        {"layers", "layers"},       {"minimap", "map"},           {"objects", "object-layer"},
        {"problems", "warning"},    {"project", "folder"},        {"properties", "list"},
        {"stamps", "stamp"},        {"templates", "tile-object"}, {"terrains", "terrain"},
        {"tilesets", "tileset"}};
    if (const auto icon = icons.find(dock.objectName().section('.', 1)); icon != icons.end()) {
        dock.setWindowIcon(themedIcon(icon->second));
    }
}

} // namespace

PanelTitles::PanelTitles(QMainWindow& window) : m_window(window)
{
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &PanelTitles::update);
    const auto updateSoon = [this] { m_soon.start(0); };
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        dock->setAutoFillBackground(true);
        givePanelItsIcon(*dock);
        connect(dock, &QDockWidget::visibilityChanged, this, updateSoon);
        connect(dock, &QDockWidget::topLevelChanged, this, updateSoon);
        connect(dock, &QDockWidget::dockLocationChanged, this, updateSoon);
    }
}

void PanelTitles::update()
{
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        if (dock->isFloating() && QApplication::mouseButtons() != Qt::NoButton) {
            // A new title bar would end the drag.
            m_soon.start(100);
            continue;
        }
        const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock);
        const bool isNamedByTab =
            !dock->isFloating() && area != Qt::NoDockWidgetArea &&
            m_window.tabPosition(area) == QTabWidget::North &&
            !std::ranges::all_of(m_window.tabifiedDockWidgets(dock), &QWidget::isHidden);
        if (QWidget* grip = dock->titleBarWidget(); isNamedByTab != (grip != nullptr)) {
            dock->setTitleBarWidget(isNamedByTab ? new PanelGrip : nullptr);
            delete grip;
        }
    }
}

void PanelTitles::adopt(QTabBar& tabs)
{
    if (tabs.contextMenuPolicy() == Qt::CustomContextMenu) {
        return;
    }
    tabs.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&tabs, &QWidget::customContextMenuRequested, &tabs, [&tabs](const QPoint& place) {
        const auto docks = tabs.window()->findChildren<QDockWidget*>();
        const auto found = std::ranges::find(docks, tabs.tabText(tabs.tabAt(place)), &QWidget::windowTitle);
        if (found == docks.end()) {
            return;
        }
        QDockWidget* dock = *found;
        auto* menu = new QMenu(tabs.window());
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(QMainWindow::tr("&Float Panel"), dock, [dock] { dock->setFloating(true); });
        menu->addAction(QMainWindow::tr("&Close Panel"), dock, &QWidget::close);
        menu->popup(tabs.mapToGlobal(place));
    });
}

} // namespace tileweld
