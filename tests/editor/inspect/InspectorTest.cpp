#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/workbench/ActionRegistry.h"
#include "tests/editor/Mnemonics.h"
#include "tests/editor/inspect/InspectedLevel.h"
#include "tests/support/TestRegistry.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class InspectorTest : public QObject {
    Q_OBJECT

    static void openLevel(EditorFixture& fixture)
    {
        fixture.open(inspectedLevel(fixture));
        fixture.settle();
        fixture.editor().canvas().setZoom(2);
    }

    static void startInspecting(EditorFixture& fixture)
    {
        openLevel(fixture);
        fixture.hover({8, 8});
        fixture.key(Qt::Key_I, Qt::ShiftModifier);
    }

    static QDockWidget& panelOf(const EditorFixture& fixture)
    {
        return *fixture.find<QDockWidget>("dock.inspector");
    }

    static QString factsOf(const EditorFixture& fixture)
    {
        QStringList facts;
        for (const QLabel* label : panelOf(fixture).findChildren<QLabel*>()) {
            if (!label->accessibleName().isEmpty()) {
                facts << label->accessibleName() + ' ' + label->text();
            }
        }
        return facts.join(" | ");
    }

    static QString sourcesOf(const EditorFixture& fixture)
    {
        const auto& list = control<QListWidget>(panelOf(fixture), "Sources");
        QStringList rows;
        for (int row = 0; row < list.count(); ++row) {
            rows << list.item(row)
                        ->text()
                        .replace('\n', "; ")
                        .replace(fixture.map().tilesets[0].tileset->name.c_str(), "SET");
        }
        return rows.join(" | ");
    }

