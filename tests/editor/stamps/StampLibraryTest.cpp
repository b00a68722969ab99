#include "render/QtTypes.h"
#include "tests/editor/painting/PaintingFixture.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/cells/StampMap.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QApplication>
#include <QDir>
#include <QDoubleSpinBox>
#include <QMessageBox>
#include <QStandardPaths>
#include <QTreeWidget>

using namespace tileweld;
using namespace tileweld::test;

class StampLibraryTest : public QObject {
    Q_OBJECT

    static QTreeWidget& listOf(const PaintingFixture& window)
    {
        window.editor().showDock("stamps");
        return control<QTreeWidget>(window.window(), "Saved stamps");
    }
    static void clickItem(QTreeWidget& list, QTreeWidgetItem* item)
    {
        list.scrollToItem(item);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    }
    static QDir stampFolder()
    {
        return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/stamps"};
    }

private slots:
    void aStampOutlivesTheSessionAndBringsItsTilesetAndLayers()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        Stamp house = stampOf("..", window.map().tilesets);
        setStampLayers(house, {{"Ground", stampOf("11").cells}, {"Roof", stampOf(".2").cells}});
        window.editor().setStamp(house);
        window.key(Qt::Key_3, Qt::ControlModifier);
        window.key(Qt::Key_3, Qt::ControlModifier);
        QCOMPARE(stampFolder().entryList(QDir::Files).size(), 1);

        window.restart();
        Map bare = window.mapWith();
        bare.tilesets.clear();
        window.open(bare);
        window.key(Qt::Key_3);
        window.clickCell({1, 0});
        QCOMPARE(window.tiles(), "11");
        QCOMPARE(window.map().layers.back().name, "Roof");
        QVERIFY(window.hits({8, 8}));
    }

    void variationsAreNamedWeighedAndRemoved()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        QTreeWidget& list = listOf(window);
        clickButton(window.window(), "Save Stamp");
        QTRY_VERIFY(QApplication::focusWidget()->inherits("QLineEdit"));
        typeOver(*QApplication::focusWidget(), "<b>Rock & roll");
        window.key(Qt::Key_Return);
        QCoreApplication::processEvents();
        window.pick("4");
        clickButton(window.window(), "Add Stamp as Variation");
        QTRY_COMPARE(list.topLevelItem(0)->childCount(), 2);
        QCOMPARE(list.topLevelItem(0)->text(0), "<b>Rock & roll");

        clickItem(list, list.topLevelItem(0));
        window.dragCells({0, 0}, {19, 0});
        QVERIFY(window.tiles().contains('1') && window.tiles().contains('4') &&
                !window.tiles().contains('.'));

        clickItem(list, list.topLevelItem(0)->child(0));
        typeOver(control<QDoubleSpinBox>(window.window(), "Probability"), "0");
        QTest::keyClick(window.find<QDoubleSpinBox>("variationProbability"), Qt::Key_Return);
        QTRY_COMPARE(list.topLevelItem(0)->child(0)->text(1), "× 0");
        clickItem(list, list.topLevelItem(0));
        window.dragCells({0, 0}, {19, 0});
        QCOMPARE(window.tiles(), QString(20, '4'));

        clickItem(list, list.topLevelItem(0)->child(1));
        window.clickInNextDialog("Remove");
        clickButton(window.window(), "Remove Stamp or Variation");
        QTRY_COMPARE(list.topLevelItem(0)->childCount(), 0);
        window.clickInNextDialog("Remove");
        clickButton(window.window(), "Remove Stamp or Variation");
        QTRY_COMPARE(list.topLevelItemCount(), 0);
    }

    void anUnsavedTilesetServesWhileItIsOpen()
    {
        PaintingFixture window;
        Map map = window.mapWith();
        editTileset(map, 0).path = window.scratchFile("unsaved.tsx");
        window.open(map);
        window.pick("2");
        window.key(Qt::Key_1, Qt::ControlModifier);
        window.pick("1");
        window.key(Qt::Key_1);
        window.clickCell({0, 0});
        QCOMPARE(window.tiles(), "2");
        QCOMPARE(window.map().tilesets.size(), 1U);

        window.restart();
        window.open(window.mapWith());
        window.key(Qt::Key_1);
        const auto* error = window.find<QMessageBox>("error");
        QVERIFY(error != nullptr && (error->text() + error->informativeText()).contains("unsaved.tsx"));
        QVERIFY(window.editor().stamp().isEmpty());
    }

    void aBrokenFileIsMarkedAndTheRestServe()
    {
        PaintingFixture window;
        window.open(window.mapWith());
        window.pick("1");
        window.key(Qt::Key_1, Qt::ControlModifier);
        QFile broken(stampFolder().filePath("broken.tmx"));
        QVERIFY(broken.open(QFile::WriteOnly) && broken.write("<map") > 0);
        broken.close();
        const QTreeWidget& list = listOf(window);
        window.pick("2");
        window.key(Qt::Key_2, Qt::ControlModifier);
        QTRY_COMPARE(list.topLevelItemCount(), 3);
        QVERIFY(list.findItems("broken.tmx", Qt::MatchExactly).front()->toolTip(0).contains("broken.tmx"));
    }

    void aSavedStampFollowsARemapOfItsSheet()
    {
        const PaintingFixture window;
        Map map = window.mapWith();
        editTileset(map, 0).path = window.scratchFile("sheet.tsx");
        setSheetSize(editTileset(map, 0), 32, 32);
        Map stored = emptyStampMap(map);
        addVariations(stored, stampOf("3", map.tilesets));
        resizeSheet(map, 0, 64, 32, true);
        stored.tilesets[0].tileset = map.tilesets[0].tileset;
        QCOMPARE(pictureOf(variationsIn(stored).front().cells), "5");
    }
};

TILEWELD_TEST(StampLibraryTest)
#include "StampLibraryTest.moc"
