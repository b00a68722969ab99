#include "tests/editor/random/RandomUser.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/workbench/ActionRegistry.h"
#include "render/QtTypes.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QPointer>
#include <QTest>
#include <QUndoStack>

namespace tileweld::test {
namespace {

Q_LOGGING_CATEGORY(monkeyLog, "monkey", QtWarningMsg)

/// Not what only shows something or holds others, nor the menus, which have Quit.
bool takesInput(const QWidget& widget)
{
    return widget.isVisible() && widget.isEnabled() && !widget.rect().isEmpty() &&
           widget.layout() == nullptr &&
           std::ranges::none_of(std::array{"QLabel", "QAbstractScrollArea", "QMenuBar"},
                                [&](const char* kind) { return widget.inherits(kind); }) &&
           !widget.objectName().endsWith("container") && !widget.parent()->inherits("QMenuBar");
}

} // namespace

RandomUser::RandomUser(EditorFixture& window, unsigned seed, Reach reach, QStringList favourites)
    : m_window(window), m_random(seed), m_reach(reach), m_favourites(std::move(favourites))
{
    // Answering may open a further dialog, so each answer runs outside the timer's own slot.
    QObject::connect(
        &m_answerer, &QTimer::timeout, &m_answerer, [this] { answerDialog(); }, Qt::QueuedConnection);
    m_answerer.start(5);
}

void RandomUser::act()
{
    const int roll = below(100);
    const int meanStay = qobject_cast<QDialog*>(m_panel) != nullptr ? 10 : 4;
    m_panel = m_reach == Reach::Everything && below(meanStay) > 0 ? m_panel : nullptr;
    if (m_panel != nullptr && m_panel->isVisible()) {
        useControlOf(*m_panel);
    } else if (roll < 18 || !hasMap()) {
        runAction();
    } else if (roll < 33) {
        pickTool();
    } else if (roll < 70) {
        makeGesture();
    } else if (roll < 76) {
        pickTilesAndLayer();
    } else if (roll < 82) {
        m_window.hover(anyPixel());
        m_window.key(anyKey());
    } else {
        usePanel();
    }
    answerDialog();
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    qCDebug(monkeyLog) << "last step" << (hasMap() ? m_window.document().undoStack().undoText() : QString());
}

Vec2 RandomUser::anyPixel()
{
    // An infinite map would grow without end if the pointer followed its bounds.
    const Grid& grid = m_window.map().grid;
    const CellRect area = grid.infinite ? CellRect{-8, -8, 8, 8} : grid.cells();
    const Cell cell{area.left - 1 + below(area.width() + 2), area.top - 1 + below(area.height() + 2)};
    return m_window.pixelOf(cell) + Vec2{below(64) / 8.0 - 4, below(64) / 8.0 - 4};
}

Qt::KeyboardModifiers RandomUser::anyModifiers()
{
    Qt::KeyboardModifiers modifiers;
    for (const Qt::KeyboardModifier modifier : {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}) {
        modifiers.setFlag(modifier, below(8) == 0);
    }
    return modifiers;
}

Qt::Key RandomUser::anyKey()
{
    return oneOf(std::array{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_Left,
                            Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Tab, Qt::Key_Space, Qt::Key_3});
}

void RandomUser::runAction()
{
    const auto isWithinReach = [this](const ActionSpec& spec) {
        if (m_reach == Reach::Everything) {
            return spec.id != "file.quit";
        }
        return spec.menu != Menu::File && spec.menu != Menu::Help && spec.needs != Needs::Nothing &&
               !spec.id.startsWith("stamp.store");
    };
    QList<QAction*> actions;
    QList<QAction*> favourites;
    for (const auto& [spec, action] : m_window.editor().actions().entries()) {
        if (action->isEnabled() && isWithinReach(spec)) {
            actions.append(action);
            if (std::ranges::any_of(m_favourites,
                                    [&id = spec.id](const QString& start) { return id.startsWith(start); })) {
                favourites.append(action);
            }
        }
    }
    QAction* action = oneOf(!favourites.isEmpty() && below(2) == 0 ? favourites : actions);
    qCDebug(monkeyLog) << "action" << action->objectName();
    action->trigger();
    if (m_reach != Reach::Everything) {
        return;
    }
    // What it has opened is used next.
    QApplication::processEvents();
    if (auto* dock = m_window.find<QDockWidget>(action->objectName())) {
        m_panel = dock;
    } else if (QWidget* active = QApplication::activeWindow(); active != &m_window.window()) {
        m_panel = active;
    }
}

void RandomUser::pickTool()
{
    QList<QAction*> tools;
    for (const ToolSet::Entry& entry : m_window.editor().tools().entries()) {
        if (entry.action->isEnabled()) {
            tools.append(entry.action);
        }
    }
    if (!tools.isEmpty()) {
        oneOf(tools)->trigger();
    }
}

void RandomUser::makeGesture()
{
    const Qt::MouseButton button = below(6) == 0 ? Qt::RightButton : Qt::LeftButton;
    const Qt::KeyboardModifiers modifiers = anyModifiers();
    const Vec2 start = anyPixel();
    const Vec2 end = below(3) == 0 ? start : anyPixel();
    if (below(10) == 0) {
        m_window.doubleClick(start, modifiers);
        return;
    }
    m_window.press(start, button, modifiers);
    m_window.hover((start + end) * 0.5, modifiers);
    if (below(10) == 0) {
        runAction();
        answerDialog();
    }
    m_window.release(end, button, modifiers);
}

/// Keeps the run productive, which clicks on the panels alone would not.
void RandomUser::pickTilesAndLayer()
{
    const auto isBlocked = [](const PlacedLayer& placed) {
        return placed.locked || !placed.visible || placed.layer->as<TileLayer>() == nullptr;
    };
    if (std::ranges::all_of(m_window.map().allLayers(), isBlocked)) {
        m_window.trigger("layer.new-tile");
    }
    const Map map = m_window.map();
    const std::vector<PlacedLayer> layers = map.allLayers();
    if (map.tilesets.empty()) {
        return;
    }
    const int index = below(std::ssize(map.tilesets));
    const int tileId = below(std::max(map.tilesets[index].tileset->idCount(), 1));
    m_window.document().select([&](Selection& selection) {
        selection = {.layerId = oneOf(layers).layer->id,
                     .tilesetIndex = index,
                     .tileIds = {tileId},
                     .subject = static_cast<Subject>(below(6))};
    });
    if (map.ldtkFile() != nullptr && below(4) > 0) {
        return; // The layer has brought a value of its own.
    }
    Stamp stamp{1, 1, {}, map.tilesets};
    stamp.cells.set({}, map.tilesets[index].firstGid + tileId);
    m_window.editor().setStamp(stamp);
}

void RandomUser::usePanel()
{
    if (m_reach == Reach::Everything && below(2) == 0) {
        // The bars and the tabs, and any dialog that stays open beside the map.
        QList<QWidget*> windows{&m_window.window()};
        for (QDialog* dialog : m_window.window().findChildren<QDialog*>()) {
            if (dialog->isVisible()) {
                windows.append(dialog);
            }
        }
        m_panel = oneOf(windows);
        useControlOf(*m_panel);
        return;
    }
    QList<QDockWidget*> docks = m_window.window().findChildren<QDockWidget*>();
    docks.removeIf([this](const QDockWidget* dock) {
        const QStringList openingFiles{"dock.project", "dock.findings", "dock.automapping"};
        return m_reach == Reach::OneDocument && openingFiles.contains(dock->objectName());
    });
    QDockWidget* dock = oneOf(docks);
    dock->show();
    dock->raise();
    QApplication::processEvents();
    m_panel = dock;
    useControlOf(*dock->widget());
}

void RandomUser::useControlOf(const QWidget& parent)
{
    QList<QWidget*> controls = parent.findChildren<QWidget*>();
    controls.removeIf(
        [&](const QWidget* widget) { return !takesInput(*widget) || widget->window() != parent.window(); });
    if (controls.isEmpty()) {
        return;
    }
    const QPointer<QWidget> control = oneOf(controls);
    qCDebug(monkeyLog) << "control of" << parent.objectName() << parent.windowTitle() << control;
    const auto anyPoint = [&] {
        // Most of a list is empty.
        const auto* list = qobject_cast<QAbstractItemView*>(control->parent());
        QPoint point{below(control->width()), below(control->height())};
        for (int tries = 0; list != nullptr && !list->indexAt(point).isValid() && tries < 4; ++tries) {
            point /= 2;
        }
        return point;
    };
    const QPoint pressed = anyPoint();
    QTest::mousePress(control, Qt::LeftButton, {}, pressed);
    if (control != nullptr && !control->rect().isEmpty()) {
        QTest::mouseRelease(control, Qt::LeftButton, {}, below(3) == 0 ? anyPoint() : pressed);
    }
    if (const QPointer field = qobject_cast<QLineEdit*>(control);
        field != nullptr && m_reach == Reach::Everything) {
        field->selectAll();
        QTest::keyClicks(field,
                         oneOf(std::array{"0", "2", "7", "40", "-3", "0.5", "3,4", "rock", "<b>a b", " "}));
        if (field != nullptr) {
            QTest::keyClick(field, Qt::Key_Return);
        }
    } else if (QWidget* focus = QApplication::focusWidget(); focus != nullptr && below(2) == 0) {
        QTest::keyClick(focus, anyKey());
    }
}

void RandomUser::answerPopups()
{
    if (QWidget* popup = QApplication::activePopupWidget();
        popup != nullptr && m_reach == Reach::Everything) {
        const QPointer<QWidget> list = popup->focusWidget() != nullptr ? popup->focusWidget() : popup;
        for (int row = below(8); row >= 0 && list != nullptr; --row) {
            QTest::keyClick(list, row == 0 ? Qt::Key_Return : row == 7 ? Qt::Key_Home : Qt::Key_Down);
        }
    }
    while (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
}

void RandomUser::answerDialog()
{
    answerPopups();
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (dialog == nullptr || dialog->inherits("QProgressDialog") || dialog->property("isInUse").toBool()) {
        return;
    }
    dialog->setProperty("isInUse", true);
    const auto isOpen = [&] { return dialog != nullptr && dialog == QApplication::activeModalWidget(); };
    if (const auto* files = qobject_cast<QFileDialog*>(dialog)) {
        if (files->acceptMode() == QFileDialog::AcceptSave && m_reach == Reach::Everything) {
            auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            name->setText(toQt(m_window.scratchFile("made" + std::to_string(below(1000)))));
            QTest::keyClick(name, Qt::Key_Return);
        }
    } else {
        for (int use = m_reach == Reach::Everything ? below(5) : 0; use > 0 && isOpen(); --use) {
            useControlOf(*dialog);
        }
        if (isOpen()) {
            QTest::keyClick(dialog, Qt::Key_Return);
        }
    }
    if (dialog != nullptr) {
        dialog->setProperty("isInUse", false);
    }
    if (isOpen()) {
        dialog->close();
    }
}

} // namespace tileweld::test
