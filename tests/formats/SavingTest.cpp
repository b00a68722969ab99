#include "tests/formats/IoFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"

#include <QTest>
#include <random>

using namespace tileweld;
using namespace tileweld::test;

namespace {

constexpr std::array formatMaps{"everything.tmx", "everything.tmj",    "old-forms.tmx",
                                "old-forms.json", "unknown-parts.tmx", "unknown-parts.tmj"};
constexpr std::array allEncodings{CellEncoding::Csv,        CellEncoding::Xml,
                                  CellEncoding::Base64,     CellEncoding::Base64Zlib,
                                  CellEncoding::Base64Gzip, CellEncoding::Base64Zstd};

/// The lines of `after` that are left when those that it shares with `before` at either end are taken off.
QByteArrayList changedLines(const std::string& before, const std::string& after)
{
    QByteArrayList old = QByteArray::fromStdString(before).split('\n');
    QByteArrayList lines = QByteArray::fromStdString(after).split('\n');
    while (!old.empty() && !lines.empty() && old.first() == lines.first()) {
        old.removeFirst();
        lines.removeFirst();
    }
    while (!old.empty() && !lines.empty() && old.last() == lines.last()) {
        old.removeLast();
        lines.removeLast();
    }
    return lines;
}

void editObjectAtRandom(MapObject& object, std::mt19937& random)
{
    const double number = static_cast<double>(random() % 64) / 3 + 1;
    object.position.x = number;
    object.size = random() % 2 == 0 ? object.size : Vec2{number, 2};
    object.rotation = random() % 2 == 0 ? 0 : number;
    object.visible = random() % 2 == 0;
    object.className = "<é\"" + std::to_string(random() % 3);
    object.objectTemplate = random() % 2 == 0 ? object.objectTemplate : TemplateRef();
    if (object.shape != ObjectShape::Tile) {
        object.shape = static_cast<ObjectShape>(random() % static_cast<int>(ObjectShape::Tile));
        const bool hasPoints = object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline;
        object.points.resize(hasPoints ? 2 + random() % 3 : 0, {number, -1});
        object.text = object.shape == ObjectShape::Text ? ObjectText{.text = " two\nlines ", .bold = true}
                                                        : ObjectText();
    }
}

void editPropertiesAtRandom(Properties& properties, std::mt19937& random)
{
    const Properties choices{{"a", 7}, {"a", "x\ny"}, {"b", false}, {"b", "7"}, {"c", 0.5}};
    const Property& choice = choices[random() % choices.size()];
    if (random() % 3 == 0 && !properties.empty()) {
        properties.pop_back();
    } else {
        setSetting(properties, choice.name, choice.value);
    }
}

void editTilesetAtRandom(Tileset& tileset, std::mt19937& random)
{
    tileset.tileOffset.x = static_cast<double>(random() % 3);
    tileset.transformations.rotate = random() % 2 == 0;
    Tile& tile = tileset.isCollection() ? tileset.tiles.begin()->second
                                        : tileset.tiles[static_cast<int>(random() % 4)];
    tile.shapes.resize(random() % 3);
    for (MapObject& shape : tile.shapes) {
        editObjectAtRandom(shape, random);
    }
    tile.animation.resize(random() % 3, {1, 50});
    editPropertiesAtRandom(tile.properties, random);
    if (random() % 3 == 0) {
        WangSet& set = tileset.wangSets.emplace_back(
            WangSet{.name = "new", .colors = {{.name = "one", .color = "#010203"}}});
        set.tiles[1] = {0, 1, 0, 0, 0, 0, 0, 1};
    }
}

void editMapAtRandom(Map& map, std::mt19937& random)
{
    const std::vector<PlacedLayer> layers = map.allLayers();
    Layer& layer = *map.findLayer(layers[random() % layers.size()].layer->id);
    layer.opacity = random() % 2 == 0 ? 1 : 0.75;
    layer.offset.y = static_cast<double>(random() % 3);
    editPropertiesAtRandom(random() % 2 == 0 ? layer.properties : map.properties, random);
    if (auto* tiles = layer.as<TileLayer>()) {
        tiles->cells.set({static_cast<int>(random() % 2), 0}, static_cast<Gid>(random() % 5));
    } else if (auto* objects = layer.as<ObjectLayer>()) {
        auto& list = objects->objects.edit();
        list.push_back(list[random() % list.size()]);
        list.back().edit().id = map.nextObjectId++;
        editObjectAtRandom(list[random() % list.size()].edit(), random);
        list.erase(list.begin() + static_cast<int>(random() % list.size()));
    }
    if (Shared<Tileset>& last = map.tilesets.back().tileset; last->path.empty()) {
        editTilesetAtRandom(last.edit(), random);
    }
    if (random() % 4 == 0) {
        map.layers.back() = {.id = map.nextLayerId++, .content = GroupLayer{{map.layers.back()}}};
    }
    std::swap(map.layers.front(), map.layers[random() % map.layers.size()]);
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void anUneditedFileKeepsItsBytes()
    {
        const FormatsFolder folder;
        for (const char* name : formatMaps) {
            const std::string windows =
                "\xEF\xBB\xBF" +
                QByteArray::fromStdString(folder.bytes(name)).replace("\n", "\r\n").toStdString();
            for (const std::string& text : {folder.bytes(name), windows}) {
                QCOMPARE(folder.save(readMap(folder.write(name, text)).map, name), "");
                QCOMPARE(folder.bytes(name), text);
            }
        }
    }

    void paintingOneCellChangesOneLine()
    {
        const FormatsFolder folder;
        for (const char* name : formatMaps) {
            Map map = folder.map(name);
            map.layers.front().as<TileLayer>()->cells.set({1, 0}, 3);
            QCOMPARE(changedLines(folder.bytes(name), serializeMap(map, map.path).bytes).size(), 1);
        }
    }

    void eachEncodingSurvivesPainting()
    {
        const FormatsFolder folder;
        for (const bool infinite : {false, true}) {
            for (const CellEncoding encoding : allEncodings) {
                for (const std::string name : {"new.tmx", "new.tmj"}) {
                    Map map{.grid = {.width = 40,
                                     .height = 3,
                                     .tileWidth = 16,
                                     .tileHeight = 16,
                                     .infinite = infinite},
                            .nextLayerId = 2};
                    map.tilesets.push_back({.tileset = readTileset(folder.path("blocks.tsx"))});
                    map.layers.push_back({.id = 1, .name = "L", .content = TileLayer{.encoding = encoding}});
                    cellsOf(map, "L").set({39, 2}, 4 | gidFlags);
                    cellsOf(map, "L").set(infinite ? Cell{-100001, -17} : Cell{0, 0}, 1);
                    if (encoding == CellEncoding::Xml && name == "new.tmj") {
                        VERIFY_CONTAINS(folder.save(map, name), "old XML encoding");
                        continue;
                    }
                    QCOMPARE(folder.save(map, name), "");
                    Map again = folder.map(name);
                    QCOMPARE(comparable(again), map);
                    cellsOf(again, "L").set({38, 1}, 2);
                    QCOMPARE(changedLines(folder.bytes(name), serializeMap(again, again.path).bytes).size(),
                             1);
                    cellsOf(again, "L").set(infinite ? Cell{-100001, -17} : Cell{0, 0}, 0);
                    cellsOf(again, "L").set(infinite ? Cell{500, -1} : Cell{1, 1}, 3);
                    again.grid.infinite = infinite || encoding == CellEncoding::Base64;
                    folder.save(again, name);
                    QCOMPARE(comparable(folder.map(name)), comparable(again));
                }
            }
        }
    }

    void whatIsSavedAfterRandomEditsReadsBackTheSame()
    {
        const FormatsFolder folder;
        for (unsigned seed = 0; seed < scaledByEffort(120); ++seed) {
            std::mt19937 random(seed);
            Map map = folder.map(formatMaps[seed % formatMaps.size()]);
            for (int round = 0; round < 3; ++round) {
                editMapAtRandom(map, random);
                editMapAtRandom(map, random);
                const char* name = random() % 2 == 0 ? "edited.tmx" : "edited.tmj";
                const bool losesEncoding = folder.save(map, name).find("encoding") != std::string::npos;
                const Map again = folder.map(name);
                QVERIFY2(losesEncoding || comparable(again) == comparable(map),
                         ("seed " + std::to_string(seed) + '\n' + folder.bytes(name)).c_str());
                map = random() % 2 == 0 ? again : map;
            }
        }
    }

    void unknownPartsStayBesideEdits()
    {
        const FormatsFolder folder;
        Map map = folder.map("unknown-parts.tmx");
        objectOf(map, "Things", 0).name = "guard";
        QCOMPARE(changedLines(folder.bytes("unknown-parts.tmx"), serializeMap(map, map.path).bytes),
                 QByteArrayList{"\t\t<object id=\"1\" name=\"guard\" x=\"1.0\" y=\"2\" team=\"red\">"});
        map = folder.map("unknown-parts.tmj");
        map.layers.erase(map.layers.begin());
        const std::string saved = serializeMap(map, map.path).bytes;
        VERIFY_CONTAINS(saved, R"({"type":"soundlayer","id":3,"name":"Wind"})");
        VERIFY_CONTAINS(saved, R"("waves":[1,[2,null]])");
    }

    void convertingCarriesWhatItCanAndWarnsOfTheRest()
    {
        const FormatsFolder folder;
        const std::string warnings = folder.save(folder.map("unknown-parts.tmx"), "a.tmj");
        for (const char* lost : {"comments", "\"script\"", "\"checksum\"", "class member \"hp\""}) {
            VERIFY_CONTAINS(warnings, lost);
        }
        QCOMPARE(folder.save(folder.map("a.tmj"), "b.tmx"), "");
        for (const char* kept :
             {"studio=\"north\"", "<sun angle=\"40\"/>", "shader=\"wobble\"", "team=\"red\""}) {
            VERIFY_CONTAINS(folder.bytes("b.tmx"), kept);
        }
        VERIFY_CONTAINS(folder.save(folder.map("unknown-parts.tmj"), "c.tmx"), "\"waves\"");

        Map map = folder.map("everything.tmx");
        QCOMPARE(folder.save(map, "d.tmj"), "");
        map.layers.front().name = "bell\a";
        VERIFY_CONTAINS(folder.save(map, "e.tmx"), "control characters");
    }

    void savingElsewhereRebasesRelativePaths()
    {
        const FormatsFolder folder;
        Map map = folder.map("everything.tmx");
        setSetting(map.properties, "added", FileValue{"new.txt"});
        setSetting(map.properties, "fixed", FileValue{"/srv/a.txt"});
        setSetting(map.properties, "web", FileValue{"https://example.org/a"});
        folder.save(map, "sub/moved.tmx");
        for (const char* path :
             {"../blocks.tsx", "../prop.png", "../sheet.png", "../crate.tx", "../audio/theme.ogg",
              "../out/everything.lua", "../new.txt", "/srv/a.txt", "https://example.org/a"}) {
            VERIFY_CONTAINS(folder.bytes("sub/moved.tmx"), '"' + std::string(path) + '"');
        }
        VERIFY_CONTAINS(serializeMap(folder.map("old-forms.json"), folder.path("sub/old.json")).bytes,
                        R"("script":"..\/ground.lua")");
        QVERIFY_THROWS_EXCEPTION(Error, serializeMap(map, folder.path("map.ldtk")));
    }

    void aTemplatesTilesetIsListedOnceCellsUseIt()
    {
        const FormatsFolder folder;
        const std::string text =
            replaced(tmxWith("<layer name='L'><data encoding='csv'>0,0,0,0</data></layer>\n"
                             "<objectgroup name='O'><object template='crate.tx'/></objectgroup>"),
                     "<tileset firstgid='1' source='blocks.tsx'/>\n", "");
        Map map = readMap(folder.write("map.tmx", text)).map;
        QVERIFY(map.tilesets.at(0).onlyForTemplates);
        QCOMPARE(serializeMap(map, map.path).bytes, text);
        cellsOf(map, "L").set({0, 0}, objectOf(map, "O", 0).gid);
        folder.save(map, "map.tmx");
        Map again = folder.map("map.tmx");
        QCOMPARE(again.tileOf(cellsOf(again, "L").at({0, 0})).id, 1);
        QVERIFY(!again.tilesets.at(0).onlyForTemplates);
    }

    void tilesetsMoveBetweenFilesAndMaps()
    {
        const FormatsFolder folder;
        Tileset tileset = readTileset(folder.path("blocks.tsx"));
        tileset.tiles.at(0).shapes.at(0).size.y = 8;
        QCOMPARE(
            changedLines(folder.bytes("blocks.tsx"), serializeTileset(tileset, tileset.path).bytes).size(),
            1);
        Tileset viaJson = readTileset(
            folder.write("sub/blocks.tsj", serializeTileset(tileset, folder.path("sub/blocks.tsj")).bytes));
        viaJson.path = tileset.path;
        QCOMPARE(viaJson, tileset);

        Map map = folder.map("everything.tmx");
        map.tilesets[0].tileset.edit().path.clear();
        Tileset& props = map.tilesets[1].tileset.edit();
        props.path = folder.path("props.tsx");
        folder.write("props.tsx", serializeTileset(props, props.path).bytes);
        objectOf(map, "Things", 7).objectTemplate = objectOf(map, "Things", 8).objectTemplate = {};
        folder.save(map, "swapped.tmx");
        QCOMPARE(comparable(folder.map("swapped.tmx")), comparable(map));
        QVERIFY(folder.bytes("props.tsx").find("firstgid") == std::string::npos);
    }
};

TILEWELD_TEST(SavingTest)
#include "SavingTest.moc"
