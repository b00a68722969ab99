#include "editor/canvas/Canvas.h"
#include "editor/workbench/ActionRegistry.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/support/TestRegistry.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class PaintingTest : public QObject {
    Q_OBJECT

private slots:
    void fastDragIsOneStepWithoutGaps()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        window.press(window.pixelOf({0, 0}));
        window.hoverCell({6, 0});
        QVERIFY(window.hits(window.pixelOf({3, 0})));
        window.release(window.pixelOf({6, 2}));
        QCOMPARE(window.tiles(), "1111111/......1/......1");
        QCOMPARE(window.steps(), 1);

        window.key(Qt::Key_E);
        window.dragCells({1, 0}, {5, 0});
        QCOMPARE(window.tiles(), "1.....1/......1/......1");
        QVERIFY(!window.hits(window.pixelOf({3, 0})));
        window.key(Qt::Key_Z, Qt::ControlModifier);
        window.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.tiles(), ".");
    }

    void previewsWithoutChangingTheMap()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("4");
        const QColor bare = window.colorAt(window.pixelOf({3, 3}));
        window.hoverCell({3, 3});
        const QColor previewed = window.colorAt(window.pixelOf({3, 3}));
        QVERIFY(previewed.green() > previewed.red() + 80);
        window.hoverCell({8, 3});
        QCOMPARE(window.colorAt(window.pixelOf({3, 3})), bare);
        QCOMPARE(window.steps(), 0);
    }

    void escapeTakesBackAStroke()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        window.press(window.pixelOf({0, 0}));
        window.key(Qt::Key_Escape);
        window.release(window.pixelOf({3, 0}));
        QCOMPARE(window.tiles(), ".");
        QCOMPARE(window.steps(), 0);
    }

    void strokeEndsWhenTheLayerChanges()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.trigger("layer.new-tile");
        window.key(Qt::Key_Escape);
        window.pick("1");
        window.press(window.pixelOf({0, 0}));
        window.key(Qt::Key_PageDown, Qt::ControlModifier);
        window.release(window.pixelOf({3, 0}));
        QCOMPARE(window.tiles(), ".");
        QCOMPARE(window.map().tileCount(), 1);
        QCOMPARE(window.steps(), 2);
    }

    void capturesTurnsAndStoresStamps()
    {
        PaintingFixture window;
        window.open(window.mapWith("12/3."));
        window.dragCells({0, 0}, {1, 1}, Qt::RightButton);
        window.key(Qt::Key_1, Qt::ControlModifier);
        window.key(Qt::Key_Z);
        window.clickCell({4, 1});
        QCOMPARE(window.tiles(), "12.31/3...2");
        QCOMPARE(window.gidAt({4, 0}), 1 | flipDiagonal | flipHorizontal);

        window.key(Qt::Key_1);
        window.key(Qt::Key_X);
        window.key(Qt::Key_Y);
        window.clickCell({1, 1});
        QCOMPARE(window.tiles(), "13.31/21..2");

        window.clickCell({3, 0}, Qt::RightButton, Qt::ShiftModifier);
        QCOMPARE(window.tiles(), "13..1/21..2");
        QCOMPARE(window.document().selection().tileIds, std::vector{2});
    }

    void drawsLinesAndCircles()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        for (const Cell cell : {Cell{0, 0}, Cell{2, 2}, Cell{4, 2}}) {
            window.clickCell(cell, Qt::LeftButton, Qt::ShiftModifier);
        }
        QCOMPARE(window.tiles(), "1..../.1.../..111");

        window.open(window.mapWith());
        window.dragCells({2, 2}, {4, 2}, Qt::LeftButton, Qt::ShiftModifier | Qt::ControlModifier);
        QCOMPARE(window.tiles(), ".111./1...1/1...1/1...1/.111.");
    }

    void paintsWiderAndAtRandom()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        window.hoverCell({0, 0});
        window.key(Qt::Key_Period);
        window.key(Qt::Key_Period);
        window.clickCell({0, 0});
        QCOMPARE(window.tiles(), "11/11");

        window.pick("23");
        window.key(Qt::Key_D);
        window.dragCells({1, 1}, {10, 1});
        const QString tiles = window.tiles();
        QCOMPARE(tiles.count('2') + tiles.count('3'), 36);
        QVERIFY(tiles.contains("22") && tiles.contains("33"));
    }

    void erasesRectanglesAndEveryLayer()
    {
        PaintingFixture window;
        window.open(window.mapWith("1111/1111"));
        window.trigger("layer.duplicate");
        window.key(Qt::Key_E);
        window.dragCells({0, 0}, {1, 1}, Qt::RightButton);
        QCOMPARE(window.tiles(), "..11/..11");
        window.clickCell({3, 0}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(window.map().tileCount(), 10);
    }

    void fillsWithinWallsAndSelections()
    {
        PaintingFixture window;
        window.open(window.mapWith("....1/....1/1111."));
        window.key(Qt::Key_F);
        window.pick("23");
        window.clickCell({1, 1});
        QCOMPARE(window.tiles(), "23231/23231/1111.");

        window.key(Qt::Key_R);
        window.dragCells({3, 1}, {4, 2});
        window.key(Qt::Key_F);
        window.pick("4");
        window.clickCell({4, 2});
        QCOMPARE(window.tiles(), "23231/23231/11114");
        window.clickCell({4, 2}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(window.tiles(), "23231/23244/11144");
    }

    void fillsRectanglesAndEllipses()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.key(Qt::Key_P);
        window.pick("1");
        window.dragCells({1, 0}, {0, 1});
        window.trigger("fill.ellipse");
        window.dragCells({4, 1}, {5, 1}, Qt::LeftButton, Qt::ShiftModifier | Qt::AltModifier);
        QCOMPARE(window.tiles(), "11..1./11.111/....1.");
    }

    void infiniteMapsBoundTheBucket()
    {
        PaintingFixture window;
        Map map = window.mapWith();
        map.grid.infinite = true;
        window.open(map);
        window.pick("1");
        window.clickCell({-2, -1});
        window.clickCell({1, 0});
        window.key(Qt::Key_F);
        window.pick("4");
        window.clickCell({0, 0});
        QCOMPARE(window.tiles(), "1444/4441");
        window.clickCell({5, 5});
        QVERIFY(window.status().contains("no end"));

        window.key(Qt::Key_B);
        window.clickCell({50000, 50000});
        window.key(Qt::Key_F);
        window.clickCell({5, 5});
        QVERIFY(window.status().contains("the limit is"));
        QCOMPARE(window.map().tileCount(), 9);
    }

    void saysWhyItCannotPaint()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.clickCell({0, 0});
        QVERIFY(window.status().contains("Pick tiles"));
        window.pick("1");
        for (const auto& [key, reason] : {std::pair{Qt::Key_L, "locked"}, {Qt::Key_H, "hidden"}}) {
            window.key(key, Qt::ControlModifier);
            window.clickCell({0, 0});
            QVERIFY(window.status().contains(reason));
            window.key(key, Qt::ControlModifier);
        }
        window.trigger("layer.group");
        window.clickCell({0, 0});
        QVERIFY(window.status().contains("is a group"));
        QCOMPARE(window.map().tileCount(), 0);
    }

    void combinesSelections()
    {
        PaintingFixture window;
        window.open(window.mapWith("112./1.21/...1"));
        window.key(Qt::Key_W);
        window.clickCell({0, 0});
        QCOMPARE(window.selected(), "11/1.");
        window.key(Qt::Key_S);
        window.clickCell({0, 0});
        QCOMPARE(window.selected(), "11../1..1/...1");
        window.clickCell({2, 0}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(window.selected(), "111./1.11/...1");
        window.key(Qt::Key_R);
        window.dragCells({0, 2}, {3, 2}, Qt::LeftButton, Qt::ControlModifier);
        window.dragCells({1, 0}, {5, 5}, Qt::LeftButton, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(window.selected(), "11./.11");

        window.key(Qt::Key_I, Qt::ControlModifier);
        QCOMPARE(window.document().selection().cells.tileCount(), 20 * 15 - 4);
        window.key(Qt::Key_Delete);
        QCOMPARE(window.tiles(), ".12./..21");
        window.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(window.document().selection().cells.tileCount(), 20 * 15);
        window.key(Qt::Key_Escape);
        QCOMPARE(window.selected(), "");
    }

    void movesAndCopiesTheSelection()
    {
        PaintingFixture window;
        window.open(window.mapWith("1.2.4"));
        window.key(Qt::Key_R);
        window.dragCells({0, 0}, {2, 0});
        window.dragCells({0, 0}, {3, 0});
        QCOMPARE(window.tiles(), "...142");
        window.dragCells({3, 0}, {3, 1}, Qt::LeftButton, Qt::AltModifier);
        QCOMPARE(window.tiles(), "...142/...142");
        QCOMPARE(window.steps(), 2);
        window.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(window.document().selection().cells.usedCells() == (CellRect{3, 0, 6, 1}));
    }

    void pastesAcrossMapsWithTheTileset()
    {
        PaintingFixture window;
        window.open(window.mapWith(".12"));
        window.key(Qt::Key_R);
        window.dragCells({1, 0}, {2, 0});
        window.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(window.tiles(), ".");

        Map other = window.mapWith();
        other.tilesets.front().tileset.edit().image.path = window.scratchFile("other.png");
        window.open(other);
        window.key(Qt::Key_V, Qt::ControlModifier);
        window.clickCell({1, 1});
        window.key(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(window.tiles(), ".56/56.");
        QCOMPARE(window.map().tilesets.size(), 2);
        QVERIFY(window.hits(window.pixelOf({0, 1})));
        window.document().undoStack().setIndex(0);
        QVERIFY(window.map() == other);

        window.trigger("layer.new-object");
        window.key(Qt::Key_Escape);
        window.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(window.status().contains("tile layer"));
    }

    void paintsUnderThePointerOnEveryGrid()
    {
        PaintingFixture window;
        for (const auto& [name, grid] : gridsOfEveryKind()) {
            Map map = window.mapWith();
            map.grid = grid;
            map.layers.front().offset = {37, -21};
            Document& document = window.open(map);
            window.key(Qt::Key_B);
            window.pick("1");
            window.dragCells({3, 3}, {8, 6});
            QVERIFY2(window.gidAt({3, 3}) == 1 && window.gidAt({8, 6}) == 1, name);
            window.key(Qt::Key_F);
            window.pick("4");
            window.clickCell({10, 10});
            QVERIFY2(window.gidAt({1, 1}) == 4 && window.gidAt({3, 3}) == 1, name);
            window.editor().removeDocument(document);
        }
    }

    void aStrokeEndsThoughItsReleaseGoesElsewhere()
    {
        for (const bool scrolls : {false, true}) {
            PaintingFixture window;
            window.open(window.mapWith("111111"));
            Canvas& canvas = window.editor().canvas();
            window.key(Qt::Key_E);
            window.press(window.pixelOf({0, 0}));
            window.hoverCell({1, 0});
            QTest::mouseRelease(&window.window(), Qt::LeftButton);
            if (scrolls) {
                canvas.panBy({qRound(48 * canvas.zoom()), 0});
            } else {
                const QPointF position = canvas.toViewport(window.pixelOf({4, 0}));
                QMouseEvent move(QEvent::MouseMove, position, position, {}, {}, {});
                QApplication::sendEvent(canvas.viewport(), &move);
            }
            QCOMPARE(window.tiles(), "..1111");
            QCOMPARE(window.steps(), 1);
        }
    }

    void theBucketPreviewsAllThatItWouldFill()
    {
        PaintingFixture window;
        window.open(smallMap(window, 600, 20));
        const Vec2 far = window.pixelOf({590, 10});
        const QColor bare = window.colorAt(far);
        window.pick("4");
        window.key(Qt::Key_F);
        window.hoverCell({1, 10});
        QTRY_VERIFY(window.colorAt(far).green() > bare.green() + 30);
    }

    void anEmptyMapHasTheGridWithoutChangingTheSetting()
    {
        PaintingFixture window;
        const auto hasGrid = [&] { return window.editor().actions().find("view.grid")->isChecked(); };
        Document& empty = window.open(window.mapWith());
        QVERIFY(hasGrid());
        window.open(window.mapWith("1"));
        QVERIFY(!hasGrid());
        window.editor().setDocument(&empty);
        QVERIFY(hasGrid());
        window.restart();
        QVERIFY(!hasGrid());
    }
};

TILEWELD_TEST(PaintingTest)
#include "PaintingTest.moc"
