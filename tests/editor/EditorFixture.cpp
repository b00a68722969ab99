#include "tests/editor/EditorFixture.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/files/Opening.h"
#include "editor/session/LiveCollision.h"
#include "editor/shell/MainWindow.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"
#include "tests/support/TestFiles.h"

#include <QAbstractButton>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPainter>
#include <QPointer>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>
#include <QTimer>
#include <QtMath>

namespace tileweld::test {

namespace {

constexpr int fixtureTimeoutMs = 60000;

} // namespace

EditorFixture::EditorFixture()
{
    // Tests may run side by side, so each has its own settings and data.
    QApplication::setOrganizationName("tileweld");
    QStandardPaths::setTestModeEnabled(false);
    qputenv("XDG_DATA_HOME", m_scratch.filePath("data").toLocal8Bit());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_scratch.filePath("settings"));
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    restart();
}

EditorFixture::~EditorFixture() = default;

void EditorFixture::restart(QSize size)
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>();
    m_window->resize(size);
    m_window->show();
    QVERIFY(QTest::qWaitForWindowActive(m_window.get()));

    auto* watch = new QTimer(m_window.get());
    QObject::connect(watch, &QTimer::timeout, watch, [this, watch] {
        const QPointer<QWidget> dialog = QApplication::activeModalWidget();
        if (dialog == nullptr || m_answers.empty() || dialog->inherits("QProgressDialog") ||
            dialog->property("isAnswered").toBool()) {
            return;
        }
        dialog->setProperty("isAnswered", true);
        // Outside this timer's slot, which could not fire again for a dialog that the answer opens.
        QTimer::singleShot(0, watch, [dialog, answer = m_answers.front()] { answer(*dialog); });
        m_answers.erase(m_answers.begin());
    });
    watch->start(5);
}

Editor& EditorFixture::editor() const
{
    return m_window->editor();
}

QWidget& EditorFixture::window() const
{
    return *m_window;
}

std::filesystem::path EditorFixture::scratchFile(std::string_view name) const
{
    return toPath(m_scratch.path()) / pathFromUtf8(name);
}

std::filesystem::path EditorFixture::copyToScratch(std::string_view projectPath) const
{
    const std::filesystem::path source = projectFile(projectPath);
    for (const auto& entry : std::filesystem::directory_iterator(source.parent_path())) {
        const std::filesystem::path copy = scratchFile("") / entry.path().filename();
        if (entry.is_regular_file() && !std::filesystem::exists(copy)) {
            std::filesystem::copy_file(entry.path(), copy);
            std::filesystem::permissions(copy, std::filesystem::perms::owner_write,
                                         std::filesystem::perm_options::add);
        }
    }
    return scratchFile("") / source.filename();
}

Document& EditorFixture::open(std::string_view projectMap)
{
    Document* opened = openFile(editor(), copyToScratch(projectMap));
    if (opened == nullptr) {
        qFatal("%s did not open", std::string(projectMap).c_str());
    }
    settle();
    return *opened;
}

Document& EditorFixture::open(Map map)
{
    Document& opened = editor().addDocument(std::move(map));
    settle();
    return opened;
}

Gid EditorFixture::gidAt(Cell cell) const
{
    return std::get<TileLayer>(document().currentLayer()->content).cells.at(cell);
}

Vec2 EditorFixture::pixelOf(Cell cell) const
{
    return toVec2(toQt(map().grid.boundsOf(CellRect::of(cell))).center()) +
           editor().canvas().currentLayerOffset();
}

void EditorFixture::scrollTo(Vec2 pixel) const
{
    if (Canvas& canvas = editor().canvas();
        !QRectF(canvas.viewport()->rect()).contains(canvas.toViewport(pixel))) {
        canvas.setCenter(pixel);
    }
}

void EditorFixture::sendMouse(QEvent::Type type, Vec2 pixel, Qt::MouseButton button, Modifiers modifiers)
{
    Canvas& canvas = editor().canvas();
    scrollTo(pixel);
    if (button != Qt::NoButton) {
        m_buttons.setFlag(button, type != QEvent::MouseButtonRelease);
    }
    canvas.setFocus();
    const QPointF position = canvas.toViewport(pixel);
    QMouseEvent event(type, position, canvas.viewport()->mapToGlobal(position), button, m_buttons, modifiers);
    QApplication::sendEvent(canvas.viewport(), &event);
}

void EditorFixture::hover(Vec2 pixel, Modifiers modifiers)
{
    sendMouse(QEvent::MouseMove, pixel, Qt::NoButton, modifiers);
}

void EditorFixture::press(Vec2 pixel, Qt::MouseButton button, Modifiers modifiers)
{
    hover(pixel, modifiers);
    sendMouse(QEvent::MouseButtonPress, pixel, button, modifiers);
}

void EditorFixture::release(Vec2 pixel, Qt::MouseButton button, Modifiers modifiers)
{
    hover(pixel, modifiers);
    sendMouse(QEvent::MouseButtonRelease, pixel, button, modifiers);
}

void EditorFixture::click(Vec2 pixel, Qt::MouseButton button, Modifiers modifiers)
{
    press(pixel, button, modifiers);
    sendMouse(QEvent::MouseButtonRelease, pixel, button, modifiers);
}

