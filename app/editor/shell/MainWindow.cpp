#include "editor/shell/MainWindow.h"

#include "editor/canvas/Canvas.h"
#include "editor/features/Editor.h"
#include "editor/features/files/OpenTabs.h"
#include "editor/features/files/Opening.h"
#include "editor/features/files/Saving.h"
#include "editor/shell/Bars.h"
#include "editor/shell/Features.h"
#include "editor/shell/PanelTitles.h"
#include "editor/widgets/Dialogs.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMimeData>
#include <QPainter>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>
#include <QToolBar>

namespace tileweld {

namespace {

const QString windowGeometryKey = "window/geometry";

} // namespace

MainWindow::MainWindow() : m_editor(std::make_unique<Editor>(*this))
{
    setAcceptDrops(true);
    setIconSize({20, 20});
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    // Ahead of the features, which may bring their docks up for a new map.
    connect(m_editor.get(), &Editor::documentSwitched, this, &MainWindow::showOrHidePanels);
    installFeatures(*m_editor);
    addLayoutActions();
    buildMenusAndToolBars(*m_editor);
    m_editor->actions().updateEnabled();

    connect(m_editor.get(), &Editor::documentSwitched, this, &MainWindow::showTitle);
    connect(m_editor.get(), &Editor::fileStateChanged, this, &MainWindow::showTitle);
    showTitle();

    m_titles = std::make_unique<PanelTitles>(*this);
    if (!restoreGeometry(QSettings().value(windowGeometryKey).toByteArray())) {
        resizeWithinScreen(*this, {1600, 960});
    }
}

void MainWindow::setVisible(bool isVisible)
{
    // Only now is the window's width settled.
    if (isVisible && m_layoutKey.isEmpty()) {
        layOutPanels();
    }
    QMainWindow::setVisible(isVisible);
}

void MainWindow::layOutPanels()
{
    constexpr int widthForTwoColumns = 1100;
    const bool isNarrow = width() < widthForTwoColumns;
    m_layoutKey = isNarrow ? "window/narrowLayout" : "window/layout";
    if (isNarrow) {
        stackDocksAtTheRight();
    }
    sizeDocks(isNarrow);
    m_firstLayout = saveState();
    restoreState(QSettings().value(m_layoutKey).toByteArray());
    showOrHidePanels();
}

MainWindow::~MainWindow()
{
    // The editor lets go of its map as it is destroyed.
    m_editor->disconnect(this);
}

QDockWidget* MainWindow::dockCalled(const QString& id) const
{
    return findChild<QDockWidget*>("dock." + id);
}

void MainWindow::stackDocksAtTheRight()
{
    // Upright tabs are icons, so all of them fit; and the tools leave the top row to their options.
    setTabPosition(Qt::RightDockWidgetArea, QTabWidget::East);
    addToolBar(Qt::LeftToolBarArea, findChild<QToolBar*>("toolsToolBar"));
    QDockWidget* front = dockCalled("tilesets");
    QList<QDockWidget*> docks = findChildren<QDockWidget*>();
    docks.move(docks.indexOf(dockCalled("layers")), 0);
    for (QDockWidget* dock : docks) {
        if (dock != front && dockWidgetArea(dock) != Qt::BottomDockWidgetArea) {
            // Newer versions of Qt leave a dock alone that is in other tabs.
            addDockWidget(Qt::RightDockWidgetArea, dock);
            tabifyDockWidget(front, dock);
        }
    }
    front->raise();
}

void MainWindow::sizeDocks(bool isNarrow)
{
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        const Qt::DockWidgetArea area = dockWidgetArea(dock);
        if (area == Qt::BottomDockWidgetArea) {
            resizeDocks({dock}, {isNarrow ? 220 : 280}, Qt::Vertical);
        } else {
            resizeDocks({dock}, {area == Qt::LeftDockWidgetArea || isNarrow ? 260 : 300}, Qt::Horizontal);
        }
    }
    // Each column is shared in these proportions.
    resizeDocks(
        {dockCalled("properties"), dockCalled("collision"), dockCalled("layers"), dockCalled("tilesets")},
        {500, 500, 380, 620}, Qt::Vertical);
}

void MainWindow::showOrHidePanels()
{
    // Without a map they would all be empty.
    const bool hides = m_userHidesPanels || m_editor->document() == nullptr;
    if (hides && m_layoutBeforeHiding.isEmpty()) {
        m_layoutBeforeHiding = saveState();
        for (QDockWidget* dock : findChildren<QDockWidget*>()) {
            dock->hide();
        }
    } else if (!hides && !m_layoutBeforeHiding.isEmpty()) {
        restoreState(std::exchange(m_layoutBeforeHiding, {}));
    }
    m_titles->update();
}

void MainWindow::addLayoutActions()
{
    const auto setHidden = [this](bool hides) {
        m_userHidesPanels = hides;
        showOrHidePanels();
    };
    ActionRegistry& actions = m_editor->actions();
    const auto spec = [](const char* id, const QString& text, QList<QKeySequence> keys,
                         Needs needs = Needs::Document) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::View,
                          .section = 80,
                          .keys = std::move(keys),
                          .needs = needs};
    };
    QAction* hide =
        actions.addSwitch(spec("view.hidePanels", tr("Hi&de Panels"), {Qt::Key_Tab}), false, setHidden);
    // Elsewhere Tab moves the focus.
    hide->setShortcutContext(Qt::WidgetShortcut);
    removeAction(hide);
    m_editor->canvas().addAction(hide);

    actions.add(spec("view.resetLayout", tr("&Reset Layout"), {}), [this, hide] {
        hide->setChecked(false);
        restoreState(m_firstLayout);
    });
    actions.add(spec("view.fullScreen", tr("F&ull Screen"), {Qt::Key_F11}, Needs::Nothing),
                [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void MainWindow::showTitle()
{
    const Document* document = m_editor->document();
    // Qt takes "[*]" for the place of the modified mark, and reads it doubled as itself.
    setWindowTitle(document != nullptr ? document->displayName().replace("[*]", "[*][*]") + "[*]"
                                       : QString());
    setWindowModified(document != nullptr && document->isModified());
}

void MainWindow::childEvent(QChildEvent* event)
{
    // Qt makes the docks' tab bars as it needs them.
    if (auto* tabs = event->polished() ? qobject_cast<QTabBar*>(event->child()) : nullptr) {
        tabs->setAccessibleName(tr("Panels"));
        tabs->setElideMode(Qt::ElideNone);
        tabs->setExpanding(false);
        PanelTitles::adopt(*tabs);
    }
    QMainWindow::childEvent(event);
}

void MainWindow::paintEvent(QPaintEvent* event)
{
    // The bars and the gaps between the panels let it show.
    QPainter(this).fillRect(event->rect(), palette().dark());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const QVariantMap tabs = openTabsOf(*m_editor);
    if (!closeAllDocuments(*m_editor)) {
        event->ignore();
        return;
    }
    keepTabsForNextStart(tabs);
    QSettings settings;
    settings.setValue(windowGeometryKey, saveGeometry());
    settings.setValue(m_layoutKey, m_layoutBeforeHiding.isEmpty() ? saveState() : m_layoutBeforeHiding);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that a dialog does not hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls) {
            if (url.isLocalFile()) {
                openFile(*m_editor, toPath(url.toLocalFile()));
            }
        }
    });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tileweld
