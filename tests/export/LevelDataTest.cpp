#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/MapFile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// What an export says beyond the outlines: bits, materials and objects.
class LevelDataTest : public QObject {
    Q_OBJECT

    static Map faultMap(const std::string& name, ProjectFile settings = {})
    {
        Map map = readMap(projectFile("tests/maps/faults/exports/" + name), {.usesProject = false}).map;
        settings.path = map.path.parent_path() / settingsFileName;
        map.projectFiles.emplace_back(std::move(settings));
        return map;
    }

    static ExportGeometry geometryOf(const Map& map, const ExportOptions& options = {.format = "box2d"})
    {
        return exportGeometry(map, traceOutlines(merge(map)), options);
    }

    static QJsonDocument jsonOf(const Map& map)
    {
        return QJsonDocument::fromJson(exportCollision(map, traceOutlines(merge(map)), {}).bytes.c_str());
    }

    static int bitOf(const std::string& group, const ExportGeometry& geometry)
    {
        const auto found = std::ranges::find(geometry.groups, group, &ExportGroup::name);
        return found != geometry.groups.end() ? found->category : -1;
    }

    static std::string refusalOf(const Map& map, const ExportOptions& options)
    {
        try {
            geometryOf(map, options);
        } catch (const Error& error) {
            return error.message().place + ": " + error.message().cause;
        }
        return {};
    }

    static Map mapWithGroups(const std::vector<std::string>& groups)
    {
        std::vector<MapObject> blocks;
        blocks.reserve(groups.size());
        for (const std::string& group : groups) {
            blocks.push_back({.className = group,
                              .position = {32.0 * static_cast<double>(blocks.size()), 0},
                              .size = {8, 8}});
        }
        Map map = mapWithTiles({});
        addObjectLayer(map, blocks);
        return map;
    }

private slots:
    void aStandardGroupHasOneBitInEveryLevel()
    {
        QCOMPARE(bitOf("water", geometryOf(faultMap("water.tmx"))), 15);
        QCOMPARE(bitOf("water", geometryOf(faultMap("water-and-ladder.tmx"))), 15);
        const ExportGeometry geometry = geometryOf(mapWithGroups({"Ladders", "SENSOR", "solid", "trigger"}));
        QCOMPARE(bitOf("Ladders", geometry), 12);
        QCOMPARE(bitOf("SENSOR", geometry), 13);
        QCOMPARE(bitOf("trigger", geometry), 14);
        QCOMPARE(bitOf("solid", geometry), 0);
        QVERIFY(geometry.warnings.empty());
    }

    void pinsComeFirstAndGuessesAvoidThem()
    {
        Map map = mapWithGroups({"acid", "mud", "water"});
        map.projectFiles.emplace_back(
            ProjectFile{.path = "/game/tileweld.json",
                        .groups = {{.name = "elsewhere", .bit = 1}, {.name = "water", .bit = 4}}});
        const ExportGeometry guessed = geometryOf(map);
        QCOMPARE(bitOf("acid", guessed), 2);
        QCOMPARE(bitOf("mud", guessed), 3);
        QCOMPARE(bitOf("water", guessed), 4);
        QVERIFY(guessed.warnings.at(0).cause.ends_with(
            R"("groups": [{"name": "acid", "bit": 2}, {"name": "mud", "bit": 3}])"));

        const ExportGeometry shared = geometryOf(
            map, {.format = "lua", .bits = {{"acid", 4}, {"mud", 4}}, .unpinned = Unpinned::Refused});
        QCOMPARE(bitOf("mud", shared), 4);
        QVERIFY(shared.warnings.empty());
    }

