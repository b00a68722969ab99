#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/objects/MapObjectHost.h"
#include "editor/features/objects/editing/SelectionFrame.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/support/TestRegistry.h"

#include <QApplication>
#include <QListView>
#include <QMenu>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ObjectsTest : public QObject {
    Q_OBJECT

    /// A map whose only layer is a solid object layer.
    static Map mapOf(const PaintingFixture& window, std::vector<MapObject> objects = {})
    {
        Map map = window.mapWith();
        ObjectLayer layer;
        for (MapObject& object : objects) {
            object.id = map.nextObjectId++;
            layer.objects.edit().emplace_back(object);
        }
        map.layers.front().content = layer;
        map.layers.front().name = "Collision";
        return map;
    }

    static const std::vector<Shared<MapObject>>& objectsOf(const PaintingFixture& window)
    {
        return *window.document().currentLayer()->as<ObjectLayer>()->objects;
    }
    static const MapObject& top(const PaintingFixture& window) { return *objectsOf(window).back(); }
    static QRectF boxOf(const MapObject& object)
    {
        return {object.position.x, object.position.y, object.size.x, object.size.y};
    }
    static std::vector<int> selected(const PaintingFixture& window)
    {
        return window.document().selection().objectIds;
    }

    static SelectionFrame frameOf(const PaintingFixture& window)
    {
        return {MapObjectHost(window.editor()).selectedObjects(), 7 / window.editor().canvas().zoom()};
    }

    static MapObject box(double x, double y) { return {.position = {x, y}, .size = {40, 20}}; }
    static MapObject triangle()
    {
        return {.shape = ObjectShape::Polygon, .position = {100, 100}, .points = {{0, 0}, {60, 0}, {0, 60}}};
    }