private slots:
    void aPolygonShowsItsFactsAndFollowsEdits()
    {
        EditorFixture fixture;
        startInspecting(fixture);
        fixture.click({40, 72});
        QTRY_COMPARE(factsOf(fixture),
                     "Group solid | Area 4096 px² | Vertices 8 | Holes 1 | Size 80 × 80 px");
        QCOMPARE(sourcesOf(fixture), "Tile 0 of SET; Ground: cell (2, 4)");
        fixture.hover({168, 168});
        QVERIFY(looksOrange(fixture.colorAt({104, 104})) && !looksOrange(fixture.colorAt({168, 168})));

        fixture.document().edit("Erase",
                                [](Map& map) { map.layers[1].as<TileLayer>()->cells.set({6, 4}, 0); });
        QTRY_COMPARE(factsOf(fixture),
                     "Group solid | Area 3840 px² | Vertices 12 | Holes 0 | Size 80 × 80 px");
        fixture.key(Qt::Key_Escape);
        QCOMPARE(factsOf(fixture), "");
    }

    void anEdgeShowsItsTilesAndLeadsToTheirShapes()
    {
        EditorFixture fixture;
        startInspecting(fixture);
        fixture.click({170, 161});
        QTRY_COMPARE(
            factsOf(fixture),
            "Group solid | Length 48 px | Slope 0°, level | Normal 0, -1 | Ends (160, 160) to (208, 160)");
        QCOMPARE(sourcesOf(fixture), "Tile 0 of SET; Ground: (10, 10) to (11, 10); 0 to 32 px along it | "
                                     "Tile 0 of SET, flipped; Ground: cell (12, 10); 32 to 48 px along it");
        QVERIFY(looksOrange(fixture.colorAt({200, 160})));
        QCOMPARE(mnemonicClashesIn(fixture.window()).join('\n'), QString());
        fixture.click({170, 161});
        QTRY_VERIFY(factsOf(fixture).contains("Area 768 px²"));

        fixture.click({232, 104});
        QTRY_VERIFY(
            factsOf(fixture).contains("Length 22.627 px | Slope 45°, rising | Normal -0.707, -0.707"));
        clickButton(panelOf(fixture), "Go to Shape");
        QVERIFY(fixture.find<QDockWidget>("dock.shapes")->isVisible());
        QCOMPARE(fixture.document().selection().tileIds, std::vector{1});
        QCOMPARE(fixture.document().selection().shapeIndices, std::vector{0});
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "inspect");
    }

    void theShapeEditorDoesNotCoverTheClickedPlace()
    {
        EditorFixture fixture;
        startInspecting(fixture);
        Canvas& canvas = fixture.editor().canvas();
        const Vec2 place{170, 161};
        canvas.setZoom(8);
        canvas.setCenter(place - Vec2{0, 0.4 * canvas.visibleArea().height()});
        fixture.click(place);
        QTRY_VERIFY(!sourcesOf(fixture).isEmpty());
        clickButton(panelOf(fixture), "Go to Shape");
        fixture.settle();
        QVERIFY(canvas.visibleArea().bottom > place.y && canvas.visibleArea().top < place.y);
    }

    void anObjectIsNamedAndSelected()
    {
        EditorFixture fixture;
        startInspecting(fixture);
        fixture.click({180, 47});
        QTRY_COMPARE(sourcesOf(fixture), "Polyline; collision: object 1; 0 to 48 px along it");
        fixture.click({70, 190});
        QTRY_VERIFY(factsOf(fixture).startsWith("Group water (sensor) | Area 1536 px²"));
        QCOMPARE(sourcesOf(fixture), "Rectangle; collision: object 2 pond");
        QTest::keyClick(&control<QListWidget>(panelOf(fixture), "Sources"), Qt::Key_Return);
        QCOMPARE(fixture.document().selection().objectIds, std::vector{2});
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "select-object");
        QVERIFY(panelOf(fixture).isHidden());
    }

    void eachOverlaySwitchChangesItsOwnPart_data()
    {
        QTest::addColumn<QPointF>("changed");
        QTest::addColumn<QPointF>("kept");
        QTest::newRow("fill") << QPointF(40, 72) << QPointF(32, 70);
        QTest::newRow("outline") << QPointF(32, 70) << QPointF(24, 72);
        QTest::newRow("normals") << QPointF(29, 72) << QPointF(35, 72);
        QTest::newRow("unmerged") << QPointF(40, 64) << QPointF(40, 72);
        QTest::newRow("holes") << QPointF(72, 72) << QPointF(40, 72);
        QTest::newRow("groupColors") << QPointF(70, 190) << QPointF(40, 72);
    }

    void eachOverlaySwitchChangesItsOwnPart()
    {
        QFETCH(QPointF, changed);
        QFETCH(QPointF, kept);
        EditorFixture fixture;
        openLevel(fixture);
        const auto colorOf = [&](QPointF place) { return fixture.colorAt({place.x(), place.y()}); };
        const std::pair before(colorOf(changed), colorOf(kept));
        const QString action = QString("overlay.") + QTest::currentDataTag();
        fixture.trigger(action);
        QVERIFY(colorOf(changed) != before.first);
        QCOMPARE(colorOf(kept), before.second);
        fixture.trigger(action);
        QCOMPARE(colorOf(changed), before.first);
    }

    void verticesShowAtFirstOnceZoomedIn()
    {
        EditorFixture fixture;
        openLevel(fixture);
        const auto isMarked = [&](Vec2 place) { return fixture.colorAt(place) == QColor(Qt::white); };
        QVERIFY(!isMarked({32, 32}));
        fixture.editor().canvas().setZoom(3);
        fixture.editor().canvas().setCenter({32, 32});
        QVERIFY(isMarked({32, 32}) && !isMarked({32, 48}));
        fixture.trigger("overlay.vertices");
        QVERIFY(!isMarked({32, 32}));
        fixture.trigger("overlay.vertices");
        QVERIFY(isMarked({32, 32}));
    }

    void holesAndUnmergedShapesFollowTheBrush()
    {
        EditorFixture fixture;
        openLevel(fixture);
        const QColor bare = fixture.colorAt({72, 72});
        fixture.trigger("overlay.holes");
        fixture.trigger("overlay.unmerged");
        const QColor seam = fixture.colorAt({40, 64});
        fixture.document().edit("Paint", [](Map& map) {
            map.layers[1].as<TileLayer>()->cells.set({6, 4}, 0);
            map.layers[1].as<TileLayer>()->cells.set({1, 3}, 1);
            map.layers[1].as<TileLayer>()->cells.set({1, 4}, 1);
        });
        QCOMPARE(fixture.colorAt({72, 72}), bare);
        QCOMPARE(fixture.colorAt({24, 64}), seam);
    }
};

TILEWELD_TEST(InspectorTest)
#include "InspectorTest.moc"
