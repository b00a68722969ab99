#include "tests/formats/IoFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/formats/files/Pictures.h"
#include "tileweld/formats/project/ProjectFiles.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ProjectTest : public QObject {
    Q_OBJECT

    /// A game in memory whose level has a cell of each tile, then those objects. Tile 0 is a block of class
    /// `cloud`, and tile 1 has no shape and the class `ladder`.
    static MemoryFiles gameWith(const std::string& objects = {})
    {
        MemoryFiles files;
        files.contents["/game/levels/sewer1.tmx"] =
            "<map orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='t.png' width='32' "
            "height='16'/>"
            "<tile id='0' type='cloud'><objectgroup><object width='16' "
            "height='16'/></objectgroup></tile><tile id='1' type='ladder'/></tileset>"
            "<layer name='Ground' width='4' height='1'><data encoding='csv'>1,2,0,0</data></layer>"
            "<objectgroup name='Things'>" +
            objects + "</objectgroup></map>";
        return files;
    }

    /// The groups at the middle of that cell, with `?` after a sensor.
    static std::string groupsIn(int column, const MemoryFiles& files, const Overrides& flags = {})
    {
        std::string names;
        for (const Collision collision =
                 merge(withOverrides(readMap("/game/levels/sewer1.tmx", {.files = &files}).map, flags));
             const CollisionGroup& group : collision.groups) {
            names +=
                group.contains({column * 16 + 8.0, 8}) ? group.name() + (group.isSensor() ? "?" : "") : "";
        }
        return names;
    }

    static std::string object(const std::string& attributes, const std::string& property = {})
    {
        return "<object x='32' width='16' height='16' " + attributes + "><properties>" +
               (property.empty() ? "" : "<property " + property + "/>") + "</properties></object>";
    }

