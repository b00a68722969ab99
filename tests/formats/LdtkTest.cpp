#include "tests/formats/IoFixture.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/rules/Settings.h"

#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/ldtk/TiledCopy.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class LdtkTest : public QObject {
    Q_OBJECT

    using Areas = std::map<std::string, double>;

    static Areas areasOf(const Map& map)
    {
        Areas areas;
        for (const GroupOutline& group : traceOutlines(merge(map))) {
            areas[group.name] = totalsOf(group).area;
        }
        return areas;
    }

    Map level(const std::string& name) const
    {
        return readMap(m_folder.path("worlds.ldtk"), {.level = name}).map;
    }

    /// The centre of each cell of each IntGrid layer must hit if the cell has a value.
    static void verifyIntGridsHit(const QJsonObject& level, const Collision& collision)
    {
        for (const QJsonValue layer : level["layerInstances"].toArray()) {
            const QJsonArray cells = layer["intGridCsv"].toArray();
            const int width = layer["__cWid"].toInt();
            const Vec2 offset{layer["__pxTotalOffsetX"].toDouble(), layer["__pxTotalOffsetY"].toDouble()};
            for (int index = 0; index < cells.size(); ++index) {
                const int row = index / width;
                const Vec2 centre =
                    Vec2{index % width + 0.5, row + 0.5} * layer["__gridSize"].toDouble() + offset;
                QVERIFY(cells[index].toInt() == 0 || !collision.groupsAt(centre).empty());
            }
        }
    }

