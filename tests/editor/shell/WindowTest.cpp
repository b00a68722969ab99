#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/files/Opening.h"
#include "editor/features/maps/Resizing.h"
#include "editor/shell/MainWindow.h"
#include "render/Extents.h"
#include "tests/editor/files/ScratchProject.h"
#include "tests/support/TestRegistry.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class WindowTest : public QObject {
    Q_OBJECT

    static void typeNumber(QWidget& dialog, const QString& field, int value)
    {
        auto* box = dialog.findChild<QSpinBox*>(field);
        box->selectAll();
        QTest::keyClicks(box, QString::number(value));
    }

private slots:
    void everyActionHasItsOwnIdKeyAndAnIconThatExists()
    {
        const EditorFixture fixture;
        const auto& entries = fixture.editor().actions().entries();
        for (const auto& [spec, action] : entries) {
            QCOMPARE(fixture.editor().actions().find(spec.id), action);
            QVERIFY2(spec.icon.isEmpty() || QFile::exists(":/icons/" + spec.icon + ".svg"),
                     qPrintable(spec.id));
            const QList<QAction*> rivals = fixture.editor().actions().rebind(spec.id, action->shortcuts());
            QVERIFY2(rivals.isEmpty(),
                     qPrintable(spec.id + " and " + (rivals.isEmpty() ? "" : rivals[0]->objectName())));
        }
        QVERIFY(fixture.editor().actions().find("file.save")->toolTip().contains("Ctrl+S"));
    }

    void aNewMapTakesAndRemembersItsFieldsAndRefusesTheLimit()
    {
        EditorFixture fixture;
        fixture.onNextDialog([](QWidget& dialog) {
            const QPushButton* ok = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
            typeNumber(dialog, "width", 20000);
            typeNumber(dialog, "height", 20000);
            const bool wasRefused = !ok->isEnabled();
            typeNumber(dialog, "width", 12);
            typeNumber(dialog, "height", 7);
            QTest::keyClick(dialog.findChild<QComboBox*>("orientation"), Qt::Key_Down);
            clickButton(dialog, "OK");
            QVERIFY(wasRefused);
        });
        fixture.key(Qt::Key_N, Qt::ControlModifier);
        const Grid expected{.orientation = Orientation::Isometric,
                            .width = 12,
                            .height = 7,
                            .tileWidth = 32,
                            .tileHeight = 32};
        QVERIFY(fixture.map().grid == expected);
        QVERIFY(fixture.document().currentLayer()->as<TileLayer>() != nullptr);

        fixture.restart();
        fixture.clickInNextDialog("OK");
        fixture.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(fixture.map().grid == expected);
    }

    void resizingAndCroppingMoveTilesAndObjectsTogether()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        const std::vector objects{Shared(MapObject{.id = 1, .position = {48, 48}, .size = {8, 8}}),
                                  Shared(MapObject{.id = 2, .position = {300, 200}, .size = {8, 8}})};
        map.layers.push_back({.id = 2, .content = ObjectLayer{.objects = objects}});
        fixture.open(map);
        fixture.paint(1, {3, 3}, {4, 3});
        const Map painted = fixture.map();
        const auto shownObjects = [&] { return *fixture.map().layers[1].as<ObjectLayer>()->objects; };

        fixture.onNextDialog([](QWidget& dialog) {
            typeNumber(dialog, "width", 25);
            clickButton(dialog, "→");
            clickButton(dialog, "OK");
        });
        fixture.trigger("map.resize");
        QCOMPARE(fixture.map().grid.width, 25);
        QVERIFY(fixture.hits(fixture.pixelOf({9, 3})) && !fixture.hits(fixture.pixelOf({3, 3})));
        QVERIFY(shownObjects()[0]->position == Vec2(128, 48));

        fixture.key(Qt::Key_R);
        fixture.dragCells({7, 2}, {8, 4});
        fixture.trigger("map.crop");
        QVERIFY(fixture.map().grid.cells() == CellRect(0, 0, 2, 3));
        QCOMPARE(fixture.map().tileCount(), 1);
        QCOMPARE(shownObjects().size(), 1U);
        fixture.trigger("map.cropToTiles");
        QVERIFY(fixture.map().grid.cells() == CellRect(0, 0, 1, 1) && shownObjects()[0]->position == Vec2());

        while (fixture.map().grid != painted.grid) {
            fixture.trigger("edit.undo");
        }
        QVERIFY(fixture.map() == painted);
    }

    void resizingKeepsThePictureInOnePieceOnEveryGrid()
    {
        for (const auto orientation :
             {Orientation::Isometric, Orientation::Staggered, Orientation::Hexagonal, Orientation::Oblique}) {
            Map map;
            map.grid = {.orientation = orientation,
                        .width = 8,
                        .height = 6,
                        .tileWidth = 32,
                        .tileHeight = 16,
                        .hexSideLength = 8,
                        .skewX = 4};
            const MapObject object{.id = 1, .position = {20, 30}};
            map.layers = {{.id = 1, .content = ObjectLayer{.objects = std::vector{Shared(object)}}}};
            const Map after = resized(map, {-2, -1, 9, 9}, false);
            const Vec2 objectShift =
                after.grid.projection()(after.layers[0].as<ObjectLayer>()->objects->front()->position) -
                map.grid.projection()(object.position);
            for (const Cell cell : {Cell{0, 0}, Cell{3, 1}}) {
                QCOMPARE(toQt(after.grid.anchor(cell + Cell{2, 1}) - map.grid.anchor(cell)),
                         toQt(objectShift));
            }
        }
    }

    void eachTabKeepsItsViewAndHistory()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture, "R&D.tmx");
        const Document* first = openFile(fixture.editor(), file);
        fixture.paint(2, {4, 4}, {4, 4});
        fixture.editor().canvas().setZoom(6);
        const Document& second = fixture.open(smallMap(fixture));
        auto* tabs = fixture.find<QTabBar>("tabs");
        QCOMPARE(tabs->tabText(0), "R&&D.tmx*");
        QVERIFY(!fixture.editor().actions().find("edit.undo")->isEnabled());

        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(0).topLeft() + QPoint(10, 10));
        QCOMPARE(fixture.editor().document(), first);
        QCOMPARE(fixture.editor().canvas().zoom(), 6.0);
        fixture.key(Qt::Key_Tab, Qt::ControlModifier);
        QCOMPARE(fixture.editor().document(), &second);
        QCOMPARE(openFile(fixture.editor(), file), first);
        QTest::mouseClick(tabs, Qt::MiddleButton, {}, tabs->tabRect(1).center());
        QCOMPARE(tabs->count(), 1);
    }

    void aDroppedMapOpensAndIsThenRecent()
    {
        EditorFixture fixture;
        const auto file = writeScratchProject(fixture);
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(toQt(file))});
        QDragEnterEvent enter(QPoint(600, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(fixture.window().windowHandle(), &enter);
        QDropEvent drop({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(fixture.window().windowHandle(), &drop);
        QTRY_VERIFY(fixture.editor().document() != nullptr);

        fixture.restart();
        auto* recent = fixture.find<QMenu>("recentFiles");
        recent->popup({});
        QTest::keyClick(recent, Qt::Key_Down);
        QTest::keyClick(recent, Qt::Key_Return);
        QVERIFY(fixture.editor().document() != nullptr);
        QCOMPARE(fixture.document().filePath(), file);
    }

    void theHistoryListStepsBackAndDocksRememberTheirPlace()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        fixture.paint(1, {3, 1}, {3, 1});
        fixture.trigger("dock.history");
        fixture.settle();
        const auto* list = fixture.find<QListWidget>("history");
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(0, 0)).center());
        QCOMPARE(fixture.map().tileCount(), 0);

        fixture.hoverCell({1, 1});
        fixture.key(Qt::Key_Tab);
        QVERIFY(std::ranges::none_of(fixture.window().findChildren<QDockWidget*>(), &QWidget::isVisible));
        QVERIFY(fixture.window().close());
        fixture.restart();
        fixture.open(smallMap(fixture));
        QVERIFY(fixture.find<QDockWidget>("dock.history")->isVisible());
        fixture.trigger("view.resetLayout");
        QVERIFY(!fixture.find<QDockWidget>("dock.history")->isVisible());
    }

    void theMinimapShowsTheMapAndMovesTheView()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture, 21, 15));
        fixture.editor().showDock("minimap");
        fixture.paint(4, {10, 7}, {10, 7});
        auto* minimap = fixture.find<QWidget>("minimap");
        QTRY_COMPARE(minimap->grab().toImage().pixelColor(minimap->rect().center()), QColor(40, 200, 40));

        fixture.onNextDialog([](QWidget& dialog) {
            typeNumber(dialog, "column", 2);
            typeNumber(dialog, "row", 12);
            clickButton(dialog, "OK");
        });
        fixture.key(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(fixture.map().grid.cellAt(fixture.editor().canvas().center()) == Cell(2, 12));
        QTest::mouseClick(minimap, Qt::LeftButton);
        QVERIFY(fixture.map().grid.cellAt(fixture.editor().canvas().center()) == Cell(10, 7));
    }

    void aThemeIsRememberedAndCanBeTakenBack()
    {
        EditorFixture fixture;
        const auto shade = [&] { return fixture.window().grab().toImage().pixelColor(5, 400).lightness(); };
        QVERIFY(shade() < 80);
        fixture.trigger("view.theme.light");
        QTRY_VERIFY(shade() > 200);
        QApplication::setPalette({});
        fixture.restart();
        QVERIFY(shade() > 200);
        fixture.trigger("view.theme.dark");
        QTRY_VERIFY(shade() < 80);
    }

    void aPanelShowsItsTitleOnceInItsTabOrItsBar()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        const auto* properties = fixture.find<QDockWidget>("dock.properties");
        QTRY_VERIFY(fixture.find<QDockWidget>("dock.layers")->titleBarWidget() != nullptr);
        QVERIFY(properties->titleBarWidget() == nullptr);
        fixture.trigger("dock.inspector");
        QTRY_VERIFY(properties->titleBarWidget() != nullptr);
        fixture.find<QDockWidget>("dock.inspector")->close();
        QTRY_VERIFY(properties->titleBarWidget() == nullptr);
    }

    void aNarrowWindowLeavesMostOfItsWidthToTheCanvas()
    {
        const EditorFixture fixture;
        MainWindow window;
        window.resize(800, 500);
        window.show();
        openFile(window.editor(), fixture.copyToScratch("resources/samples/platformer.tmx"));
        QTRY_VERIFY(window.editor().canvas().width() > 440);
        QCOMPARE(window.width(), 800);
    }

    void withAllPanelsOpenItFitsASmallScreenAtTwiceTheScale()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/dungeon.tmx");
        for (QDockWidget* dock : fixture.window().findChildren<QDockWidget*>()) {
            dock->show();
        }
        fixture.settle();
        const QSize least = fixture.window().minimumSizeHint();
        QVERIFY2(least.width() <= 950 && least.height() <= 500,
                 qPrintable(QString("%1 × %2").arg(least.width()).arg(least.height())));
    }

    void theSearchRunsAnAction()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "size norm");
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        });
        fixture.key(Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(fixture.editor().canvas().zoom(), 1.0);
    }

    void aReboundKeyLeavesItsOldActionAndIsRemembered()
    {
        EditorFixture fixture;
        fixture.onNextDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>("search"), "eraser");
            QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_F);
            QApplication::processEvents();
            clickButton(dialog, "Close");
        });
        fixture.trigger("edit.keys");
        fixture.restart();
        fixture.open(smallMap(fixture));
        fixture.key(Qt::Key_F);
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "eraser");

        fixture.editor().actions().resetKeys();
        fixture.key(Qt::Key_F);
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "bucket");
    }
};

TILEWELD_TEST(WindowTest)
#include "WindowTest.moc"
