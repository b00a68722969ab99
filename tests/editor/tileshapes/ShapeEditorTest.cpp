#include "editor/features/tileshapes/ShapeView.h"
#include "render/QtTypes.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "tests/support/MapBuilding.h"
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableWidget>
#include <QUndoStack>
#include <QWindow>

using namespace tileweld;
using namespace tileweld::test;

class ShapeEditorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorFixture> m_fixture;

    ShapeView& view() const { return *m_fixture->find<ShapeView>(); }
    QPointF at(double x, double y) const { return view().toWidget().map(QPointF(x, y)); }
    void click(double x, double y) const
    {
        QTest::mouseClick(&view(), Qt::LeftButton, {}, at(x, y).toPoint());
    }
    std::span<const MapObject> shapes(int id) const { return shapesOf(currentTileset(*m_fixture), id); }
    int steps() const { return m_fixture->document().undoStack().count(); }

    void edit(int id) const
    {
        pickTile(*m_fixture, id);
        m_fixture->trigger("shapes.edit");
        QCoreApplication::processEvents();
    }

private slots:
    /// The small map's four tiles lie side by side from cell (1, 1).
    void init()
    {
        m_fixture = std::make_unique<EditorFixture>();
        Map map = smallMap(*m_fixture);
        map.layers[0].as<TileLayer>()->cells.setRow({1, 1}, std::array<Gid, 4>{1, 2, 3, 4});
        m_fixture->open(map);
    }
    void cleanup() { m_fixture.reset(); }

    void drawsEachKindOnWholePixels()
    {
        edit(3);
        m_fixture->key(Qt::Key_R);
        dragOn(view(), at(1.2, 2.3), at(7.8, 6.1));
        m_fixture->key(Qt::Key_C);
        dragOn(view(), at(9, 9), at(15, 15));
        m_fixture->key(Qt::Key_P);
        for (const QPointF point : {QPointF(0.2, 10.2), {6, 16}, {0, 16}, {0, 10}}) {
            click(point.x(), point.y());
        }
        m_fixture->key(Qt::Key_L);
        for (const QPointF point : {QPointF(10, 1), {13, 4}, {16, 1}}) {
            click(point.x(), point.y());
        }
        m_fixture->key(Qt::Key_Return);

        QCOMPARE(shapes(3).size(), 4U);
        QCOMPARE(shapes(3)[0].position, (Vec2{1, 2}));
        QCOMPARE(shapes(3)[0].size, (Vec2{7, 4}));
        QCOMPARE(shapes(3)[1].shape, ObjectShape::Ellipse);
        QCOMPARE(shapes(3)[2].points, (std::vector<Vec2>{{0, 0}, {6, 6}, {0, 6}}));
        QCOMPARE(shapes(3)[3].shape, ObjectShape::Polyline);
        QCOMPARE(shapes(3)[3].id, 4);
        QVERIFY(m_fixture->hits({64 + 3, 16 + 3}));

        m_fixture->key(Qt::Key_S);
        click(12, 12);
        m_fixture->key(Qt::Key_Delete);
        QCOMPARE(shapes(3).size(), 3U);
        QVERIFY(!m_fixture->hits({64 + 12, 16 + 12}));
    }

    void snapsToPartsOfTheTile()
    {
        edit(3);
        auto& snapping = control<QComboBox>(m_fixture->window(), "Snapping");
        for (int step = 0; step < 3; ++step) {
            QTest::keyClick(&snapping, Qt::Key_Down);
        }
        QCOMPARE(snapping.currentText(), "Snap to quarters");
        clickButton(m_fixture->window(), "Draw Rectangle");
        dragOn(view(), at(3, 5), at(13, 15));
        QCOMPARE(shapes(3)[0].position, (Vec2{4, 4}));
        QCOMPARE(shapes(3)[0].size, (Vec2{8, 12}));
        dragOn(view(), at(1.5, 1.5), at(6.5, 6.5), Qt::ControlModifier);
        QVERIFY(std::abs(shapes(3)[1].position.x - 1.5) < 0.2);
    }

    void jumpsFromTheMapAndReweldsDuringADrag()
    {
        m_fixture->hoverCell({1, 1});
        m_fixture->key(Qt::Key_K);
        m_fixture->clickCell({1, 1});
        QCoreApplication::processEvents();
        QVERIFY(view().hasFocus());
        QCOMPARE(m_fixture->document().selection().tileIds, std::vector{0});

        m_fixture->key(Qt::Key_O);
        QTest::mousePress(&view(), Qt::LeftButton, {}, at(0, 0).toPoint());
        dragTo(view(), at(4, 4));
        dragTo(view(), at(8, 8));
        QVERIFY(!m_fixture->hits({16 + 3, 16 + 3}));
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, at(8, 8).toPoint());
        QCOMPARE(steps(), 1);
        m_fixture->key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(m_fixture->hits({16 + 3, 16 + 3}));
    }

    void escapeLeavesARectangleAsItWas()
    {
        edit(0);
        const Map before = m_fixture->map();
        m_fixture->key(Qt::Key_O);
        QTest::mousePress(&view(), Qt::LeftButton, {}, at(0, 0).toPoint());
        dragTo(view(), at(8, 8));
        m_fixture->key(Qt::Key_Escape);
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, at(8, 8).toPoint());
        QVERIFY(m_fixture->map() == before);
        QCOMPARE(steps(), 0);
    }

    void neighboursFollowTheCellsFlips()
    {
        TileGrid cells;
        cells.setRow({0, 0}, std::array<Gid, 2>{2 | flipHorizontal, 3});
        const std::vector<TileNeighbour> neighbours = neighboursOnMap(m_fixture->map(), cells, {0, 0});
        QCOMPARE(neighbours.size(), 1U);
        QCOMPARE(neighbours[0].id, 2);
        QCOMPARE(neighbours[0].toTile(Vec2{16, 4}), (Vec2{-16, 4}));
    }

    void coordinatesCanBeTyped()
    {
        edit(2);
        auto& table = *m_fixture->find<QTableWidget>("shapeCoordinates");
        const auto type = [&](int row, int column, const QString& text) {
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualItemRect(table.item(row, column)).center());
            typeOver(*QApplication::focusWidget(), text);
            m_fixture->key(Qt::Key_Return);
            QCoreApplication::processEvents();
        };
        type(0, 1, "6,25");
        QCOMPARE(shapes(2)[0].position.y, 6.25);
        type(1, 0, "wide");
        QCOMPARE(table.item(1, 0)->text(), "16");

        clickButton(m_fixture->window(), "Slope Up");
        type(1, 1, "4");
        QCOMPARE(shapes(2)[0].position + shapes(2)[0].points[1], (Vec2{16, 4}));
        m_fixture->key(Qt::Key_7);
        m_fixture->key(Qt::Key_Return);
        QTRY_COMPARE(shapes(2)[0].position + shapes(2)[0].points[1], (Vec2{16, 7}));
    }

    void manyTilesChangeInOneStep()
    {
        edit(0);
        pickTiles(*m_fixture, 0, 3);
        clickButton(m_fixture->window(), "Top Half");
        QCOMPARE(steps(), 1);
        QCOMPARE(totalsOf(traceOutlines(merge(m_fixture->map()))).vertices, 4U);
        QVERIFY(!m_fixture->hits({20, 28}));
        clickButton(m_fixture->window(), "Flip Shapes Vertically");
        QVERIFY(m_fixture->hits({20, 28}));

        clickButton(m_fixture->window(), "Keep existing shapes");
        clickButton(m_fixture->window(), "Left Half");
        QCOMPARE(shapes(3).size(), 2U);
        clickButton(m_fixture->window(), "Clear Shapes");
        QVERIFY(currentTileset(*m_fixture).tiles.empty());
        QCOMPARE(steps(), 4);
    }

    void fullPresetCoversAnIsometricCell_data()
    {
        QTest::addColumn<bool>("hasOwnGrid");
        QTest::newRow("isometric tileset") << true;
        QTest::newRow("plain tileset") << false;
    }

    void fullPresetCoversAnIsometricCell()
    {
        QFETCH(const bool, hasOwnGrid);
        Map map = smallMap(*m_fixture);
        map.grid = {
            .orientation = Orientation::Isometric, .width = 4, .height = 4, .tileWidth = 16, .tileHeight = 8};
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.hasIsometricGrid = hasOwnGrid;
        tileset.gridWidth = 16;
        tileset.gridHeight = 8;
        tileset.tileOffset = {0, 4};
        map.layers[0].as<TileLayer>()->cells.set({1, 1}, 4);
        m_fixture->open(map);
        edit(3);
        m_fixture->key(Qt::Key_F);
        const Outlines outlines = traceOutlines(merge(m_fixture->map()));
        QCOMPARE(boundsOf(outlines.at(0).polygons[0].outer()), map.grid.boundsOf(CellRect::of({1, 1})));
        QCOMPARE(totalsOf(outlines).area, 64);
    }

    void aPresetKeepsATileOneWay()
    {
        Map map = smallMap(*m_fixture);
        map.tilesets[0].tileset.edit().tiles[2].shapes[0].properties = oneProperty("one_way", "true");
        map.layers[0].as<TileLayer>()->cells.set({0, 0}, 3);
        m_fixture->open(map);
        edit(2);
        m_fixture->key(Qt::Key_F);
        const Outlines outlines = traceOutlines(merge(m_fixture->map()));
        QCOMPARE(outlines.at(0).oneWayLines, (std::vector<Line>{{{0, 0}, {16 * unitsPerPixel, 0}}}));
    }

    void shapesAreAppliedAndPasted()
    {
        edit(1);
        m_fixture->key(Qt::Key_C, Qt::ControlModifier);
        edit(3);
        m_fixture->key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(std::ranges::equal(shapes(3), shapes(1), {}, &MapObject::points, &MapObject::points));
        pickTiles(*m_fixture, 3, 0);
        clickButton(m_fixture->window(), "Apply Shapes to Selected Tiles");
        QVERIFY(std::ranges::equal(shapes(0), shapes(3)));
        QCOMPARE(steps(), 2);
    }

    void tracePreviewsBeforeItChangesAnything()
    {
        m_fixture->open("resources/samples/platformer.tmx");
        constexpr int bush = 54;
        edit(bush);
        QTabBar& tabs = *m_fixture->find<QTabWidget>("shapePages")->tabBar();
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(1).center());
        typeOver(control<QSpinBox>(m_fixture->window(), "Vertices"), "6");
        QTRY_COMPARE(m_fixture->find<QLabel>("traceResult")->text(), "Preview: 6 vertices");
        QVERIFY(shapes(bush).empty());

        const TileShapes slope(shapes(5).begin(), shapes(5).end());
        m_fixture->trigger("shapes.traceRest");
        QCOMPARE(shapes(bush)[0].points.size(), 6U);
        QVERIFY(std::ranges::equal(shapes(5), slope));
        QCOMPARE(steps(), 1);
    }

    void tracedGroundWeldsWithoutGaps()
    {
        m_fixture->open("resources/samples/platformer.tmx");
        m_fixture->trigger("shapes.traceAll");
        Map map = m_fixture->map();
        std::erase_if(map.layers, [](const Layer& layer) { return layer.name != "Ground"; });
        const OutlineTotals totals = totalsOf(traceOutlines(merge(map)));
        QCOMPARE(totals.holes, 1U);    // The cave.
        QCOMPARE(totals.polygons, 5U); // The land, two islands, a ball and a ledge.
        QCOMPARE(totals.lines, 3U);    // The bridges stay one-way.
    }

    /// Step 2 of the manual's first level.
    void platformsAreDrawnOnAllSelectedTilesWithThePointersKeys()
    {
        const auto pointAt = [&](QWidget& widget) {
            QWidget& window = m_fixture->window();
            QTest::mouseMove(window.windowHandle(), widget.mapTo(&window, widget.rect().center()));
            QCoreApplication::processEvents();
        };
        clickButton(m_fixture->window(), "Edit Collision Shapes");
        pickTiles(*m_fixture, 3, 2);
        m_fixture->find<TilePalette>()->setFocus();
        pointAt(view());
        m_fixture->key(Qt::Key_R);
        QCOMPARE(m_fixture->editor().tools().activeSpec()->id, "stamp");
        dragOn(view(), at(0, 0), at(16, 4));
        QTest::keyClick(m_fixture->find<QComboBox>("one-way"), Qt::Key_Down);
        m_fixture->key(Qt::Key_S);
        dragOn(view(), at(8, 2), at(8, 4));
        QCOMPARE(shapes(2).size(), 2U);
        for (const int id : {2, 3}) {
            QCOMPARE(shapes(id).back().position, (Vec2{0, 2}));
            QCOMPARE(shapes(id).back().properties.size(), 1U);
        }
        QVERIFY(shapes(2).front().properties.empty());
        m_fixture->key(Qt::Key_Delete);
        QVERIFY(shapes(3).empty() && shapes(2).size() == 1);

        pointAt(*m_fixture->editor().canvas().viewport());
        m_fixture->key(Qt::Key_R);
        QCOMPARE(m_fixture->editor().tools().activeSpec()->id, "select-rectangle");
    }

    /// 1600 × 1000 at twice the scale.
    void thePresetsFitASmallWindow()
    {
        const Map map = m_fixture->map();
        m_fixture->restart({800, 500});
        m_fixture->open(map);
        edit(3);
        const auto* frame = m_fixture->find<QDockWidget>("dock.shapes")->findChild<QScrollArea*>();
        QTRY_COMPARE(frame->horizontalScrollBar()->maximum(), 0);
        QCOMPARE(frame->verticalScrollBar()->maximum(), 0);
        for (const char* name : {"Full Tile", "Clear Shapes"}) {
            const auto& button = control<QAbstractButton>(m_fixture->window(), name);
            QCOMPARE(button.visibleRegion().boundingRect(), button.rect());
        }
    }
};

TILEWELD_TEST(ShapeEditorTest)
#include "ShapeEditorTest.moc"
