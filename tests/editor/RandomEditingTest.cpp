#include "EditorFixture.h"
#include "MapFile.h"
#include "QtTypes.h"
#include "TestRegistry.h"
#include "canvas/ToolSet.h"
#include "document/LiveCollision.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QFile>
#include <QFileDialog>
#include <QTest>
#include <QTimer>
#include <QUndoStack>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

namespace {

/// Uses the window at random: any action of the registry, any tool, and any control of any panel.
class RandomUser {
public:
    RandomUser(EditorFixture& window, unsigned seed) : m_window(window), m_random(seed)
    {
        QObject::connect(&m_dismisser, &QTimer::timeout, &m_dismisser, &RandomUser::dismissDialogs);
        m_dismisser.start(10);
    }

    void act()
    {
        const int roll = below(100);
        if (roll < 25) {
            runAction();
        } else if (roll < 60) {
            useTool();
        } else if (roll < 68) {
            pickTilesAndLayer();
        } else if (roll < 74) {
            pressKey();
        } else {
            usePanel();
        }
        dismissDialogs();
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private:
    int below(qsizetype count) { return static_cast<int>(m_random() % count); }

    template <typename List>
    auto oneOf(const List& list)
    {
        return list[below(std::ssize(list))];
    }

    /// Takes a dialog's defaults where it has any. It never picks a file.
    static void dismissDialogs()
    {
        while (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
        const QPointer<QWidget> dialog = QApplication::activeModalWidget();
        if (dialog == nullptr || dialog->inherits("QProgressDialog")) {
            return;
        }
        if (qobject_cast<QFileDialog*>(dialog) == nullptr) {
            QTest::keyClick(dialog, Qt::Key_Return);
        }
        if (dialog != nullptr && dialog->isVisible()) {
            dialog->close();
        }
    }

    void runAction()
    {
        // The others leave the document, or write files.
        QList<QAction*> actions;
        for (const auto& [spec, action] : m_window.editor().actions().entries()) {
            if (action->isEnabled() && spec.menu != Menu::File && spec.menu != Menu::Help &&
                spec.needs != Needs::Nothing && !spec.id.startsWith("stamp.store")) {
                actions.append(action);
            }
        }
        oneOf(actions)->trigger();
    }

    Vec2 anyPixel()
    {
        // An infinite map would grow without end if the pointer followed its bounds.
        const CellRect area =
            m_window.map().grid.infinite ? CellRect{-8, -8, 8, 8} : m_window.map().grid.cells();
        const Cell cell{area.left - 1 + below(area.width() + 2), area.top - 1 + below(area.height() + 2)};
        return m_window.pixelOf(cell) + Vec2{below(64) / 8.0 - 4, below(64) / 8.0 - 4};
    }

    Qt::KeyboardModifiers anyModifiers()
    {
        Qt::KeyboardModifiers modifiers;
        for (const Qt::KeyboardModifier modifier :
             {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}) {
            modifiers.setFlag(modifier, below(8) == 0);
        }
        return modifiers;
    }

    void useTool()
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
        for (int gesture = below(3); gesture >= 0; --gesture) {
            const Qt::MouseButton button = below(6) == 0 ? Qt::RightButton : Qt::LeftButton;
            const Qt::KeyboardModifiers modifiers = anyModifiers();
            const Vec2 start = anyPixel();
            if (below(10) == 0) {
                m_window.doubleClick(start, modifiers);
                continue;
            }
            m_window.press(start, button, modifiers);
            const Vec2 end = below(3) == 0 ? start : anyPixel();
            m_window.hover((start + end) * 0.5, modifiers);
            if (below(10) == 0) {
                runAction();
                dismissDialogs();
            }
            m_window.release(end, button, modifiers);
            dismissDialogs();
        }
    }

    /// Keeps the run productive, which clicks on the panels alone would not.
    void pickTilesAndLayer()
    {
        const Map& map = m_window.map();
        const auto isBlocked = [](const PlacedLayer& placed) {
            return placed.locked || !placed.visible || placed.layer->as<TileLayer>() == nullptr;
        };
        if (std::ranges::all_of(map.allLayers(), isBlocked)) {
            m_window.trigger("layer.new-tile");
        }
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

    Qt::Key anyKey()
    {
        return oneOf(std::array{Qt::Key_Return, Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace,
                                Qt::Key_Left, Qt::Key_Up, Qt::Key_Down});
    }

    void pressKey()
    {
        m_window.hover(anyPixel());
        m_window.key(anyKey());
    }

    void usePanel()
    {
        QDockWidget* dock = oneOf(m_window.window().findChildren<QDockWidget*>());
        dock->show();
        dock->raise();
        QApplication::processEvents();
        QList<QWidget*> controls = dock->widget()->findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->rect().isEmpty();
        });
        if (controls.isEmpty()) {
            return;
        }
        const QPointer<QWidget> control = oneOf(controls);
        const auto anyPoint = [&] { return QPoint{below(control->width()), below(control->height())}; };
        QTest::mousePress(control, Qt::LeftButton, {}, anyPoint());
        if (control != nullptr) {
            QTest::mouseRelease(control, Qt::LeftButton, {}, anyPoint());
        }
        if (QWidget* focus = QApplication::focusWidget(); focus != nullptr && below(2) == 0) {
            QTest::keyClick(focus, anyKey());
        }
    }

