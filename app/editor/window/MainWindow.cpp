#include "window/MainWindow.h"

#include "QtTypes.h"
#include "canvas/Canvas.h"
#include "files/Opening.h"
#include "files/Saving.h"
#include "window/ActionRegistry.h"
#include "window/Bars.h"
#include "window/Editor.h"
#include "window/Features.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>
#include <QTimer>

namespace tileweld {

namespace {

const QString windowGeometryKey = "window/geometry";
const QString windowLayoutKey = "window/layout";

} // namespace

MainWindow::MainWindow() : m_editor(std::make_unique<Editor>(*this))
{
    setAcceptDrops(true);
    setIconSize({20, 20});
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    installFeatures(*m_editor);
    addLayoutActions();
    buildMenusAndToolBars(*m_editor);
    m_editor->actions().updateEnabled();

    connect(m_editor.get(), &Editor::documentSwitched, this, &MainWindow::showTitle);
    connect(m_editor.get(), &Editor::fileStateChanged, this, &MainWindow::showTitle);
    showTitle();

    const QSettings settings;
    if (!restoreGeometry(settings.value(windowGeometryKey).toByteArray())) {
        resize(QSize(1600, 960).boundedTo(screen()->availableSize() - QSize(8, 32)));
    }
    sizeDocks();
    m_firstLayout = saveState();
    restoreState(settings.value(windowLayoutKey).toByteArray());
}

MainWindow::~MainWindow() = default;

void MainWindow::sizeDocks()
{
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        const Qt::DockWidgetArea area = dockWidgetArea(dock);
        if (area == Qt::BottomDockWidgetArea) {
            resizeDocks({dock}, {280}, Qt::Vertical);
        } else {
            resizeDocks({dock}, {area == Qt::LeftDockWidgetArea ? 240 : 310}, Qt::Horizontal);
        }
    }
}

void MainWindow::addLayoutActions()
{
    const auto setHidden = [this](bool hides) {
        if (!hides) {
            restoreState(std::exchange(m_layoutBeforeHiding, {}));
            return;
        }
        m_layoutBeforeHiding = saveState();
        for (QDockWidget* dock : findChildren<QDockWidget*>()) {
            dock->hide();
        }
    };
    ActionRegistry& actions = m_editor->actions();
    const auto spec = [](const char* id, const QString& text, QList<QKeySequence> keys) {
        return ActionSpec{.id = id,
                          .text = text,
                          .menu = Menu::View,
                          .section = 80,
                          .keys = std::move(keys),
                          .needs = Needs::Nothing};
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
    actions.add(spec("view.fullScreen", tr("F&ull Screen"), {Qt::Key_F11}),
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

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!closeAllDocuments(*m_editor)) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue(windowGeometryKey, saveGeometry());
    settings.setValue(windowLayoutKey, m_layoutBeforeHiding.isEmpty() ? saveState() : m_layoutBeforeHiding);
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
