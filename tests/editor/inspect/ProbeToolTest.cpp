#include "editor/features/inspect/ProbeTool.h"

#include "editor/canvas/Canvas.h"
#include "editor/canvas/ToolSet.h"
#include "tests/editor/inspect/InspectedLevel.h"
#include "tests/support/TestRegistry.h"

#include <QDoubleSpinBox>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ProbeToolTest : public QObject {
    Q_OBJECT

    static void startProbing(EditorFixture& fixture, int shapesOnwards)
    {
        fixture.open(inspectedLevel(fixture));
        fixture.settle();
        fixture.editor().canvas().setZoom(2);
        fixture.hover({8, 8});
        fixture.key(Qt::Key_Q);
        for (int step = 0; step < shapesOnwards; ++step) {
            fixture.key(Qt::Key_Q, Qt::ShiftModifier);
        }
    }

    static QString labelOf(const EditorFixture& fixture)
    {
        const auto* tool = qobject_cast<ProbeTool*>(fixture.editor().tools().active());
        return tool != nullptr ? tool->text().join(" | ") : "another tool";
    }

    static QString labelAt(EditorFixture& fixture, Vec2 pixel)
    {
        fixture.hover(pixel, Qt::ControlModifier);
        return labelOf(fixture);
    }

private slots:
    void aPointCountsItsCrossings()
    {
        EditorFixture fixture;
        startProbing(fixture, 0);
        QCOMPARE(labelAt(fixture, {40, 60}), "3 crossings: inside | Hit: solid");
        QVERIFY(looksOrange(fixture.colorAt({104, 104})));
        QVERIFY(fixture.colorAt({80, 60}).lightness() > 150 || fixture.colorAt({80, 59.5}).lightness() > 150);
        QCOMPARE(labelAt(fixture, {70, 60}), "2 crossings: outside | Miss | Counting edges of solid");
        QVERIFY(!looksOrange(fixture.colorAt({104, 104})));
        QCOMPARE(labelAt(fixture, {60, 190}), "1 crossing: inside | Hit: water");
        clickButton(fixture.window(), "Explain the Point's Test");
        QCOMPARE(labelAt(fixture, {60, 190}), "Hit: water");
    }

    void aCircleTouchesPolygonsAndLines()
    {
        EditorFixture fixture;
        startProbing(fixture, 1);
        QCOMPARE(labelAt(fixture, {129, 70}), "Miss");
        QCOMPARE(labelAt(fixture, {128, 70}), "Hit: solid");
        QVERIFY(looksOrange(fixture.colorAt({40, 40})));
        QVERIFY(!looksOrange(fixture.colorAt({200, 48})));

        fixture.drag({136, 48}, {166, 48}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(control<QDoubleSpinBox>(fixture.window(), "Radius").value(), 30);
        QCOMPARE(labelAt(fixture, {136, 48}), "Hit: solid");
        QVERIFY(looksOrange(fixture.colorAt({40, 40})) && looksOrange(fixture.colorAt({200, 48})));
        QVERIFY(!looksOrange(fixture.colorAt({168, 168})));
    }

    void aRectangleTakesATypedSizeAndFollowsEdits()
    {
        EditorFixture fixture;
        startProbing(fixture, 2);
        auto& height = control<QDoubleSpinBox>(fixture.window(), "Height");
        height.selectAll();
        QTest::keyClicks(&height, "64\r");
        QCOMPARE(labelAt(fixture, {72, 144}), "Hit: solid, water");
        QVERIFY(looksOrange(fixture.colorAt({40, 40})) && looksOrange(fixture.colorAt({54, 200})));
        fixture.document().edit("Erase", [](Map& map) { map.layers.pop_back(); });
        QTRY_COMPARE(labelOf(fixture), "Hit: water");
    }

    void aLineIsCastFromWhereItIsPinned()
    {
        EditorFixture fixture;
        startProbing(fixture, 3);
        QCOMPARE(labelAt(fixture, {170, 100}), "Hit: solid | Point 170, 160 | Normal 0, -1 | Distance 60 px");
        fixture.click({130, 104}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(labelAt(fixture, {260, 104}),
                 "Hit: solid | Point 232, 104 | Normal -0.707, -0.707 | Distance 102 px");
        QVERIFY(looksOrange(fixture.colorAt({237, 109})) && !looksOrange(fixture.colorAt({40, 40})));
        QCOMPARE(labelAt(fixture, {150, 104}), "Miss");
        fixture.key(Qt::Key_Escape);
        QCOMPARE(labelAt(fixture, {40, 40}), "Hit: solid | Starts inside");
    }

    void itIsActiveOnlyWhenAskedFor()
    {
        EditorFixture fixture;
        startProbing(fixture, 0);
        fixture.paint(1, {0, 0}, {0, 0});
        QCOMPARE(fixture.gidAt({0, 0}), 1U);
        fixture.document().edit("Group",
                                [](Map& map) { map.layers.push_back({.id = 9, .content = GroupLayer()}); });
        fixture.document().select([](Selection& selection) { selection.layerId = 9; });
        QCOMPARE(fixture.editor().tools().active(), nullptr);
        fixture.settle();
        fixture.key(Qt::Key_Q);
        QCOMPARE(labelAt(fixture, {8, 8}), "1 crossing: inside | Hit: solid");
    }
};

TILEWELD_TEST(ProbeToolTest)
#include "ProbeToolTest.moc"