void EditorFixture::doubleClick(Vec2 pixel, Modifiers modifiers)
{
    click(pixel, Qt::LeftButton, modifiers);
    sendMouse(QEvent::MouseButtonDblClick, pixel, Qt::LeftButton, modifiers);
    sendMouse(QEvent::MouseButtonRelease, pixel, Qt::LeftButton, modifiers);
}

void EditorFixture::drag(Vec2 from, Vec2 to, Qt::MouseButton button, Modifiers modifiers)
{
    press(from, button, modifiers);
    hover((from + to) * 0.5, modifiers);
    release(to, button, modifiers);
}

void EditorFixture::hoverCell(Cell cell, Modifiers modifiers)
{
    hover(pixelOf(cell), modifiers);
}

void EditorFixture::clickCell(Cell cell, Qt::MouseButton button, Modifiers modifiers)
{
    click(pixelOf(cell), button, modifiers);
}

void EditorFixture::dragCells(Cell from, Cell to, Qt::MouseButton button, Modifiers modifiers)
{
    drag(pixelOf(from), pixelOf(to), button, modifiers);
}

void EditorFixture::paint(Gid gid, Cell from, Cell to)
{
    Stamp stamp{.width = 1, .height = 1, .tilesets = map().tilesets};
    stamp.cells.set({}, gid);
    editor().setStamp(std::move(stamp));
    trigger("tool.stamp");
    dragCells(from, to);
}

void EditorFixture::key(Qt::Key key, Modifiers modifiers)
{
    // Without a window manager, nothing gives the focus back when a dialog closes.
    if (QApplication::activeModalWidget() == nullptr && QApplication::activePopupWidget() == nullptr &&
        QApplication::activeWindow() != m_window.get()) {
        m_window->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(m_window.get()));
    }
    QWidget* focus = QApplication::focusWidget();
    QTest::keyClick(focus != nullptr ? focus : m_window.get(), key, modifiers);
}

void EditorFixture::trigger(const QString& actionId) const
{
    QAction* action = editor().actions().find(actionId);
    QVERIFY2(action != nullptr && action->isEnabled(), qPrintable(actionId + " is missing or disabled"));
    action->trigger();
}

void EditorFixture::onNextDialog(std::function<void(QWidget&)> answer)
{
    m_answers.push_back(std::move(answer));
}

void EditorFixture::clickInNextDialog(const QString& button)
{
    onNextDialog([button](QWidget& dialog) { clickButton(dialog, button); });
}

void EditorFixture::chooseInNextFileDialog(const std::filesystem::path& file)
{
    onNextDialog([file](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        QVERIFY2(name != nullptr, "This is not a file dialog");
        name->setText(toQt(file));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void EditorFixture::settle()
{
    const auto isSettled = [this] {
        return editor().document() == nullptr ||
               (document().collision().isSettled() && editor().canvas().content().isComplete());
    };
    const QDeadlineTimer deadline(fixtureTimeoutMs);
    QApplication::processEvents();
    while (!isSettled() && !deadline.hasExpired()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    if (isSettled()) {
        return;
    }
    const QSize view = editor().canvas().viewport()->visibleRegion().boundingRect().size();
    QFAIL(qPrintable(
        document().collision().isSettled()
            ? QString("The canvas, of %1 x %2 px, did not settle").arg(view.width()).arg(view.height())
            : "The collision did not settle"));
}

bool EditorFixture::hits(Vec2 pixel)
{
    settle();
    return document().collision().current().contains(pixel);
}

QColor EditorFixture::colorAt(Vec2 pixel)
{
    scrollTo(pixel);
    settle();
    Canvas& canvas = editor().canvas();
    const QPointF position = canvas.toViewport(pixel);
    return canvas.viewport()
        ->grab({qFloor(position.x()), qFloor(position.y()), 1, 1})
        .toImage()
        .pixelColor(0, 0);
}

Map smallMap(const EditorFixture& fixture, int width, int height)
{
    constexpr int side = 16;
    Tileset tileset{.name = "small", .tileWidth = side, .tileHeight = side, .tileCount = 4, .columns = 4};
    tileset.image = {.path = fixture.scratchFile("small.png"), .width = 4 * side, .height = side};
    tileset.tiles[0].shapes = {{.id = 1, .size = {side, side}}};
    tileset.tiles[1].shapes = {
        {.id = 1, .shape = ObjectShape::Polygon, .points = {{0, side}, {side, 0}, {side, side}}}};
    tileset.tiles[2].shapes = {{.id = 1, .position = {0, side / 2.0}, .size = {side, side / 2.0}}};

    QImage sheet(4 * side, side, QImage::Format_ARGB32);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.fillRect(0, 0, side, side, QColor(128, 128, 128));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(160, 60, 60));
    painter.drawPolygon(QPolygon({{side, side}, {2 * side, 0}, {2 * side, side}}));
    painter.fillRect(2 * side, side / 2, side, side / 2, QColor(60, 60, 160));
    painter.fillRect(3 * side, 0, side, side, QColor(40, 200, 40));
    painter.end();
    if (!std::filesystem::exists(tileset.image.path)) {
        sheet.save(toQt(tileset.image.path));
    }

    Map map;
    map.grid = {.width = width, .height = height, .tileWidth = side, .tileHeight = side};
    map.tilesets = {{.firstGid = 1, .tileset = std::move(tileset)}};
    map.layers = {{.id = map.nextLayerId++, .name = "Ground"}};
    return map;
}

} // namespace tileweld::test
