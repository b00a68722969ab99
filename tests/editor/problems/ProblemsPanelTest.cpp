#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "editor/features/problems/ProblemWatch.h"
#include "tests/editor/EditorFixture.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportTargets.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class ProblemsPanelTest : public QObject {
    Q_OBJECT

    /// Gid 1 is 0.5 px short on the right, and lies in cells (2, 2) to (4, 2).
    static void openGappedMap(EditorFixture& fixture)
    {
        Map map = smallMap(fixture);
        map.tilesets[0].tileset.edit().tiles[0].shapes = {rectangleShape(0, 0, 15.5, 16)};
        map.layers[0].as<TileLayer>()->cells.setRow({2, 2}, std::array<Gid, 3>{1, 1, 1});
        fixture.open(std::move(map));
    }

    static QListWidget& list(const EditorFixture& fixture)
    {
        return *fixture.find<QDockWidget>("dock.problems")->findChild<QListWidget*>();
    }

    /// Once the search has ended.
    static QStringList rows(const EditorFixture& fixture)
    {
        const ProblemWatch* watch = fixture.find<ProblemWatch>();
        if (!QTest::qWaitFor([&] { return watch->isCurrent(); }, 20000)) {
            return {"The search did not end"};
        }
        QStringList texts;
        for (int row = 0; row < list(fixture).count(); ++row) {
            texts.append(list(fixture).item(row)->data(Qt::AccessibleTextRole).toString());
        }
        return texts;
    }

    static void clickFirstRow(EditorFixture& fixture)
    {
        QVERIFY(!rows(fixture).empty());
        clickButton(fixture.window(), "1 problem");
        QCoreApplication::processEvents();
        QListWidget& problems = list(fixture);
        QTest::mouseClick(problems.viewport(), Qt::LeftButton, {},
                          problems.visualItemRect(problems.item(0)).center());
    }

    static bool isCentredOn(const EditorFixture& fixture, Vec2 pixel)
    {
        const Vec2 way = fixture.editor().canvas().center() - pixel;
        return std::hypot(way.x, way.y) < 0.5;
    }

