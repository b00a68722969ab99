#include "tests/editor/painting/PaintingFixture.h"
#include "tests/support/TestRegistry.h"

#include <QTest>
#include <QTreeView>

using namespace tileweld;
using namespace tileweld::test;

class SeveralLayersTest : public QObject {
    Q_OBJECT

    /// A house on two layers, over ground that is not part of it.
    static Map village(const PaintingFixture& window)
    {
        Map map = window.mapWith("33");
        map.layers.push_back(
            {.id = map.nextLayerId++, .name = "Walls", .content = TileLayer{stampOf("11").cells}});
        map.layers.push_back(
            {.id = map.nextLayerId++, .name = "Roof", .content = TileLayer{stampOf(".2").cells}});
        return map;
    }

    /// Bottom first.
    static QString layersOf(const PaintingFixture& window)
    {
        QStringList parts;
        for (const PlacedLayer& placed : window.map().allLayers()) {
            const auto* tiles = placed.layer->as<TileLayer>();
            parts.append(QString::fromStdString(placed.layer->name) +
                         (tiles != nullptr
                              ? ' ' + pictureOf(tiles->cells, tiles->cells.usedCells().united({0, 0, 1, 1}))
                              : QString()));
        }
        return parts.join(", ");
    }

    static void clickRow(const PaintingFixture& window, int row, Qt::KeyboardModifiers modifiers = {},
                         int column = 0)
    {
        QTreeView& list = *window.find<QTreeView>("layerList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, modifiers,
                          list.visualRect(list.model()->index(row, column)).center());
    }

    static void openWithHouseSelected(PaintingFixture& window)
    {
        window.open(village(window));
        clickRow(window, 0);
        clickRow(window, 1, Qt::ControlModifier);
    }

private slots:
    void clicksSelectAndOneLayerAlwaysStays()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        const auto selected = [&] { return window.document().selection().layerIds; };
        QCOMPARE(selected(), (std::vector{2, 3}));
        QCOMPARE(window.document().selection().layerId, 2);
        clickRow(window, 2, {}, 2);
        QCOMPARE(selected(), (std::vector{2, 3}));
        clickRow(window, 1, Qt::ControlModifier);
        clickRow(window, 0, Qt::ControlModifier);
        QCOMPARE(selected(), std::vector{3});
        QCOMPARE(window.find<QTreeView>("layerList")->selectionModel()->selectedRows().size(), 1);
        clickRow(window, 2, Qt::ShiftModifier);
        QCOMPARE(selected(), (std::vector{1, 2, 3}));
        window.key(Qt::Key_PageUp, Qt::ControlModifier);
        QCOMPARE(selected(), std::vector{2});
    }

    void aCapturedHouseIsStampedOnItsOwnLayers()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        window.dragCells({0, 0}, {1, 0}, Qt::RightButton);
        clickRow(window, 2);
        window.key(Qt::Key_X);
        window.clickCell({4, 0});
        QCOMPARE(layersOf(window), "Ground 33, Walls 11.11, Roof .2.2");
        QCOMPARE(window.steps(), 1);

        clickRow(window, 0, {}, 3);
        window.clickCell({7, 0});
        QCOMPARE(layersOf(window), "Ground 33, Walls 11.11.11, Roof .2.2");
        QVERIFY(window.status().contains("“Roof” is locked"));
    }

    void aMapGetsTheLayersThatItLacksOnce()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        window.dragCells({0, 0}, {1, 0}, Qt::RightButton);
        window.open(window.mapWith());
        window.dragCells({1, 0}, {2, 0});
        QCOMPARE(layersOf(window), "Ground ., Walls 111, Roof .22");
        window.document().undoStack().undo();
        QCOMPARE(layersOf(window), "Ground .");
    }

    void asManySelectedLayersTakeTheStamp()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        window.dragCells({0, 0}, {1, 0}, Qt::RightButton);
        clickRow(window, 1);
        clickRow(window, 2, Qt::ControlModifier);
        window.clickCell({4, 0});
        QCOMPARE(layersOf(window), "Ground 33.11, Walls 11..2, Roof .2");
    }

    void movesCutsPastesAndErasesAcrossThem()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        window.key(Qt::Key_R);
        window.dragCells({0, 0}, {1, 0});
        window.dragCells({0, 0}, {2, 0});
        QCOMPARE(layersOf(window), "Ground 33, Walls ..11, Roof ...2");
        window.key(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(layersOf(window), "Ground 33, Walls ., Roof .");
        window.key(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(layersOf(window), "Ground 33, Walls ..11, Roof ...2");
        window.key(Qt::Key_E);
        window.clickCell({3, 0});
        QCOMPARE(layersOf(window), "Ground 33, Walls ..1, Roof .");
    }

    void layerCommandsTakeThemAll()
    {
        PaintingFixture window;
        openWithHouseSelected(window);
        window.trigger("layer.lower");
        QCOMPARE(layersOf(window), "Walls 11, Roof .2, Ground 33");
        window.trigger("layer.toggle-visible");
        QVERIFY(!window.map().layers[0].visible && !window.map().layers[1].visible &&
                window.map().layers[2].visible);
        window.trigger("layer.duplicate");
        QCOMPARE(window.map().layers.size(), 5U);
        window.trigger("layer.group");
        QCOMPARE(layersOf(window),
                 "Walls 11, Roof .2, Group 1, Copy of Walls 11, Copy of Roof .2, Ground 33");
        window.key(Qt::Key_Escape);
        clickRow(window, 1);
        clickRow(window, 3, Qt::ShiftModifier);
        window.trigger("layer.remove");
        QCOMPARE(layersOf(window), "Ground 33");
        QCOMPARE(window.steps(), 5);
    }
};

TILEWELD_TEST(SeveralLayersTest)
#include "SeveralLayersTest.moc"