private slots:
    void flagsBeatObjectsWhichBeatRulesWhichBeatWords()
    {
        MemoryFiles files = gameWith(object("gid='2' y='16'", "name='collision_group' value='own'"));
        QCOMPARE(groupsIn(1, files), "ladder?");
        files.contents["/game/tileweld.json"] =
            R"({"rules": [{"select": "ladder", "group": "first"}, {"select": "class:ladder", "group": "last"},
                                                               {"select": "ladder", "group": "elsewhere", "maps": "levels/cave*"}],
                                                    "groups": [{"name": "last", "sensor": true}]})";
        QCOMPARE(groupsIn(1, files), "last?");
        QCOMPARE(groupsIn(2, files), "own");
        QCOMPARE(groupsIn(2, files, {.groups = {{"class:ladder", "flag"}}}), "flag");
    }

    void plainObjects_data()
    {
        QTest::addColumn<QString>("attributes");
        QTest::addColumn<QString>("property");
        QTest::addColumn<QString>("groups");
        QTest::newRow("unmarked") << "type='door'" << "" << "";
        QTest::newRow("a word") << "type='Triggers'" << "" << "Triggers?";
        QTest::newRow("a word in a property") << "" << "name='type' value='water'" << "water?";
        QTest::newRow("a sensor with a class")
            << "type='door'" << "name='isTrigger' value='yes'" << "door_sensor?";
        QTest::newRow("switched off") << "type='ladder'" << "name='collides' value='0'" << "";
        QTest::newRow("water is no word for a tile") << "gid='1' y='16' type='water'" << "" << "solid";
        QTest::newRow("it moves") << "gid='1' y='16'" << "name='Body Type' value='KinematicBody'" << "";
    }
    void plainObjects()
    {
        QFETCH(QString, attributes);
        QFETCH(QString, property);
        QTEST(QString::fromStdString(
                  groupsIn(2, gameWith(object(attributes.toStdString(), property.toStdString())))),
              "groups");
    }

    void oldObjectTypesGiveDefaults()
    {
        MemoryFiles files = gameWith(object("type='rock'"));
        files.contents["/game/g.tiled-project"] = R"({"objectTypesFile": "types.xml"})";
        files.contents["/game/types.xml"] = "<objecttypes><objecttype name='rock'><property name='solid' "
                                            "type='bool' default='true'/></objecttype></objecttypes>";
        QCOMPARE(groupsIn(2, files), "rock");
    }

    void aClassThatContainsItselfLosesThatMember()
    {
        MemoryFiles files = gameWith();
        files.contents["/game/g.tiled-project"] =
            R"({"propertyTypes": [{"name": "cloud", "type": "class", "useAs": ["tile"], "members": [
            {"name": "again", "type": "class", "propertyType": "cloud", "value": {}}, {"name": "collides", "type": "bool", "value": false}]}]})";
        VERIFY_CONTAINS(readMap("/game/levels/sewer1.tmx", {.files = &files}).warnings.at(0).text(),
                        "would contain itself");
        QCOMPARE(groupsIn(0, files), "");
    }

    void ofSeveralTiledProjectsTheOneThatHoldsTheMapCounts()
    {
        MemoryFiles files = gameWith();
        files.contents["/game/a.tiled-project"] = R"({"folders": ["art"]})";
        files.contents["/game/b.tiled-project"] = R"({"folders": ["levels"]})";
        QCOMPARE(findProject("/game/levels/sewer1.tmx", {.files = &files}).tiledProject,
                 "/game/b.tiled-project");
        files.contents["/game/a.tiled-project"] = R"({"folders": ["."]})";
        QVERIFY_THROWS_EXCEPTION(Error, findProject("/game/levels/sewer1.tmx", {.files = &files}));
        files.contents["/game/tileweld.json"] = R"({"tiledProject": "a.tiled-project"})";
        QCOMPARE(findProject("/game/levels/sewer1.tmx", {.files = &files}).tiledProject,
                 "/game/a.tiled-project");
    }

    void aNearerProjectBeatsTheOpenedOne()
    {
        MemoryFiles files = gameWith();
        const auto projectOfLevel = [&](const char* opened) {
            return toUtf8(readMap("/game/levels/sewer1.tmx", {.opened = opened, .files = &files})
                              .map.tiledProject()
                              ->path);
        };
        files.contents["/tools/far.tiled-project"] = R"({"folders": ["../game"]})";
        QCOMPARE(projectOfLevel("/tools/far.tiled-project"), "/tools/far.tiled-project");
        files.contents["/game/a.tiled-project"] = files.contents["/game/b.tiled-project"] =
            R"({"folders": ["."]})";
        QCOMPARE(projectOfLevel("/game/b.tiled-project"), "/game/b.tiled-project");
        files.contents["/game/levels/near.tiled-project"] = "{}";
        QCOMPARE(projectOfLevel("/game/b.tiled-project"), "/game/levels/near.tiled-project");
    }

    void unknownKeysSurviveASave()
    {
        MemoryFiles files;
        files.contents["/tileweld.json"] =
            R"({"mine": {"a": [1, 2.5]}, "rules": [{"select": "tag:Ice", "note": "é", "collides": true}]})";
        ProjectFile settings = readProjectFile("/tileweld.json", files);
        settings.rules[0].settings = {.oneWay = true};
        QCOMPARE(serializeSettingsFile(settings),
                 "{\n  \"mine\": {\"a\": [1, 2.5]},\n  \"rules\": [\n    {\"select\": \"tag:Ice\", \"note\": "
                 "\"é\", \"oneWay\": true}\n  ]\n}\n");
    }

    void patterns()
    {
        QVERIFY(matchesPattern("levels/sewer*", "levels/sewer1.tmx") &&
                !matchesPattern("*.tmx", "levels/a.tmx"));
        QVERIFY(matchesPattern("**/a.tmx", "a.tmx") && matchesPattern("**/a.tmx", "x/y/a.tmx") &&
                !matchesPattern("**/a.tmx", "xa.tmx"));
        QVERIFY(matchesPattern("caf?", "café") && matchesPattern(literalPattern("a*[?"), "a*[?") &&
                !matchesPattern(literalPattern("a*"), "ab"));
    }

    void anAsepriteSheetIsRead()
    {
        const auto bytes = [](std::initializer_list<int> values, std::size_t size) {
            std::string text(values.begin(), values.end());
            text.resize(size);
            return text;
        };
        const std::string file = bytes({0, 0, 0, 0, 0xE0, 0xA5, 1, 0, 2, 0, 1, 0, 32}, 128) +
                                 bytes({70, 0, 0, 0, 0xFA, 0xF1, 2}, 16) +
                                 bytes({24, 0, 0, 0, 0x04, 0x20, 1}, 24) +
                                 bytes({30, 0, 0, 0, 0x05, 0x20, 0, 0, 1, 0, 0, 0, 255}, 22) +
                                 bytes({1, 0, 1, 0, 10, 20, 30, 255}, 8);
        QCOMPARE(decodePicture(file).bytes, (std::vector<std::uint8_t>{0, 0, 0, 0, 10, 20, 30, 255}));
        QCOMPARE(decodePicture(file.substr(0, file.size() - 1)).size.width, 0);
    }
};

TILEWELD_TEST(ProjectTest)
#include "ProjectTest.moc"