    EditorFixture& m_window;
    std::mt19937 m_random;
    QTimer m_dismisser;
};

} // namespace

/// TILEWELD_RANDOM_STEPS and TILEWELD_RANDOM_SEED make a longer or another run.
class RandomEditingTest : public QObject {
    Q_OBJECT

    static Outlines liveOutlines(EditorFixture& window)
    {
        window.settle();
        return traceOutlines(window.document().collision().current());
    }

private slots:
    void undoingEverythingRestoresFileAndCollision_data()
    {
        QTest::addColumn<QString>("map");
        QTest::addColumn<bool>("isInfinite");
        QTest::newRow("sample") << "resources/samples/platformer.tmx" << false;
        QTest::newRow("infinite") << "tests/maps/cases/block.tmx" << true;
        for (const char* name : {"tile-objects", "groups", "isometric", "hexagonal"}) {
            QTest::newRow(name) << QString("tests/maps/cases/%1.tmx").arg(name) << false;
        }
    }

    void undoingEverythingRestoresFileAndCollision()
    {
        QFETCH(QString, map);
        QFETCH(bool, isInfinite);
        EditorFixture window;
        Document& document = window.open(map.toStdString());
        const Map original = document.map();
        const Outlines originalOutlines = liveOutlines(window);
        const auto bytesOnDisk = [&] {
            QFile file(toQt(document.filePath()));
            return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
        };
        const QByteArray originalBytes = bytesOnDisk();
        document.edit("Infinite", [&](Map& edited) { edited.grid.infinite = isInfinite; });

        const int steps = std::max(qEnvironmentVariableIntValue("TILEWELD_RANDOM_STEPS"), 150);
        RandomUser user(window, qEnvironmentVariableIntValue("TILEWELD_RANDOM_SEED") * 1000 +
                                    static_cast<unsigned>(map.size()));
        // Many actions change nothing and some undo, so the run goes on until there is a history to test.
        constexpr int leastEdits = 30;
        for (int step = 1; step <= steps || document.undoStack().index() < leastEdits; ++step) {
            QVERIFY2(step < 20 * steps, "The run edits too little to show anything");
            user.act();
            if (step % 10 == 0) {
                QVERIFY2(liveOutlines(window) == traceOutlines(merge(document.map())),
                         qPrintable(QString("step %1").arg(step)));
            }
        }
        window.editor().tools().cancel();

        const Map edited = document.map();
        const int editCount = document.undoStack().index();
        window.trigger("file.save");
        QVERIFY(bytesOnDisk() != originalBytes);
        QVERIFY(traceOutlines(merge(readMap(document.filePath()).map)) == liveOutlines(window));

        document.undoStack().setIndex(0);
        QVERIFY(document.map() == original);
        QVERIFY(liveOutlines(window) == originalOutlines);
        window.trigger("file.save");
        QCOMPARE(bytesOnDisk(), originalBytes);

        document.undoStack().setIndex(editCount);
        QVERIFY(document.map() == edited);
    }
};

TILEWELD_TEST(RandomEditingTest)
#include "RandomEditingTest.moc"
