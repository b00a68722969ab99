#include "tests/editor/random/RandomUser.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/workbench/ActionRegistry.h"

#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QFileDialog>
#include <QPointer>
#include <QTest>

namespace tileweld::test {

RandomUser::RandomUser(EditorFixture& window, unsigned seed, Reach reach)
    : m_window(window), m_random(seed), m_reach(reach)
{
    // Answering may open a further dialog, so each answer runs outside the timer's own slot.
    QObject::connect(
        &m_answerer, &QTimer::timeout, &m_answerer, [this] { answerDialog(); }, Qt::QueuedConnection);
    m_answerer.start(5);
}

void RandomUser::act()
{
    const int roll = below(100);
    if (roll < 18 || !hasMap()) {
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
    for (const auto& [spec, action] : m_window.editor().actions().entries()) {
        if (action->isEnabled() && isWithinReach(spec)) {
            actions.append(action);
        }
    }
    oneOf(actions)->trigger();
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
    Stamp stamp{1, 1, {}, map.tilesets};
    stamp.cells.set({}, map.tilesets[index].firstGid + tileId);
    m_window.editor().setStamp(stamp);
}

void RandomUser::usePanel()
{
    if (m_reach == Reach::Everything && below(3) == 0) {
        // The bars and the tabs, and any dialog that stays open beside the map.
        QList<QWidget*> windows{&m_window.window()};
        for (QDialog* dialog : m_window.window().findChildren<QDialog*>()) {
            if (dialog->isVisible()) {
                windows.append(dialog);
            }
        }
        useControlOf(*oneOf(windows));
        return;
    }
    QDockWidget* dock = oneOf(m_window.window().findChildren<QDockWidget*>());
    dock->show();
    dock->raise();
    QApplication::processEvents();
    useControlOf(*dock->widget());
}

void RandomUser::useControlOf(const QWidget& parent)
{
    QList<QWidget*> controls = parent.findChildren<QWidget*>();
    controls.removeIf([&](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->rect().isEmpty() ||
               widget->window() != parent.window();
    });
    if (controls.isEmpty()) {
        return;
    }
    const QPointer<QWidget> control = oneOf(controls);
    const auto anyPoint = [&] { return QPoint{below(control->width()), below(control->height())}; };
    QTest::mousePress(control, Qt::LeftButton, {}, anyPoint());
    if (control != nullptr && !control->rect().isEmpty()) {
        QTest::mouseRelease(control, Qt::LeftButton, {}, anyPoint());
    }
    if (QWidget* focus = QApplication::focusWidget(); focus != nullptr && below(2) == 0) {
        QTest::keyClick(focus, anyKey());
    }
}

void RandomUser::answerDialog()
{
    while (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
    const QPointer<QWidget> dialog = QApplication::activeModalWidget();
    if (dialog == nullptr || dialog->inherits("QProgressDialog") || dialog->property("isInUse").toBool()) {
        return;
    }
    dialog->setProperty("isInUse", true);
    const auto isOpen = [&] { return dialog != nullptr && dialog == QApplication::activeModalWidget(); };
    if (qobject_cast<QFileDialog*>(dialog) == nullptr) {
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
