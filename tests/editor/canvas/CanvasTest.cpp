#include "editor/canvas/Canvas.h"
#include "editor/canvas/CanvasScene.h"
#include "editor/features/files/Opening.h"
#include "render/Colors.h"
#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"

#include <QApplication>
#include <QLabel>
#include <QScreen>
#include <QTest>
#include <QUndoStack>

#include <random>
#include <set>

using namespace tileweld;
using namespace tileweld::test;

class CanvasTest : public QObject {
    Q_OBJECT

    static bool isBlue(const QColor& color) { return color.blue() > color.red() + 15; }
    static bool isOrange(const QColor& color)
    {
        return color.red() > color.blue() + 100 && color.red() > color.green() + 30;
    }
    static QString status(const EditorFixture& fixture, const QString& field)
    {
        return fixture.find<QLabel>("status." + field)->text();
    }

    /// A ring of blocks from (2, 2) to (8, 8), with one block in the middle of its hole.
    static void paintRingAndIsland(EditorFixture& fixture)
    {
        fixture.paint(1, {2, 2}, {8, 2});
        fixture.paint(1, {8, 2}, {8, 8});
        fixture.paint(1, {8, 8}, {2, 8});
        fixture.paint(1, {2, 8}, {2, 2});
        fixture.paint(1, {5, 5}, {5, 5});
    }

    static void turnWheel(Canvas& canvas, QPointF position, int notches, Qt::KeyboardModifiers modifiers)
    {
        QWheelEvent event(position, canvas.viewport()->mapToGlobal(position), {}, {0, 120 * notches}, {},
                          modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(canvas.viewport(), &event);
    }

    /// What is on the screen, which a grab of the widget would paint afresh.
    static QImage shownPicture(EditorFixture& fixture)
    {
        fixture.settle();
        QApplication::processEvents();
        const QWidget& viewport = *fixture.editor().canvas().viewport();
        const QImage window = viewport.screen()->grabWindow(fixture.window().winId()).toImage();
        return window.copy({viewport.mapTo(&fixture.window(), QPoint()), viewport.size()});
    }

    static int differingPixels(const QImage& first, const QImage& second)
    {
        int count = 0;
        for (int y = 0; y < first.height(); ++y) {
            for (int x = 0; x < first.width(); ++x) {
                const QRgb a = first.pixel(x, y);
                const QRgb b = second.pixel(x, y);
                count += std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) +
                                     std::abs(qBlue(a) - qBlue(b)) >
                                 60
                             ? 1
                             : 0;
            }
        }
        return count;
    }

private slots:
    void aMapOpensWholeAndCentred()
    {
        EditorFixture fixture;
        for (const char* name : {"block", "infinite", "isometric"}) {
            fixture.open(std::string("tests/maps/cases/") + name + ".tmx");
            const Canvas& canvas = fixture.editor().canvas();
            const QRectF map = toQt(mapBounds(fixture.map()));
            QVERIFY(toQt(canvas.visibleArea()).contains(map));
            QVERIFY((toQt(canvas.center()) - map.center()).manhattanLength() * canvas.zoom() <= 2);
        }
    }

