#include "tests/collision/Described.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Settings.h"

#include "tileweld/collision/Overrides.h"
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// What collides, and in which group.
class RulesTest : public QObject {
    Q_OBJECT

    static inline const QString wholeCell = "solid: [0,0 16,0 16,16 0,16]";

    static Map oneTile(std::vector<MapObject> shapes, const std::string& layerName = "ground")
    {
        Map map = mapWithTiles({std::move(shapes)});
        addTileLayer(map, {"1"}, layerName);
        return map;
    }
    static Tile& tileOf(Map& map) { return map.tilesets[0].tileset.edit().tiles[0]; }
    static Layer& putInGroup(Map& map, const std::string& name)
    {
        map.layers = {Layer{.id = map.nextLayerId++, .name = name, .content = GroupLayer{map.layers}}};
        return map.layers[0];
    }
    static Map objectMap(std::vector<MapObject> objects)
    {
        Map map = mapWithTiles({{}});
        addObjectLayer(map, std::move(objects));
        return map;
    }
    static MapObject oneWay(MapObject shape)
    {
        shape.properties = oneProperty("One-Way", "yes");
        return shape;
    }

private slots:
    void aTileWithoutShapesNeedsToBeSolid()
    {
        QCOMPARE(described(oneTile({})), "");
        QCOMPARE(described(oneTile({}, "Colliders")), wholeCell);
        QCOMPARE(described(oneTile({{.shape = ObjectShape::Point}}, "collision")), wholeCell);
        for (const auto& [name, value] :
             {std::pair{"Collide", "TRUE"}, {"COLLI_DABLE", "1"}, {"solid", " yes"}}) {
            Map map = oneTile({});
            tileOf(map).properties = oneProperty(name, value);
            QCOMPARE(described(map), wholeCell);
        }
    }

    void falseOnShapeTileOrLayerAlwaysWins()
    {
        for (std::size_t owner = 0; owner < 3; ++owner) {
            Map map = oneTile({rectangleShape(0, 0, 16, 16)});
            const std::array owners{&tileOf(map).shapes[0].properties, &tileOf(map).properties,
                                    &map.layers[0].properties};
            for (Properties* properties : owners) {
                *properties = oneProperty("collides", properties == owners[owner] ? "no" : "yes");
            }
            QCOMPARE(described(map), "");
        }
    }

    void aGroupSwitchesOffLayersThatDoNotSayTrue()
    {
        Map map = oneTile({rectangleShape(0, 0, 16, 16)});
        Layer& group = putInGroup(map, "scenery");
        group.properties = oneProperty("collides", "false");
        QCOMPARE(described(map), "");
        group.as<GroupLayer>()->layers[0].properties = oneProperty("collides", "true");
        QCOMPARE(described(map), wholeCell);
    }

    void parallaxCollidesOnlyIfSolid()
    {
        Map map = oneTile({rectangleShape(0, 0, 16, 16)});
        putInGroup(map, "far").parallax = {1, 0.5};
        QCOMPARE(described(map), "");
        map.layers[0].name = "Collision";
        QCOMPARE(described(map), wholeCell);
    }

    void theNearestGroupPropertyBeatsAnyClass()
    {
        Map map = oneTile({rectangleShape(0, 0, 16, 16)});
        const auto group = [&] { return described(map).section(':', 0, 0); };
        tileOf(map).className = "grass";
        QCOMPARE(group(), "solid");
        tileOf(map).shapes[0].className = "Ladders";
        QCOMPARE(group(), "Ladders (sensor)");
        map.layers[0].properties = oneProperty("collision group", "walls");
        QCOMPARE(group(), "walls");
        tileOf(map).properties = oneProperty("collision_group", "ice");
        QCOMPARE(group(), "ice");
        map.properties = oneProperty("collision_sensors", "lava, ice");
        QCOMPARE(group(), "ice (sensor)");
        tileOf(map).shapes[0].properties = oneProperty("collision_group", "water");
        QCOMPARE(group(), "water");
    }

    void anObjectInheritsItsTemplatesSettings()
    {
        MapObject object = rectangleShape(0, 0, 16, 16);
        object.objectTemplate = ObjectTemplate{"/wall.tx", {.properties = oneProperty("solid", "1")}};
        Map map = mapWithTiles({{}});
        addObjectLayer(map, {object, rectangleShape(50, 0, 8, 8)}, "things");
        QCOMPARE(described(map), wholeCell);
    }

    void aSolidTileObjectWithoutShapesGivesItsRectangle()
    {
        const MapObject crate{
            .className = "crate", .shape = ObjectShape::Tile, .position = {8, 40}, .size = {32, 8}, .gid = 1};
        QCOMPARE(described(objectMap({crate})), "solid: [8,32 40,32 40,40 8,40]");
    }

    void verticesRoundHalfUp()
    {
        QCOMPARE(described(objectMap({rectangleShape(-1.0 / 512, 1.0 / 512, 1, 1)})),
                 "solid: [0,0.00390625 1,0.00390625 1,1.00390625 0,1.00390625]");
    }

    void weldMovesNearCoordinatesOntoTheTilesEdge()
    {
        Map map = oneTile(
            {polygonShape({{0.4, -0.3}, {15.6, 0.5}, {8, 16.4}}), polylineShape({{0.25, 3}, {2, 15.75}})});
        map.properties = oneProperty("collision_weld", "0.4");
        QCOMPARE(described(map), "solid: [0,0 16,0.5 8,16] (0,3 2,16)");
        map.properties = oneProperty("collision_weld", "0,4");
        QCOMPARE(errorOf([&] { merge(map); }),
                 R"(map property "collision_weld": "0,4" is not a distance in pixels, such as 0.5)");
    }