private slots:
    void dragsOutBoxes()
    {
        PaintingFixture window;
        window.open(mapOf(window));
        window.key(Qt::Key_R);
        window.drag({60, 50}, {20.2, 29.9});
        QCOMPARE(boxOf(top(window)), QRectF(20, 30, 40, 20));
        QVERIFY(window.hits({21, 31}));
        window.key(Qt::Key_C);
        window.drag({100, 100}, {120, 105}, Qt::LeftButton, Qt::ShiftModifier | Qt::AltModifier);
        QCOMPARE(top(window).shape, ObjectShape::Ellipse);
        QCOMPARE(boxOf(top(window)), QRectF(80, 80, 40, 40));
        window.key(Qt::Key_C, Qt::ShiftModifier);
        window.drag({163, 30}, {205, 50}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(top(window).shape, ObjectShape::Capsule);
        QCOMPARE(boxOf(top(window)), QRectF(160, 32, 48, 16));
        window.click({10, 10});
        QCOMPARE(window.steps(), 3);
        QCOMPARE(selected(window), std::vector{3});
    }

    void putsDownPointsTilesAndTexts()
    {
        PaintingFixture window;
        window.open(mapOf(window));
        window.key(Qt::Key_I);
        window.click({30, 40});
        QCOMPARE(top(window).shape, ObjectShape::Point);
        window.key(Qt::Key_E);
        window.click({200, 40});
        QCOMPARE(top(window).text.text, "Text");
        window.key(Qt::Key_T);
        window.click({100, 100});
        QVERIFY(window.status().contains("Pick a tile"));
        window.document().select([](Selection& selection) { selection.tileIds = {2}; });
        window.click({100, 100});
        QCOMPARE(top(window).gid, 3);
        QCOMPARE(boxOf(top(window)), QRectF(92, 108, 16, 16));

        // A point is drawn as a pin, and taken hold of by its head.
        window.key(Qt::Key_S);
        window.click({30, 40 - 20 / window.editor().canvas().zoom()});
        QCOMPARE(selected(window), std::vector{1});
    }

    void drawsPolygonsAndPolylines()
    {
        PaintingFixture window;
        window.open(mapOf(window));
        window.key(Qt::Key_P);
        for (const Vec2 point : {Vec2{100, 100}, {160, 100}, {200, 200}}) {
            window.click(point);
        }
        window.key(Qt::Key_Backspace);
        window.click({100, 160});
        window.click({101, 100});
        QVERIFY(top(window).shape == ObjectShape::Polygon && top(window).points == triangle().points);

        for (const Vec2 point : {Vec2{10, 10}, {50, 10}, {50, 50}}) {
            window.click(point);
        }
        window.key(Qt::Key_Return);
        QCOMPARE(top(window).shape, ObjectShape::Polyline);
        window.click({10, 90});
        window.click({50, 90});
        window.key(Qt::Key_Escape);
        window.click({50, 120}, Qt::RightButton);
        QCOMPARE(window.steps(), 2);
    }

    void selectsByClickBandAndAlt()
    {
        PaintingFixture window;
        window.open(mapOf(window, {box(20, 20), box(30, 25), box(150, 20)}));
        window.click({45, 32});
        QCOMPARE(selected(window), std::vector{2});
        window.click({45, 32}, Qt::LeftButton, Qt::AltModifier);
        QCOMPARE(selected(window), std::vector{1});
        window.click({170, 30}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(selected(window), (std::vector{1, 3}));
        window.drag({100, 100}, {25, 30});
        QCOMPARE(selected(window), (std::vector{1, 2}));
        window.key(Qt::Key_Delete);
        QCOMPARE(objectsOf(window).size(), 1);

        window.key(Qt::Key_L, Qt::ControlModifier);
        window.click({170, 30});
        QVERIFY(selected(window).empty());
    }

    void movesResizesAndRotates()
    {
        PaintingFixture window;
        window.open(mapOf(window, {box(20, 20)}));
        window.drag({40, 30}, {100, 90});
        window.key(Qt::Key_Left);
        window.key(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(boxOf(top(window)), QRectF(79, 96, 40, 20));

        const Vec2 corner = frameOf(window).handleOf({-1, -1});
        window.drag(corner, corner - Vec2{19, 16});
        QCOMPARE(boxOf(top(window)), QRectF(60, 80, 59, 36));
        QCOMPARE(window.steps(), 4);

        window.drag(*frameOf(window).rotationHandle(), {200, 95}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(top(window).rotation, 90);
        QVERIFY(window.hits({90, 72}) && !window.hits({62, 98}));

        const Map before = window.map();
        window.press({90, 98});
        window.hover({150, 150});
        window.key(Qt::Key_Escape);
        window.release({150, 150});
        QVERIFY(window.map() == before);
        QCOMPARE(window.steps(), 5);
    }

    void editsPoints()
    {
        PaintingFixture window;
        window.open(mapOf(window, {triangle()}));
        window.doubleClick({110, 110});
        QCOMPARE(window.editor().tools().activeSpec()->id, "edit-points");
        window.drag({160, 100}, {180, 90});
        window.doubleClick({100, 130});
        window.key(Qt::Key_Left, Qt::ShiftModifier);
        QVERIFY(top(window).points == (std::vector<Vec2>{{0, 0}, {80, -10}, {0, 60}, {-16, 30}}));
        QVERIFY(window.hits({90, 130}));

        window.drag({60, 120}, {120, 180});
        window.key(Qt::Key_Delete);
        QCOMPARE(top(window).shape, ObjectShape::Polyline);
        QCOMPARE(window.steps(), 4);
    }

    void followsThePointerOnIsometricMaps()
    {
        PaintingFixture window;
        Map map = mapOf(window);
        map.grid = {Orientation::Isometric, 10, 10, 32, 16};
        map.layers.front().offset = {10, 5};
        window.open(map);
        const Transform toPixel = map.grid.projection().then(Transform::translation({10, 5}));
        window.key(Qt::Key_R);
        window.drag(toPixel(Vec2{16, 32}), toPixel(Vec2{64, 64}));
        QCOMPARE(boxOf(top(window)), QRectF(16, 32, 48, 32));
        QVERIFY(window.hits(toPixel(Vec2{18, 62})));

        window.key(Qt::Key_S);
        window.drag(toPixel(Vec2{40, 48}), toPixel(Vec2{55, 49}), Qt::LeftButton, Qt::ControlModifier);
        const Vec2 side = frameOf(window).handleOf({0, 1});
        window.drag(side, side + toPixel.direction({0, 20}));
        QCOMPARE(boxOf(top(window)), QRectF(32, 32, 48, 52));
    }

    void flipsMirrorWhatIsOnScreen()
    {
        PaintingFixture window;
        for (const Orientation orientation : {Orientation::Orthogonal, Orientation::Isometric}) {
            Map map = mapOf(window, {triangle(),
                                     {.position = {20, 30}, .size = {40, 10}, .rotation = 30},
                                     {.shape = ObjectShape::Tile,
                                      .position = {60, 90},
                                      .size = {32, 16},
                                      .rotation = -20,
                                      .gid = 2}});
            map.grid = {orientation, 20, 15, 32, 16};
            window.open(map);
            window.key(Qt::Key_A, Qt::ControlModifier);
            for (const Qt::Key key : {Qt::Key_X, Qt::Key_Y}) {
                const std::vector<PlacedObject> before = frameOf(window).objects();
                const Vec2 centre = centreOf(boundsOf(before));
                window.key(key);
                const std::vector<PlacedObject> after = frameOf(window).objects();
                for (std::size_t index = 0; index < before.size(); ++index) {
                    for (const Vec2 point : before[index].outline()) {
                        const Vec2 image = key == Qt::Key_X ? Vec2{2 * centre.x - point.x, point.y}
                                                            : Vec2{point.x, 2 * centre.y - point.y};
                        QVERIFY(std::ranges::any_of(after[index].outline(), [&](Vec2 corner) {
                            return distanceBetween(corner, image) < 1e-4;
                        }));
                    }
                }
            }
            QCOMPARE(top(window).gid, 2 | flipHorizontal | flipVertical);
        }
    }

    void duplicatesRestacksAndPastesAcrossMaps()
    {
        PaintingFixture window;
        Map source = mapOf(window, {{.shape = ObjectShape::Tile,
                                     .position = {32, 48},
                                     .size = {16, 16},
                                     .gid = 1,
                                     .properties = {{"script", FileValue{"door.lua"}}}}});
        source.path = window.scratchFile("first/level.tmx");
        window.open(source);
        window.click({40, 40});
        window.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(selected(window), std::vector{2});
        window.key(Qt::Key_End);
        QCOMPARE(top(window).id, 1);
        window.key(Qt::Key_C, Qt::ControlModifier);

        Map target = mapOf(window);
        target.path = window.scratchFile("level.tmx");
        target.tilesets.clear();
        window.open(target);
        window.hover({100, 100});
        window.key(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(boxOf(top(window)), QRectF(92, 108, 16, 16));
        QCOMPARE(top(window).properties.front().text(), "first/door.lua");
        QCOMPARE(window.map().tilesets.size(), 1);
    }

    void menuMovesObjectsToAnotherLayerInPlace()
    {
        PaintingFixture window;
        Map map = mapOf(window, {box(20, 20)});
        map.layers.push_back(
            {.id = map.nextLayerId++, .name = "A & B", .offset = {5, 7}, .content = ObjectLayer{}});
        window.open(map);
        window.click({40, 30}, Qt::RightButton);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        QAction* target = menu->actions().back()->menu()->actions().front();
        QCOMPARE(target->text(), "A && B");
        target->trigger();
        QCOMPARE(window.document().currentLayer()->name, "A & B");
        QCOMPARE(boxOf(top(window)), QRectF(15, 13, 40, 20));
    }

    void listReachesHiddenObjects()
    {
        PaintingFixture window;
        window.open(mapOf(window, {box(20, 20), {.name = "secret", .size = {9, 9}, .visible = false}}));
        window.editor().showDock("objects");
        QListView& list = *window.find<QListView>("objectList");
        const QModelIndex first = list.model()->index(0, 0);
        QVERIFY(first.data().toString().startsWith("secret"));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(first).center());
        QCOMPARE(selected(window), std::vector{2});
        window.click({40, 30});
        QCOMPARE(list.selectionModel()->selectedIndexes(), QModelIndexList{list.model()->index(1, 0)});
    }
};

TILEWELD_TEST(ObjectsTest)
#include "ObjectsTest.moc"