    void aBitThatIsMissingOrTooHighNamesItsGroup()
    {
        const Map map = mapWithGroups({"acid"});
        QVERIFY(refusalOf(map, {.format = "box2d", .unpinned = Unpinned::Refused})
                    .ends_with(R"([{"name": "acid", "bit": 1}])"));
        QCOMPARE(refusalOf(map, {.format = "json", .unpinned = Unpinned::Refused}), "");
        QVERIFY(refusalOf(map, {.format = "box2d", .bits = {{"acid", 16}}})
                    .starts_with("group \"acid\": the format box2d has the bits 0 to 15"));
        QCOMPARE(refusalOf(map, {.format = "godot4", .bits = {{"acid", 16}}}), "");
        QVERIFY(refusalOf(mapWithGroups({"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}),
                          {.format = "box2d"})
                    .starts_with("group \"l\""));
    }

    void iceIsAStretchOfOneOutline()
    {
        const QJsonDocument json = jsonOf(faultMap("ice-class.tmx"));
        QCOMPARE(json["groups"][0]["polygons"].toArray().size(), 1);
        QCOMPARE(json["groups"][0]["polygons"][0]["outer"].toArray().size(), 4);
        QCOMPARE(json["groups"][0]["stretches"][1], (QJsonArray{128, 64, 256, 64, 1}));
        QCOMPARE(json["materials"][0], (QJsonObject{{"name", "grass"}}));
        QCOMPARE(json["materials"][1], (QJsonObject{{"name", "ice"}, {"friction", 0.02}}));
    }

    void eachFigureOfAMaterialComesFromItsNearestOwner()
    {
        Map map =
            faultMap("ice-class.tmx",
                     {.rules = {{.selector = Selector::parse("class:ice"), .material = {.name = "glaze"}}}});
        setSetting(map.layers[0].properties, "Friction", 0.9);
        setSetting(map.layers[0].properties, "restitution", std::string("0.5"));
        QCOMPARE(geometryOf(map).materials,
                 (std::vector<Material>{{"grass", 0.9, 0.5}, {"glaze", 0.02, 0.5}}));
    }

    void objectsComeWithTheirProperties()
    {
        const QJsonDocument json = jsonOf(faultMap("objects.tmx"));
        QCOMPARE(json["objects"].toArray().size(), 4);
        QCOMPARE(json["objects"][0], (QJsonObject{{"id", 1},
                                                  {"name", "start"},
                                                  {"class", "spawn"},
                                                  {"layer", "Things"},
                                                  {"x", 16},
                                                  {"y", 40},
                                                  {"width", 0},
                                                  {"height", 0},
                                                  {"rotation", 0},
                                                  {"properties", QJsonObject{{"facing", "left"}}}}));
        QCOMPARE(json["objects"][1]["properties"]["speed"], 2);
        QCOMPARE(json["objects"][3]["group"], "trigger");
        QCOMPARE(json["objects"][3]["polygons"][0]["outer"][0], (QJsonArray{288, 0}));
        QCOMPARE(json["groups"][1]["polygons"].toArray().size(), 1);
    }

    void propertiesAreResolvedAndTheirFilesRebased()
    {
        Map map = mapWithTiles({});
        map.path = "/game/levels/one.tmx";
        map.projectFiles.emplace_back(
            ProjectFile{.path = "/game/game.tiled-project",
                        .types = {{.name = "Door",
                                   .isClass = true,
                                   .members = {{"locked", false}, {"sound", FileValue{"creak.ogg"}}},
                                   .uses = {"object"}},
                                  {.name = "Key", .values = {"red", "blue"}}}});
        const ObjectTemplate door{
            .path = "/game/parts/door.tx",
            .object = {.properties = {{"locked", true}, {"art", FileValue{"door.png"}}}}};
        addObjectLayer(
            map,
            {{.className = "Door",
              .properties = {{"key", std::int64_t{1}, "Key"}, {"say \"hi\"", ListValue{{{"", 1.5}}}}},
              .objectTemplate = door}},
            "things");
        QCOMPARE(jsonOf(map)["objects"][0]["properties"], (QJsonObject{{"art", "../parts/door.png"},
                                                                       {"key", "blue"},
                                                                       {"locked", true},
                                                                       {"say \"hi\"", QJsonArray{1.5}},
                                                                       {"sound", "../creak.ogg"}}));
    }

    void forAnEngineEachSensorObjectIsATriggerOfItsOwn()
    {
        Map map = faultMap("objects.tmx");
        const ExportGeometry geometry = geometryOf(map);
        QVERIFY(geometry.groups.at(1).isEmpty());
        for (const std::size_t door : {2U, 3U}) {
            QCOMPARE(totalsOf(geometry.objects.at(door).parts.at(0)).area, 32 * 64);
            QCOMPARE(geometry.objects.at(door).parts.at(0).category, 14);
        }
        // The group keeps what its tiles give it.
        setSetting(map.layers[0].properties, "collision_group", std::string("trigger"));
        const ExportGeometry withTiles = geometryOf(map);
        QCOMPARE(totalsOf(withTiles.groups.at(1)).area, 8 * 32 * 32);
    }

    void aMovingBodyIsNoPartOfTheGround()
    {
        const QJsonDocument json = jsonOf(faultMap(
            "objects.tmx", {.rules = {{Selector::parse("class:moving_platform"), {.body = "kinematic"}}}}));
        QCOMPARE(json["groups"][0]["polygons"][0]["outer"][1], (QJsonArray{128, 64}));
        QCOMPARE(json["objects"][1]["body"], "kinematic");
        QCOMPARE(json["objects"][1]["group"], "solid");
        QCOMPARE(json["objects"][1]["polygons"][0]["outer"][2], (QJsonArray{160, 96}));
        QCOMPARE(json["materials"][json["objects"][1]["material"].toInt(-1)]["name"], "grass");
    }

    void aNameWithSpacesAndQuotesIsRemembered()
    {
        Map map{.path = "/game/one.tmx"};
        const ExportTargets targets{
            {{.file = "/game/one.tscn", .name = R"(My "first" \ level)", .tiles = true}}};
        setExportTargets(map, targets);
        QCOMPARE(exportTargetsOf(map), targets);
    }

    void aCopyOfALevelGetsTargetsOfItsOwn()
    {
        const auto fileOfCopy = [](const char* target, const char* copy) {
            return targetsForCopy({{{.file = target}}}, "/game/maps/one.tmx", copy)
                .targets[0]
                .file.generic_string();
        };
        QCOMPARE(fileOfCopy("/game/out/one_collision.h", "/game/maps/two.tmx"), "/game/out/two_collision.h");
        QCOMPARE(fileOfCopy("/game/out/level.h", "/game/maps/two.tmx"), "/game/out/two_level.h");
        QCOMPARE(fileOfCopy("/game/maps/one.h", "/other/one.tmx"), "/other/one.h");
        QCOMPARE(fileOfCopy("/game/out/one.h", "/game/extra/one.tmx"), "/game/out/extra_one.h");
        QCOMPARE(fileOfCopy("/game/out/one.h", "/game/maps/one.tmj"), "/game/out/one.h");
    }
};

TILEWELD_TEST(LevelDataTest)
#include "LevelDataTest.moc"
