#include "render/QtTypes.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/formats/MapFile.h"

#include <QMenu>
#include <QProcess>
#include <QStandardPaths>
#include <QToolButton>

using namespace tileweld;
using namespace tileweld::test;

/// The manual's walk-through, from a bare PNG to files that Tiled opens.
class FirstLevelTest : public QObject {
    Q_OBJECT

    static void buildLevel(EditorFixture& fixture)
    {
        const std::filesystem::path picture = fixture.scratchFile("meadow.png");
        std::filesystem::copy_file(projectFile("resources/samples/meadow.png"), picture);
        fixture.chooseInNextFileDialog(picture);
        fixture.onNextDialog([](QWidget& dialog) { clickButton(dialog, "OK"); });
        fixture.trigger("file.open");
        QTRY_VERIFY(fixture.editor().document() != nullptr);

        clickButton(fixture.window(), "Edit Collision Shapes");
        pickTiles(fixture, 0, 20);
        clickButton(fixture.window(), "Full Tile");
        pickTile(fixture, 5);
        clickButton(fixture.window(), "Slope Up");
        fixture.clickCell({4, 9});
        pickTile(fixture, 23);
        fixture.trigger("shapes.trace");
        fixture.clickCell({10, 4});
        pickTile(fixture, 1);
        fixture.dragCells({2, 10}, {12, 10});

        fixture.editor().showDock("terrains");
        QCoreApplication::processEvents();
        control<QToolButton>(fixture.window(), "Add Terrain Set").menu()->actions().front()->trigger();
        QCoreApplication::processEvents();
        auto& sheet = control<TileSheetView>(fixture.window(), "Terrain labels");
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, Qt::ControlModifier,
                          sheet.tileRect(9).center().toPoint());

        fixture.chooseInNextFileDialog(fixture.scratchFile("level.tmx"));
        fixture.key(Qt::Key_S, Qt::ControlModifier);
    }

private slots:
    void tiledOpensALevelMadeFromOnePicture()
    {
        EditorFixture fixture;
        buildLevel(fixture);
        const Outlines outlines = traceOutlines(merge(readMap(fixture.scratchFile("level.tmx")).map));
        QCOMPARE(totalsOf(outlines).polygons, 2U);
        QCOMPARE(outlines[0].polygons[1].outer().size(), 7U);

        if (QStandardPaths::findExecutable("tiled").isEmpty()) {
            QSKIP("Tiled is not installed");
        }
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
            environment.insert(folder, toQt(fixture.scratchFile("tiled")));
        }
        QProcess tiled;
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled",
                    {"--embed-tilesets", "--export-map", "json", toQt(fixture.scratchFile("level.tmx")),
                     toQt(fixture.scratchFile("by-tiled.json"))});
        QVERIFY(tiled.waitForFinished(120'000));
        QVERIFY2(tiled.exitCode() == 0, tiled.readAllStandardError());

        const Map byTiled = readMap(fixture.scratchFile("by-tiled.json")).map;
        QVERIFY(traceOutlines(merge(byTiled)) == outlines);
        QCOMPARE(byTiled.tilesets.at(0).tileset->wangSets.at(0).tiles.at(9),
                 (WangId{0, 1, 0, 1, 0, 1, 0, 1}));
    }
};

TILEWELD_TEST(FirstLevelTest)
#include "FirstLevelTest.moc"