    void linesJoinWhereExactlyTwoEndsMeet()
    {
        const MapObject left = polylineShape({{8, 0}, {0, 0}});
        const MapObject right = polylineShape({{8, 0}, {16, 0}, {16, 8}});
        QCOMPARE(described(objectMap({left, right, left})), "solid: (0,0 16,0 16,8)");
        QCOMPARE(described(objectMap({left, right, polylineShape({{8, 0}, {8, 8}})})),
                 "solid: (0,0 8,0) (8,0 16,0 16,8) (8,0 8,8)");
        QCOMPARE(described(objectMap({right, polylineShape({{16, 0}, {20, 0}})})),
                 "solid: (8,0 16,0 16,8) (16,0 20,0)");
        QCOMPARE(described(objectMap({right, polylineShape({{8, 0}, {16, 8}})})),
                 "solid: (8,0 16,0 16,8 8,0)");
    }

    void linesThatShareAStretchStayWhole()
    {
        QCOMPARE(described(objectMap({polylineShape({{0, 0}, {5, 0}, {9, 5}, {20, 5}}),
                                      polylineShape({{9, 20}, {9, 5}, {5, 0}, {0, 0}})})),
                 "solid: (20,5 9,5 5,0 0,0 5,0 9,5 9,20)");
    }

    void overlappingPlatformsBecomeOne()
    {
        Map map = mapWithTiles({{oneWay(rectangleShape(-0.5, 0, 17, 4))}});
        addTileLayer(map, {"111.1"});
        addObjectLayer(map, {oneWay(rectangleShape(0, 0, 32, 8))});
        QCOMPARE(described(map), "solid: >-0.5,0 48.5,0> >63.5,0 80.5,0>");
    }

    void aSwitchThatCannotBeReadIsReported()
    {
        Map map = oneTile({});
        map.layers[0].properties = oneProperty("collides", "off");
        QCOMPARE(unreadableSettings(map).at(0).text().c_str(),
                 R"(layer "ground", property "collides": "off" is neither true nor false, so it is ignored)");
    }

    void oneWayShapesGiveTheirTops()
    {
        QCOMPARE(described(objectMap({oneWay(polygonShape({{0, 8}, {16, 8}, {8, 0}}))})),
                 "solid: >0,8 8,0 16,8>");
        QCOMPARE(described(objectMap({oneWay(polylineShape({{16, 0}, {0, 4}}))})), "solid: >0,4 16,0>");
        QCOMPARE(described(objectMap({oneWay(polygonShape({{0, 0}, {16, 16}, {16, 0}, {0, 16}}))})),
                 "solid: >0,0 8,8 16,0>");
        MapObject turned = oneWay(rectangleShape(16, 0, 8, 16));
        turned.rotation = 90;
        QCOMPARE(described(objectMap({turned})), "solid: >0,0 16,0>");
    }

    void upTurnsWithFlipsAndWithATileObject()
    {
        Map map = oneTile({oneWay(rectangleShape(0, 0, 16, 4))});
        const auto withGid = [&](Gid gid) {
            map.layers[0].as<TileLayer>()->cells.set({0, 0}, gid);
            return described(map);
        };
        QCOMPARE(withGid(1 | flipHorizontal), "solid: >0,0 16,0>");
        QCOMPARE(withGid(1 | flipVertical), "solid: >16,16 0,16>");
        QCOMPARE(withGid(1 | flipDiagonal), "solid: >0,16 0,0>");
        addObjectLayer(map, {{.shape = ObjectShape::Tile, .rotation = 33, .gid = 1}});
        QCOMPARE(withGid(0).count(','), 2); // The sides do not face up, however they are rounded.
    }

    void platformsBackToBackStayWhole()
    {
        Map map = mapWithTiles({{oneWay(rectangleShape(0, 0, 16, 4))}});
        TileGrid& cells = addTileLayer(map, {"", "111"}).as<TileLayer>()->cells;
        cells.setRow({0, 0}, std::vector<Gid>(3, 1 | flipVertical));
        QCOMPARE(described(map), "solid: >0,16 48,16> >48,16 0,16>");
    }

    void flagsOverrideProperties()
    {
        Map map = oneTile({});
        map.layers[0].properties = oneProperty("Solid", "false");
        QCOMPARE(described(withOverrides(map, {.solid = {"ground"}})), wholeCell);
        QCOMPARE(described(withOverrides(oneTile({}, "collision"), {.ignored = {"collision"}})), "");
        QCOMPARE(described(withOverrides(
                     map, {.solid = {"ground"}, .groups = {{"ground", "a, b"}}, .sensors = {"a, b"}})),
                 "a, b (sensor): [0,0 16,0 16,16 0,16]");
        QCOMPARE(errorOf([&] { withOverrides(map, {.solid = {"Floor"}}); }),
                 R"("Floor" selects nothing; there are "layer:ground")");
        QCOMPARE(errorOf([&] { withOverrides(map, {.solid = {"ground"}, .sensors = {"lava"}}); }),
                 R"(no collision group is called "lava"; the collision groups are "solid")");
        // The layer's group has no shapes yet.
        QVERIFY(isSensor(withOverrides(map, {.groups = {{"ground", "lava"}}, .sensors = {"lava"}}), "lava"));
    }
};

TILEWELD_TEST(RulesTest)
#include "RulesTest.moc"