private slots:
    void anAcceptedProblemStaysQuietUntilItSpreads()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        clickFirstRow(fixture);
        clickButton(fixture.window(), "Accept");
        QCOMPARE(rows(fixture), QStringList());
        QVERIFY(findProblems(fixture.map(), {}).empty());
        fixture.paint(1, {5, 2}, {7, 2});
        QCOMPARE(rows(fixture), QStringList{"Tile 0's box is 0.5 px short: 5 gaps"});
    }

    void followsPaintingAndDocuments()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        QCOMPARE(rows(fixture), QStringList{"Tile 0's box is 0.5 px short: 2 gaps"});
        QVERIFY(fixture.find<QToolButton>("status.problems")->isVisible());
        fixture.paint(1, {5, 2}, {7, 2});
        QCOMPARE(rows(fixture), QStringList{"Tile 0's box is 0.5 px short: 5 gaps"});

        fixture.open(smallMap(fixture));
        QCOMPARE(list(fixture).count(), 0);
        QCOMPARE(rows(fixture), QStringList());
        QVERIFY(!fixture.find<QToolButton>("status.problems")->isVisible());
        QCOMPARE(fixture.find<QLabel>("problems.summary")->text(), "No problems");
    }

    void zoomsToEachPlaceAndMarksIt()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        clickFirstRow(fixture);
        QVERIFY(isCentredOn(fixture, {47.75, 40}));
        const double zoom = fixture.editor().canvas().zoom();
        QVERIFY(zoom >= 4);
        const auto isMarked = [&] { return fixture.colorAt({47.75 + 18 / zoom, 40}) == QColor(225, 20, 60); };
        QVERIFY(isMarked());

        clickButton(fixture.window(), "Next Place");
        QVERIFY(isCentredOn(fixture, {63.75, 40}));
        QCOMPARE(fixture.find<QLabel>("problems.position")->text(), "2 of 2");
        fixture.key(Qt::Key_F9);
        QVERIFY(isCentredOn(fixture, {47.75, 40}));

        fixture.find<QDockWidget>("dock.problems")->close();
        QVERIFY(!isMarked());
        fixture.key(Qt::Key_F9, Qt::ShiftModifier);
        QVERIFY(isCentredOn(fixture, {63.75, 40}));
    }

    void aFixIsOneClickAndOneStep()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        const Map before = fixture.map();
        for (const QString fix : {"Snap tile 0 to the edge", "Set the weld to 0.5 px"}) {
            clickFirstRow(fixture);
            clickButton(fixture.window(), fix);
            QCOMPARE(rows(fixture), QStringList());
            QVERIFY(fixture.hits({47.75, 40}));
            QCOMPARE(fixture.document().undoStack().count(), 1);
            QCOMPARE(fixture.document().undoStack().undoText(), fix);
            fixture.key(Qt::Key_Z, Qt::ControlModifier);
            QVERIFY(fixture.map() == before);
        }
    }

    void theChoiceOutlastsANewWording()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.tilesets[0].tileset.edit().tiles[0].shapes = {
            polygonShape({{0, 8}, {8, 8}, {8, 8.5}, {16, 8.5}, {16, 16}, {0, 16}})};
        map.layers[0].as<TileLayer>()->cells.set({2, 2}, 1);
        fixture.open(std::move(map));
        clickFirstRow(fixture);
        const QStringList before = rows(fixture);
        fixture.paint(1, {6, 6}, {6, 6});
        QVERIFY(rows(fixture) != before);
        QCOMPARE(list(fixture).selectedItems().size(), 1);
    }

    void anObjectIsEditedWithTheSelectTool()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        addObjectLayer(map, {polygonShape({{32, 32}, {96, 96}, {96, 32}, {32, 96}})});
        fixture.open(std::move(map));
        fixture.trigger("probe.circle");
        QVERIFY(rows(fixture).value(0).contains("crosses itself"));
        fixture.key(Qt::Key_F9);
        clickButton(fixture.window(), "Edit This Shape");
        QCOMPARE(fixture.document().selection().objectIds.size(), 1U);
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "select-object");
    }

    void anEditWithdrawsTheFixesAndKeepsTheView()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        clickFirstRow(fixture);
        const auto& fix = control<QPushButton>(fixture.window(), "Snap tile 0 to the edge");
        fixture.editor().canvas().setCenter({88, 40});
        fixture.document().edit("Paint",
                                [](Map& map) { map.layers[0].as<TileLayer>()->cells.set({5, 2}, 1); });
        QVERIFY(!fix.isEnabled());
        QTRY_VERIFY(fix.isEnabled() && fix.isVisible());
        QVERIFY(isCentredOn(fixture, {88, 40}));
    }

    void opensTheTileToBlame()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        clickFirstRow(fixture);
        clickButton(fixture.window(), "Edit This Shape");
        QCOMPARE(fixture.document().selection().tileIds, std::vector{0});
        QVERIFY(fixture.find<QDockWidget>("dock.shapes")->isVisible());
        QVERIFY(isCentredOn(fixture, {47.75, 40}));
    }

    void aKindIsTurnedOffInTheMap()
    {
        EditorFixture fixture;
        openGappedMap(fixture);
        clickFirstRow(fixture);
        QMenu* menu = control<QToolButton>(fixture.window(), "Look For").menu();
        menu->popup(fixture.window().geometry().center());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        QCOMPARE(rows(fixture), QStringList());
        QCOMPARE(findSetting(fixture.map().properties, "collision_ignored_problems")->text(), "gap");
        QCOMPARE(fixture.find<QLabel>("problems.summary")->text(), "No problems (1 kind off)");
    }

    void followsTheSavedExports()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        addObjectLayer(map, {polygonShape({{0, 0}, {19.75, 0}, {20, 0.25}, {20, 20}, {0, 20}})});
        fixture.open(std::move(map));
        QCOMPARE(rows(fixture), QStringList());
        fixture.document().edit("Export", [&](Map& edited) {
            setExportTargets(edited,
                             {{{.file = fixture.scratchFile("level.h"), .shape = PieceShape::Convex}}});
        });
        QVERIFY(rows(fixture).value(0).endsWith("1 edge too short for box2d"));
    }

    void saysWhyAMapCannotBeChecked()
    {
        EditorFixture fixture;
        Map map = smallMap(fixture);
        map.properties = oneProperty("collision_weld", "wide");
        fixture.open(std::move(map));
        QCOMPARE(rows(fixture), QStringList());
        QVERIFY(fixture.find<QLabel>("problems.summary")->text().contains("\"wide\" is not a distance"));
    }
};

TILEWELD_TEST(ProblemsPanelTest)
#include "ProblemsPanelTest.moc"