private slots:
    void levelsAreChosenByName()
    {
        QCOMPARE(MapSource(m_folder.path("worlds.ldtk")).levelNames(),
                 (std::vector<std::string>{"Surface/Start", "Cave", "Sky/Start"}));
        QVERIFY(MapSource(m_folder.path("everything.tmj")).levelNames().empty());
        VERIFY_CONTAINS(m_folder.errorOf("worlds.ldtk"),
                        "--level: \"Surface/Start\", \"Cave\", \"Sky/Start\"");
        VERIFY_CONTAINS(m_folder.errorOf("worlds.ldtk", "Start"),
                        "there is no level \"Start\"; the levels are");
        VERIFY_CONTAINS(m_folder.errorOf("cave.ldtkl"), "open the project");
        const LoadedMap cave = readMap(m_folder.path("worlds.ldtk"), {.level = "Cave"});
        QVERIFY(cave.map.ldtkFile() != nullptr);
        QCOMPARE(cave.sourceFiles.back(), m_folder.path("cave.ldtkl"));
    }

    void intGridValuesAndTagsGiveTheCollision()
    {
        QCOMPARE(areasOf(level("Surface/Start")), (Areas{{"Water", 256}, {"solid", 4 * 256 + 64}}));
        const Map map = withOverrides(level("Surface/Start"), {.ignored = {"tag:Solid"}});
        QCOMPARE(areasOf(map), (Areas{{"Water", 256}, {"solid", 3 * 256 + 64}}));
        const Collision collision = merge(map);
        QVERIFY(!collision.groupsAt({9.5, 9}).empty() && collision.groupsAt({1.5, 9}).empty());
        QCOMPARE(areasOf(withOverrides(map, {.ignored = {"stone", "3"}, .groups = {{"2", "ice"}}})),
                 (Areas{{"ice", 256}, {"solid", 64}}));
        QCOMPARE(areasOf(withOverrides(map, {.ignored = {"Collisions"}})), (Areas{{"solid", 64}}));
        // Its grids of 15 and 16 px have no cell size in common.
        QCOMPARE(areasOf(level("Cave")), (Areas{{"solid", 256 + 225}}));
    }

    void stackedAndStrayTilesKeepTheirPlacesAndOrder()
    {
        Map map = asTiledMap(level("Surface/Start"));
        const Layer& decor = layerNamed(map, "Decor");
        QVERIFY(decor.opacity == 0.5 && decor.parallax == (Vec2{0.75, 1}));
        std::vector<std::tuple<int, Gid, double, double>> drawn;
        const auto note = [&](Gid gid, Vec2 anchor) {
            drawn.emplace_back(map.tileOf(gid).id, gid & gidFlags, anchor.x, anchor.y - 16);
        };
        for (const Layer& layer : decor.as<GroupLayer>()->layers) {
            if (const auto* tiles = layer.as<TileLayer>()) {
                tiles->cells.forEachTile([&](Cell cell, Gid gid) { note(gid, map.grid.anchor(cell)); });
                continue;
            }
            for (const Shared<MapObject>& object : *layer.as<ObjectLayer>()->objects) {
                note(object->gid, object->position);
            }
        }
        QCOMPARE(drawn, (decltype(drawn){{0, 0, 0, 0},
                                         {0, 0, -16, 0},
                                         {1, flipHorizontal, 0, 0},
                                         {2, flipVertical, 3, 2},
                                         {3, 0, 16, 16}}));
        QCOMPARE(objectOf(map, "Background image", 0).size, (Vec2{48, 32}));
        QCOMPARE(map.tilesets.at(1).tileset->tiles.at(1).properties,
                 (Properties{{"data", "mossy"}, {"tags", "Solid"}}));
    }

    void ignoringALayerCoversAValueCalledCollision()
    {
        Map map = asTiledMap(level("Surface/Start"));
        layerNamed(map, "stone").name = "collision";
        QCOMPARE(areasOf(withOverrides(map, {.ignored = {"Collisions", "Solid"}})), (Areas{{"solid", 64}}));
    }

    void entitiesBecomeObjects()
    {
        Map map = asTiledMap(level("Surface/Start"));
        const MapObject door = objectOf(map, "Actors", 0);
        QVERIFY(door.className == "Door" && door.position == (Vec2{20, 12}) && door.size == (Vec2{8, 20}));
        QCOMPARE(objectOf(map, "Actors", 1).properties, (Properties{{"iid", "lever"},
                                                                    {"opens", ObjectValue{door.id}},
                                                                    {"path", ListValue{{{.value = "1,2"}}}},
                                                                    {"speed", 1.5}}));
    }

    void aConvertedLevelIsTheSameMap()
    {
        const Map map = asTiledMap(level("Surface/Start"));
        for (const char* name : {"level.tmx", "level.tmj"}) {
            m_folder.save(map, name);
            Map converted = m_folder.map(name);
            Property& item =
                *std::ranges::find(objectOf(converted, "Actors", 1).properties, "path[0]", &Property::name);
            item = {"path", ListValue{{{.value = item.value}}}};
            converted.level = map.level;
            QCOMPARE(comparable(converted), comparable(map));
        }
    }

    void badProjectsAreRefused()
    {
        const FormatsFolder folder;
        folder.write("worlds.ldtk",
                     replaced(folder.bytes("worlds.ldtk"), "[0,0,3, 1,1,2]", "[0,0,3, 1,1,2, 1]"));
        VERIFY_CONTAINS(folder.errorOf("worlds.ldtk", "Surface/Start"),
                        "layer \"Collisions\": the data has 7 cells");
        std::filesystem::remove(folder.path("cave.ldtkl"));
        VERIFY_CONTAINS(folder.errorOf("worlds.ldtk", "Cave"), "the level file \"cave.ldtkl\" is missing");
    }

    void everyLevelOfTheRealProjectsOpens()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        int checked = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedMapFile("real"))) {
            if (entry.path().extension() != ".ldtk") {
                continue;
            }
            const QJsonArray levels =
                QJsonDocument::fromJson(QByteArray::fromStdString(readBytes(entry.path())))["levels"]
                    .toArray();
            for (int index = 0; index < levels.size(); ++index, ++checked) {
                const LoadedMap loaded =
                    readMap(entry.path(), {.level = levels[index]["identifier"].toString().toStdString()});
                QVERIFY(loaded.missing.empty() && loaded.warnings.empty());
                verifyIntGridsHit(levels[index].toObject(), merge(loaded.map));
            }
        }
        QVERIFY(checked > 0);
    }

private:
    FormatsFolder m_folder;
};

TILEWELD_TEST(LdtkTest)
#include "LdtkTest.moc"
