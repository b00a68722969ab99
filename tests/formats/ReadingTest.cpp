#include "tests/formats/IoFixture.h"
#include "tests/support/TestRegistry.h"

#include <QStringEncoder>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ReadingTest : public QObject {
    Q_OBJECT

    static void addBothSyntaxes(const char* xml, const char* json)
    {
        QTest::addColumn<QByteArray>("name");
        QTest::newRow("XML") << QByteArray(xml);
        QTest::newRow("JSON") << QByteArray(json);
    }

private slots:
    void mapAndLayers_data() { addBothSyntaxes("everything.tmx", "everything.tmj"); }
    void mapAndLayers()
    {
        QFETCH(QByteArray, name);
        const FormatsFolder folder;
        LoadedMap loaded = readMap(folder.path(name.data()));
        Map& map = loaded.map;
        QVERIFY(loaded.warnings.empty() && loaded.missing.empty());
        QCOMPARE(loaded.sourceFiles,
                 (std::vector{map.path, folder.path("blocks.tsx"), folder.path("crate.tx")}));
        QCOMPARE(map.grid, (Grid{.width = 3, .height = 2, .tileWidth = 16, .tileHeight = 16}));
        QCOMPARE(map.renderOrder, RenderOrder::LeftUp);
        QCOMPARE(map.parallaxOrigin, (Vec2{8, 4}));
        const ListValue loot{{{"", 3}, {"", ListValue{{{"", "key"}}}}}};
        QCOMPARE(map.properties, (Properties{{"gravity", 9.5},
                                             {"loot", loot},
                                             {"music", FileValue{"audio/theme.ogg"}},
                                             {"note", "Café & \"bar\"\nsecond line"},
                                             {"weather", 2, "Weather"}}));
        QCOMPARE(cellsOf(map, "Ground").at({2, 0}), 2 | flipHorizontal);
        QCOMPARE(cellsOf(map, "Packed").at({0, 1}), 4U);
        QCOMPARE(layerNamed(map, "Packed").blendMode, "multiply");
        QCOMPARE(layerNamed(map, "Far").offset, (Vec2{4, -2.5}));
        QCOMPARE(layerNamed(map, "Far").parallax, (Vec2{0.5, 1}));
        QCOMPARE(layerNamed(map, "Sky").tintColor, "#80ff0000");
        QCOMPARE(*layerNamed(map, "Sky").as<ImageLayer>(),
                 (ImageLayer{{folder.path("sheet.png"), "", 32, 32, "#ff00ff"}, true, false}));
    }

    void objectsAndTilesets_data() { addBothSyntaxes("everything.tmx", "everything.tmj"); }
    void objectsAndTilesets()
    {
        QFETCH(QByteArray, name);
        Map map = FormatsFolder().map(name.data());
        using enum ObjectShape;
        size_t index = 0;
        for (const ObjectShape shape :
             {Rectangle, Capsule, Polygon, Point, Polyline, Text, Tile, Tile, Tile}) {
            QCOMPARE(objectOf(map, "Things", index++).shape, shape);
        }
        QCOMPARE(objectOf(map, "Things", 2).points, (std::vector<Vec2>{{0, 0}, {12.5, 0}, {4, 9}}));
        QCOMPARE(objectOf(map, "Things", 5).text.text, "a < b");
        const MapObject& crate = objectOf(map, "Things", 7);
        QVERIFY(crate.name == "crate" && crate.className == "Crate" && crate.rotation == 90 &&
                crate.properties.empty());
        QCOMPARE(crate.gid, 2 | flipHorizontal);
        QCOMPARE(objectOf(map, "Things", 8).size, (Vec2{32, 32}));

        const Tileset& blocks = *map.tilesets.at(0).tileset;
        QCOMPARE(blocks.tileOffset, (Vec2{0, 2}));
        QCOMPARE(blocks.tiles.at(1).animation, (std::vector<AnimationFrame>{{1, 100}, {2, 250}}));
        QCOMPARE(blocks.wangSets.at(0).tiles.at(3), (WangId{0, 2, 0, 1, 0, 1, 0, 2}));
        const Tileset& props = *map.tilesets.at(1).tileset;
        QVERIFY(props.hasIsometricGrid && props.rendersAtGridSize && props.preservesAspect);
        QCOMPARE(props.imageRectOf(7), (ImageRect{0, 8, 16, 16}));
        QCOMPARE(props.tiles.at(2).shapes.at(0).shape, Ellipse);
    }

    void oldForms_data() { addBothSyntaxes("old-forms.tmx", "old-forms.json"); }
    void oldForms()
    {
        QFETCH(QByteArray, name);
        Map map = FormatsFolder().map(name.data());
        const Tileset& tileset = *map.tilesets.at(0).tileset;
        QVERIFY(tileset.columns == 2 && tileset.tileCount == 4);
        QCOMPARE(tileset.wangSets.at(0).tiles.at(1), (WangId{0, 2, 0, 2, 0, 0, 0, 1}));
        QCOMPARE(map.layers.at(0).id, 1);
        QCOMPARE(map.layers.at(0).as<TileLayer>()->cells.at({1, 1}), 4U);
        if (name.endsWith(".tmx")) {
            const WangSet& roads = tileset.wangSets.at(1);
            QCOMPARE(roads.colors.at(roads.tiles.at(2)[0] - 1).name, "Road");
            QCOMPARE(roads.colors.at(roads.tiles.at(2)[7] - 1).name, "Curb");
            QCOMPARE(layerNamed(map, "Sky").offset, (Vec2{5, 6}));
            QVERIFY(objectOf(map, "Things", 1).id == 2 && map.nextObjectId == 3);
        } else {
            QCOMPARE(tileset.tiles.at(0).properties, (Properties{{"collides", true}}));
            QCOMPARE(map.layers.at(0).properties,
                     (Properties{{"hp", 3}, {"script", FileValue{"ground.lua"}}}));
        }
    }

    void thePictureCountsForMoreThanItsDeclaredSize()
    {
        const FormatsFolder folder;
        const std::string text = replaced(
            replaced(folder.bytes("blocks.tsx"), R"(width="32" height="32")", R"(width="64" height="16")"),
            R"(columns="2")", R"(columns="4")");
        const Tileset tileset = readTileset(folder.write("blocks.tsx", text));
        QCOMPARE(tileset.imageRectOf(2), (ImageRect{0, 16, 16, 16}));
        QCOMPARE(serializeTileset(tileset, tileset.path).bytes, text);
    }

    void aLayerOfAnotherSizeKeepsItsPlace()
    {
        const FormatsFolder folder;
        LoadedMap loaded =
            readMap(folder.write("map.tmx", tmxWith("<layer name='L' x='1' y='-1' width='3' height='1'><data "
                                                    "encoding='csv'>1,2,3</data></layer>")));
        QCOMPARE(cellsOf(loaded.map, "L").at({3, -1}), 3U);
        VERIFY_CONTAINS(loaded.warnings.at(0).text(), "line 3: layer \"L\" has another size or position");
        cellsOf(loaded.map, "L").set({0, 1}, 4);
        folder.save(loaded.map, "map.tmj");
        QCOMPARE(folder.map("map.tmj").layers, loaded.map.layers);
    }

    void filesAsPeopleSaveThem_data() { addBothSyntaxes("everything.tmx", "everything.tmj"); }
    void filesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, name);
        const FormatsFolder folder;
        const Map clean = comparable(folder.map(name.data()));
        const QString text = QString::fromStdString(folder.bytes(name.data()));
        std::vector<QByteArray> variants{"\xEF\xBB\xBF" + text.toUtf8(),
                                         QString(text).replace("\n", "\r\n").toUtf8(),
                                         QString(text).replace("\n", "\r").toUtf8(), "\n " + text.toUtf8()};
        if (name.endsWith(".tmx")) {
            for (const auto encoding :
                 {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE, QStringEncoder::Utf32LE}) {
                variants.emplace_back(QStringEncoder(encoding)(text));
                variants.emplace_back(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(
                    QString(text).replace("UTF-8", "UTF-16")));
            }
            variants.push_back(QString(text).replace("UTF-8", "ISO-8859-1").toLatin1());
            variants.push_back(QString(text).replace("UTF-8", "windows-1252").toUtf8());
            variants.push_back(QString(text).replace("source=\"", "source=\".\\").toUtf8());
        }
        for (const QByteArray& variant : variants) {
            const Map map = readMap(folder.write("Carte d'été.MAP", variant.toStdString())).map;
            QCOMPARE(comparable(map), clean);
            folder.save(map, "Carte d'été.MAP");
            QCOMPARE(comparable(folder.map("Carte d'été.MAP")), clean);
        }
    }

    void aPathInAnotherLetterCaseIsUsedAndKept()
    {
        const FormatsFolder folder;
        const std::filesystem::path real =
            folder.write("Été/blocks.tsx", replaced(folder.bytes("blocks.tsx"), "sheet", "../sheet"));
        const std::string text = replaced(tmxWith(""), "blocks.tsx", "éTÉ\\Blocks.TSX");
        const LoadedMap loaded = readMap(folder.write("map.tmx", text));
        QCOMPARE(loaded.map.tilesets.at(0).tileset->path, real);
        VERIFY_CONTAINS(loaded.warnings.at(0).text(), "another letter case");
        QCOMPARE(serializeMap(loaded.map, loaded.map.path).bytes, text);
    }

    void missingFilesAreListedAndKept_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<bool>("affectsCollision");
        const QByteArray tileset = "<tileset firstgid='9' source='gone.tsx'/>";
        const QByteArray used = "<layer><data encoding='csv'>0,0,9,0</data></layer>";
        const QByteArray collection = "<tileset firstgid='9'><tile id='0'><image source='gone.png' "
                                      "SIZE/><objectgroup><object/></objectgroup></tile></tileset>" +
                                      used;
        QTest::newRow("unused tileset") << tileset << false;
        QTest::newRow("used tileset") << tileset + used << true;
        QTest::newRow("tileset of a far layer")
            << tileset + QByteArray(used).replace("<layer", "<layer parallaxx='0.5'") << false;
        QTest::newRow("template") << QByteArray(
                                         "<objectgroup><object template='gone.tx' name='a'/></objectgroup>")
                                  << true;
        QTest::newRow("image layer") << QByteArray("<imagelayer><image source='gone.png'/></imagelayer>")
                                     << false;
        QTest::newRow("tile of known size")
            << QByteArray(collection).replace("SIZE", "width='8' height='8'") << false;
        QTest::newRow("tile of unknown size") << QByteArray(collection).replace("SIZE", "") << true;
    }
    void missingFilesAreListedAndKept()
    {
        QFETCH(QByteArray, content);
        QFETCH(bool, affectsCollision);
        const FormatsFolder folder;
        const LoadedMap loaded = readMap(folder.write("map.tmx", tmxWith(content.data())));
        QCOMPARE(loaded.missing.size(), 1U);
        QCOMPARE(loaded.missing[0].affectsCollision, affectsCollision);
        VERIFY_CONTAINS(loaded.missing[0].message.text(), "map.tmx: line 3: the ");
        QCOMPARE(serializeMap(loaded.map, loaded.map.path).bytes, folder.bytes("map.tmx"));
        VERIFY_CONTAINS(serializeMap(loaded.map, folder.path("sub/map.tmj")).bytes, "\"..\\/gone.");
    }

    void dotsAfterASymlinkLeadWhereTheSystemGoes()
    {
        const FormatsFolder folder;
        std::filesystem::create_directories(folder.path("deep"));
        std::filesystem::create_directories(folder.path("links"));
        std::filesystem::create_directory_symlink("../deep", folder.path("links/deep"));
        QCOMPARE(folder.errorOf("links/deep/./../everything.tmx"), "no error");
    }

    void memoryStandsInForTheDisk()
    {
        const FormatsFolder folder;
        MemoryFiles files;
        for (const std::filesystem::path& file : diskFiles().list(folder.path(""))) {
            if (is_regular_file(file)) {
                files.contents["/game" / file.filename()] = diskFiles().read(file);
            }
        }
        files.contents["/game/BLOCKS.tsx"] = files.contents.extract("/game/blocks.tsx").mapped();
        const LoadedMap loaded = readMap("/game/everything.tmx", {.files = &files});
        QVERIFY(loaded.missing.empty());
        QCOMPARE(loaded.map.tilesets.at(0).tileset->path, "/game/BLOCKS.tsx");
        QCOMPARE(loaded.map.tileCount(), folder.map("everything.tmx").tileCount());
    }

    void readingReportsProgressAndCanBeCancelled()
    {
        const FormatsFolder folder;
        Progress progress;
        readMap(folder.path("everything.tmx"), {.progress = &progress});
        QCOMPARE(progress.fraction(), 1.0);
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readMap(folder.path("everything.tmx"), {.progress = &progress}));
    }
};

TILEWELD_TEST(ReadingTest)
#include "ReadingTest.moc"
