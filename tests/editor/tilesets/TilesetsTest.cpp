#include "render/ImageCache.h"
#include "render/QtTypes.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/edit/shapes/TileShapes.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QSpinBox>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class TilesetsTest : public QObject {
    Q_OBJECT

    static std::filesystem::path writePicture(const EditorFixture& fixture, std::string_view name, QSize size)
    {
        QImage image(size, QImage::Format_ARGB32);
        image.fill(Qt::darkGreen);
        image.save(toQt(fixture.scratchFile(name)));
        return fixture.scratchFile(name);
    }

    static void drop(const EditorFixture& fixture, const std::filesystem::path& file)
    {
        QVERIFY(std::ranges::any_of(fixture.editor().fileHandlers(),
                                    [&](const auto& handler) { return handler(file); }));
    }

    /// The small map, with a second tileset of 2 by 2 tiles from gid 5.
    static Map withSecondSheet(const EditorFixture& fixture)
    {
        Map map = smallMap(fixture);
        Tileset second{.name = "second", .tileWidth = 16, .tileHeight = 16};
        second.image.path = writePicture(fixture, "second.png", {32, 32});
        setSheetSize(second, 32, 32);
        map.tilesets.push_back({.firstGid = 5, .tileset = second});
        return map;
    }

private slots:
    void paletteMakesStamps()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/platformer.tmx");
        pickTiles(fixture, 10, 1);
        fixture.clickCell({5, 1});
        const Stamp& stamp = fixture.editor().stamp();
        QCOMPARE(QSize(stamp.width, stamp.height), QSize(2, 2));
        QCOMPARE(stamp.cells.at({0, 0}), 2U);
        QCOMPARE(stamp.cells.at({1, 1}), 11U);
        QCOMPARE(fixture.document().selection().tileIds, (std::vector{10, 1, 2, 9}));
        QCOMPARE(fixture.document().undoStack().count(), 1);

        pickTile(fixture, 2, Qt::ControlModifier);
        pickTile(fixture, 4, Qt::ControlModifier);
        QCOMPARE(fixture.document().selection().tileIds, (std::vector{10, 1, 4, 9}));
        QCOMPARE(stamp.width, 4);
        QCOMPARE(stamp.cells.at({1, 0}), 0U);
    }

    void paletteWorksByKeyboard()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/platformer.tmx");
        pickTile(fixture, 0);
        fixture.key(Qt::Key_Down);
        fixture.key(Qt::Key_Right, Qt::ShiftModifier);
        fixture.key(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(fixture.document().selection().tileIds, (std::vector{8, 9, 10}));
        QCOMPARE(fixture.editor().stamp().width, 3);
        fixture.key(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(fixture.document().selection().tileIds.size(), 80U);
    }

    void paletteShowsShapesAndZooms()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        pickTile(fixture, 1);
        auto& palette = *fixture.find<TilePalette>();
        const auto pictureOf = [&](int id) {
            return palette.viewport()->grab(palette.tileRect(id).toRect()).toImage();
        };
        const QImage shaped = pictureOf(0);
        const QImage shapeless = pictureOf(3);
        fixture.trigger("tileset.showShapes");
        QVERIFY(pictureOf(0) != shaped);
        QCOMPARE(pictureOf(3), shapeless);

        const double width = palette.tileRect(0).width();
        QWheelEvent wheel({5, 5}, {}, {}, {0, 120}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(palette.viewport(), &wheel);
        QCOMPARE(palette.tileRect(0).width(), width * 1.25);
    }

    void bracketsChangeTileset()
    {
        EditorFixture fixture;
        fixture.open(withSecondSheet(fixture));
        fixture.hoverCell({0, 0});
        fixture.key(Qt::Key_BracketRight);
        pickTile(fixture, 3);
        QCOMPARE(fixture.editor().stamp().cells.at({0, 0}), 8U);
        fixture.key(Qt::Key_BracketLeft);
        QCOMPARE(fixture.document().selection().tilesetIndex, 0);
    }

    void newSheetIsCheckedAsItIsTyped()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        const QString picture = toQt(writePicture(fixture, "rocks.png", {36, 19}));
        QStringList summaries;
        fixture.onNextDialog([&](QWidget& dialog) {
            const auto note = [&] {
                summaries << (control<QAbstractButton>(dialog, "OK").isEnabled() ? "" : "refused: ") +
                                 dialog.findChild<QLabel*>("summary")->text();
            };
            typeOver(control<QLineEdit>(dialog, "Image"), picture);
            typeOver(control<QSpinBox>(dialog, "Tile width"), "64");
            note();
            typeOver(control<QSpinBox>(dialog, "Tile width"), "16");
            typeOver(control<QSpinBox>(dialog, "Margin"), "2");
            typeOver(control<QSpinBox>(dialog, "Spacing"), "1");
            note();
            clickButton(dialog, "OK");
        });
        fixture.trigger("tileset.new");
        QCOMPARE(summaries,
                 (QStringList{"refused: No tile of that size fits in the image, which is 36 × 19 px.",
                              "2 × 1 tiles, from an image of 36 × 19 px."}));
        QCOMPARE(fixture.document().currentTileset()->firstGid, 5U);
        QCOMPARE(currentTileset(fixture).name, "rocks");
        QCOMPARE(currentTileset(fixture).path, fixture.scratchFile("rocks.tsx"));
        QCOMPARE(currentTileset(fixture).imageRectOf(1), (ImageRect{19, 2, 16, 16}));
    }

    void newTilesetNeverOverwritesAFile()
    {
        EditorFixture fixture;
        fixture.open("resources/samples/platformer.tmx");
        bool wasRefused = false;
        fixture.onNextDialog([&](QWidget& dialog) {
            wasRefused = !control<QAbstractButton>(dialog, "OK").isEnabled();
            clickButton(dialog, "Embed in the map");
            clickButton(dialog, "OK");
        });
        drop(fixture, currentTileset(fixture).image.path);
        QTRY_COMPARE(fixture.map().tilesets.size(), 2U);
        QVERIFY(wasRefused);
        QVERIFY(currentTileset(fixture).path.empty());
    }

    void collectionGrowsWithoutDisturbingLaterTilesets()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.onNextDialog([](QWidget& dialog) { clickButton(dialog, "OK"); });
        drop(fixture, writePicture(fixture, "tree.png", {20, 40}));
        drop(fixture, writePicture(fixture, "bush.png", {24, 10}));
        QTRY_COMPARE(fixture.map().tilesets.size(), 2U);
        QCOMPARE(QSize(currentTileset(fixture).tileWidth, currentTileset(fixture).tileHeight), QSize(24, 40));
        pickTile(fixture, 1);
        fixture.clickCell({1, 1});

        fixture.chooseInNextFileDialog(fixture.copyToScratch("resources/samples/meadow.tsx"));
        fixture.trigger("tileset.add");
        pickTile(fixture, 9);
        fixture.key(Qt::Key_X);
        fixture.clickCell({2, 2});
        QCOMPARE(fixture.gidAt({2, 2}), 16 | flipHorizontal);

        fixture.key(Qt::Key_BracketLeft);
        fixture.chooseInNextFileDialog(writePicture(fixture, "rock.png", {8, 8}));
        fixture.trigger("tileset.addImages");
        QCOMPARE(fixture.map().tilesets[2].firstGid, 8U);
        QCOMPARE(fixture.gidAt({2, 2}), 17 | flipHorizontal);
        QCOMPARE(fixture.gidAt({1, 1}), 6U);

        pickTile(fixture, 1);
        fixture.trigger("tileset.removeTiles");
        QCOMPARE(fixture.gidAt({1, 1}), 0U);
        QCOMPARE(tileIdsOf(currentTileset(fixture)), (std::vector{0, 2}));
    }

    void addedTilesetIsNotRewritten()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        const std::filesystem::path file = fixture.copyToScratch("resources/samples/meadow.tsx");
        std::filesystem::last_write_time(file,
                                         std::filesystem::last_write_time(file) - std::chrono::hours(1));
        const auto written = std::filesystem::last_write_time(file);
        drop(fixture, file);
        fixture.chooseInNextFileDialog(fixture.scratchFile("level.tmx"));
        fixture.trigger("file.save");
        QVERIFY(!fixture.document().isModified());
        QVERIFY(std::filesystem::last_write_time(file) == written);
    }

    void embeddingSavesATilesetWhoseFileCannotBeWritten()
    {
        EditorFixture fixture;
        const std::filesystem::path file = fixture.open("resources/samples/platformer.tmx").filePath();
        const std::filesystem::path tileset = currentTileset(fixture).path;
        pickTile(fixture, 0);
        fixture.trigger("shapes.slopeUp");
        const Outlines expected = traceOutlines(merge(fixture.map()));
        // Permissions would not stop root.
        std::filesystem::remove(tileset);
        std::filesystem::create_directory(tileset);
        fixture.clickInNextDialog("Overwrite");
        fixture.trigger("file.save");
        auto* error = fixture.find<QMessageBox>("error");
        QVERIFY(error != nullptr && error->text().contains("Embed Tileset"));
        error->close();

        fixture.trigger("tileset.embed");
        fixture.trigger("file.save");
        QVERIFY(!fixture.document().isModified());
        QVERIFY(traceOutlines(merge(readMap(file).map)) == expected);
    }

    void removingATilesetInUseAsksAndUndoes()
    {
        EditorFixture fixture;
        Map map = withSecondSheet(fixture);
        map.layers[0].as<TileLayer>()->cells.setRow({0, 0}, std::array<Gid, 2>{1, 6});
        fixture.open(map);
        fixture.onNextDialog([](QWidget& dialog) { clickButton(dialog, "Cancel"); });
        fixture.trigger("tileset.remove");
        QVERIFY(fixture.map() == map);
        fixture.onNextDialog([](QWidget& dialog) { clickButton(dialog, "Yes"); });
        fixture.trigger("tileset.remove");
        QCOMPARE(fixture.gidAt({0, 0}), 0U);
        QCOMPARE(fixture.map().tileOf(fixture.gidAt({1, 0})).id, 1);
        fixture.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(fixture.map() == map);
    }

    void widenedImageOffersToRemap()
    {
        EditorFixture fixture;
        Map map = withSecondSheet(fixture);
        setShapes(editTileset(map, 1), 3, {{.size = {4, 4}}});
        editTileset(map, 1).tiles[0].animation = {{2, 100}};
        map.tilesets.push_back({.firstGid = 9, .tileset = map.tilesets[0].tileset});
        map.layers[0].as<TileLayer>()->cells.setRow({0, 0}, std::array<Gid, 2>{8 | flipVertical, 9});
        fixture.open(map);
        const auto redraw = [&](QSize size) {
            fixture.editor().images().forget(writePicture(fixture, "second.png", size));
            emit fixture.editor().imagesChanged();
        };

        redraw({48, 32});
        QVERIFY(fixture.map() == map);
        clickButton(fixture.window(), "Remap Tiles");
        QCOMPARE(fixture.gidAt({0, 0}), 9 | flipVertical);
        QCOMPARE(fixture.gidAt({1, 0}), 11U);
        QCOMPARE(shapesOf(currentTileset(fixture), 4).size(), 1U);
        QCOMPARE(currentTileset(fixture).findTile(0)->animation.front().tileId, 3);

        redraw({48, 48});
        QCOMPARE(currentTileset(fixture).tileCount, 9);
        QCOMPARE(fixture.gidAt({1, 0}), 14U);
        QVERIFY(fixture.find<QWidget>("sheetSizeNotice")->isHidden());
    }
};

TILEWELD_TEST(TilesetsTest)
#include "TilesetsTest.moc"