    void collisionFollowsTheBrushAndADragIsOneStep()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        fixture.press(fixture.pixelOf({3, 5}));
        fixture.hoverCell({6, 5});
        QVERIFY(fixture.hits(fixture.pixelOf({5, 5})));
        QCOMPARE(status(fixture, "totals"), "5 shapes → 2 polygons, 8 vertices");
        fixture.release(fixture.pixelOf({7, 5}));

        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!fixture.hits(fixture.pixelOf({3, 5})));
        QCOMPARE(status(fixture, "totals"), "1 shape → 1 polygon, 4 vertices");
        fixture.key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(fixture.hits(fixture.pixelOf({7, 5})));
    }

    void escapeOrUndoTakesBackADragUnderWay()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        for (const auto& [key, modifier] :
             {std::pair(Qt::Key_Escape, Qt::NoModifier), {Qt::Key_Z, Qt::ControlModifier}}) {
            fixture.press(fixture.pixelOf({3, 5}));
            fixture.hoverCell({6, 5});
            fixture.key(key, modifier);
            fixture.release(fixture.pixelOf({7, 5}));
            QCOMPARE(fixture.map().tileCount(), 1);
            QCOMPARE(fixture.document().undoStack().index(), 1);
        }
    }

    void thePolygonUnderThePointerIsOutlinedButNotThroughAHole()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        paintRingAndIsland(fixture);
        const Vec2 ring = fixture.pixelOf({8, 6});
        const Vec2 island = fixture.pixelOf({5, 5});

        fixture.hoverCell({2, 3});
        QVERIFY(isBlue(fixture.colorAt(ring)));
        QCOMPARE(fixture.colorAt({9 * 16, 6.5 * 16}), hitOrange);
        QVERIFY(isBlue(fixture.colorAt(island)));
        QVERIFY(!isOrange(fixture.colorAt(fixture.pixelOf({4, 4}))));
        QCOMPARE(status(fixture, "hit"), "Hit: solid");
        QCOMPARE(status(fixture, "cell"), "Cell 2, 3 [0]");
        QCOMPARE(status(fixture, "pixel"), "40, 56 px");

        const QPoint ringOnScreen = fixture.editor().canvas().toViewport({9 * 16, 6.5 * 16}).toPoint();
        QVERIFY(isOrange(shownPicture(fixture).pixelColor(ringOnScreen)));
        fixture.hoverCell({3, 3});
        QVERIFY(isBlue(shownPicture(fixture).pixelColor(ringOnScreen)));
        QVERIFY(isBlue(fixture.colorAt(ring)));
        QCOMPARE(fixture.colorAt({9 * 16, 6.5 * 16}), collisionBlue);
        QCOMPARE(status(fixture, "hit"), "Miss");
    }

    void farOutTheCollisionAndTheHitStillShow()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture, 2000, 2000);
        for (int y = 100; y < 200; ++y) {
            map.layers[0].as<TileLayer>()->cells.setRow({100, y}, std::vector<Gid>(100, 1));
            map.layers[0].as<TileLayer>()->cells.setRow({400, y}, std::vector<Gid>(100, 4));
        }
        fixture.open(map);
        QVERIFY(isBlue(fixture.colorAt(fixture.pixelOf({180, 180}))));
        QCOMPARE(fixture.colorAt(fixture.pixelOf({450, 150})), QColor(40, 200, 40));
        fixture.hoverCell({110, 110});
        QVERIFY(isBlue(fixture.colorAt(fixture.pixelOf({180, 180}))));
        const double screenPixel = 1 / fixture.editor().canvas().zoom();
        QVERIFY(std::ranges::any_of(std::array{-2, -1, 0}, [&](int step) {
            return isOrange(fixture.colorAt({200 * 16 + step * screenPixel, 180 * 16}));
        }));
    }

    void aMergeThatFailsIsSaidAndLeavesNoStaleCollision()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        fixture.document().edit("Weld", [](Map& map) { setSetting(map.properties, setting::weld, "much"); });
        QVERIFY(!fixture.hits(fixture.pixelOf({1, 1})));
        QVERIFY(status(fixture, "totals").startsWith("No collision: "));
        fixture.trigger("edit.undo");
        QVERIFY(fixture.hits(fixture.pixelOf({1, 1})));
        QCOMPARE(status(fixture, "totals"), "1 shape → 1 polygon, 4 vertices");
    }

    void theWheelZoomsAboutThePointerAndScrolls()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        Canvas& canvas = fixture.editor().canvas();
        fixture.key(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(canvas.zoom(), 1.0);
        const QPointF position(100, 80);
        const Vec2 pixel = canvas.toMap(position);
        turnWheel(canvas, position, 4, Qt::ControlModifier);
        QCOMPARE(canvas.zoom(), 4.0);
        QVERIFY((canvas.toViewport(pixel) - position).manhattanLength() <= 1);
        turnWheel(canvas, position, -1, {});
        QCOMPARE(canvas.toViewport(pixel).toPoint(), QPoint(100, 20));
        fixture.key(Qt::Key_Minus, Qt::ControlModifier);
        QCOMPARE(canvas.zoom(), 3.0);
        fixture.key(Qt::Key_Slash, Qt::ControlModifier);
        QVERIFY(toQt(canvas.visibleArea()).contains(toQt(mapBounds(fixture.map()))));
    }

    void theMiddleButtonAndSpacePanWithoutPainting()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.paint(1, {1, 1}, {1, 1});
        Canvas& canvas = fixture.editor().canvas();
        const QPointF start = canvas.toViewport({});
        const auto dragView = [&](Qt::MouseButton button) {
            QTest::mousePress(canvas.viewport(), button, {}, {200, 200});
            QTest::mouseMove(canvas.viewport(), {220, 190});
            QTest::mouseRelease(canvas.viewport(), button, {}, {230, 180});
        };
        dragView(Qt::MiddleButton);
        QCOMPARE(canvas.toViewport({}) - start, QPointF(30, -20));
        QTest::keyPress(&canvas, Qt::Key_Space);
        dragView(Qt::LeftButton);
        QTest::keyRelease(&canvas, Qt::Key_Space);
        QCOMPARE(canvas.toViewport({}) - start, QPointF(60, -40));
        QCOMPARE(fixture.map().tileCount(), 1);
    }

    void viewSwitchesChangeThePicture()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.layers[0].as<TileLayer>()->cells.set({3, 3}, 1);
        map.layers.push_back({.id = 2});
        fixture.open(map);
        const Vec2 block = fixture.pixelOf({3, 3});
        fixture.key(Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(fixture.colorAt(block), QColor(128, 128, 128));
        fixture.key(Qt::Key_H);
        QVERIFY(fixture.colorAt(block).red() < 100);

        const QColor bare = fixture.colorAt({160, 100});
        fixture.key(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(fixture.colorAt({160, 100}) != bare);
        QCOMPARE(fixture.colorAt({168, 100}), bare);
    }

    void aParallaxLayerIsDrawnAndPaintedWhereItAppears()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.layers[0].parallax = {0.5, 0.5};
        fixture.open(map);
        Canvas& canvas = fixture.editor().canvas();
        canvas.setZoom(1);
        fixture.paint(4, {2, 2}, {2, 2});
        QCOMPARE(fixture.gidAt({2, 2}), 4U);
        fixture.hoverCell({6, 6});
        const Vec2 before = fixture.pixelOf({2, 2});
        canvas.panBy({64, 0});
        QCOMPARE(fixture.colorAt(before + Vec2{32, 0}), QColor(40, 200, 40));
        QVERIFY(fixture.colorAt(before) != QColor(40, 200, 40));
    }

    void animatedTilesPlay()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.tilesets[0].tileset.edit().tiles[3].animation = {{3, 200}, {0, 200}};
        map.layers[0].as<TileLayer>()->cells.set({3, 3}, 4);
        fixture.open(map);
        for (const QColor& frame : {QColor(128, 128, 128), QColor(40, 200, 40), QColor(128, 128, 128)}) {
            QTRY_COMPARE_WITH_TIMEOUT(fixture.colorAt(fixture.pixelOf({3, 3})), frame, 20000);
        }
    }

    void afterAnyEditsTheScreenShowsWhatAFreshViewWould_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"eight-flips-tall-tile", "hexagonal", "tile-objects"}) {
            QTest::newRow(name) << name;
        }
    }

    void afterAnyEditsTheScreenShowsWhatAFreshViewWould()
    {
        QFETCH(const QString, name);
        EditorFixture fixture;
        Document& document = fixture.open("tests/maps/cases/" + name.toStdString() + ".tmx");
        Canvas& canvas = fixture.editor().canvas();
        const QImage atFirst = shownPicture(fixture);
        std::mt19937 random(7);
        const auto below = [&](int limit) {
            return static_cast<int>(random() % static_cast<unsigned>(limit));
        };
        const auto change = [&](Map& map) {
            for (Layer& layer : map.layers) {
                if (auto* tiles = layer.as<TileLayer>()) {
                    tiles->cells.set({below(map.grid.width), below(map.grid.height)},
                                     below(3) == 0 ? 0 : 1 + (static_cast<Gid>(below(8)) << 29));
                } else if (auto* objects = layer.as<ObjectLayer>()) {
                    auto& all = objects->objects.edit();
                    all[below(static_cast<int>(all.size()))].edit().position = {1.0 * below(100),
                                                                                1.0 * below(60)};
                }
            }
        };
        for (int step = 0; step < 12; ++step) {
            document.edit("Change", change);
            if (step % 3 == 0) {
                canvas.panBy({below(41) - 20, below(41) - 20});
            }
            fixture.settle();
        }
        const QImage edited = shownPicture(fixture);
        fixture.editor().setDocument(nullptr);
        fixture.editor().setDocument(&document);
        QVERIFY(differingPixels(edited, atFirst) > 1000);
        // Clipping may shade a few pixels of a slanted edge differently.
        const int stale = differingPixels(edited, shownPicture(fixture));
        QVERIFY2(stale < 40, qPrintable(QString::number(stale)));
    }

    void earthStaysBrownUnderTheFill()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        QImage earth(64, 16, QImage::Format_RGB32);
        earth.fill(QColor(130, 90, 55));
        QVERIFY(earth.save(toQt(map.tilesets[0].tileset->image.path)));
        fixture.open(map);
        fixture.paint(1, {2, 2}, {4, 2});
        fixture.hoverCell({10, 10});
        const QColor inside = fixture.colorAt(fixture.pixelOf({3, 2}));
        QVERIFY(inside.red() > inside.blue() + 40 && inside.blue() > 65);
        const QColor rim = fixture.colorAt({56, 32 + 3 / fixture.editor().canvas().zoom()});
        QVERIFY(rim.blue() > inside.blue() + 30);
    }

    void groupsThatAreSeenTogetherDifferInColour()
    {
        const std::vector<std::string> groups{"acid",    "door",  "enemy",       "hazard", "ice",
                                              "ladder",  "lava",  "sensor",      "solid",  "spikes",
                                              "trigger", "water", "water_sensor"};
        std::set<QRgb> colors{hitOrange.rgb()};
        for (const std::string& group : groups) {
            QVERIFY2(colors.insert(groupColor(group, groups).rgb()).second, group.c_str());
        }
    }
};

TILEWELD_TEST(CanvasTest)
#include "CanvasTest.moc"
