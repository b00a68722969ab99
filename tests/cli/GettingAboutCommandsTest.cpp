#include "tests/cli/CommandFixture.h"
#include "tests/support/TestRegistry.h"

using namespace tileweld;
using namespace tileweld::test;

class GettingAboutCommandsTest : public QObject, CommandFixture {
    Q_OBJECT

private slots:
    void init() { makeFolder(); }

    void breakingAJumpOfTheSampleGameFailsReachAndCheck()
    {
        const QString game = " hollow-hill/hollow-hill.world";
        QCOMPARE(run("check" + game).status, 0);
        const Outcome whole = run("reach --json" + game);
        QCOMPARE(whole.status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(whole.out);
        QCOMPARE(json["goals"][0]["name"].toString(), "treasure");
        QVERIFY(json["goals"][0]["reachable"].toBool() && !json["links"].toArray().isEmpty());
        QVERIFY(json["floors"][json["links"][0]["to"].toInt()]["points"].toArray().size() >= 2);
        QCOMPARE(run("reach --character jumpHeight=20" + game).status, 1);
        QCOMPARE(run("reach --to -5000 -5000" + game).status, 1);
        QVERIFY(run("reach block.tmx --from 24 0 --to 24 16")
                    .out.endsWith("out of reach: it is inside a wall\n"));

        overwrite("hollow-hill/vault.tmx",
                  contentOf("hollow-hill/vault.tmx").replace("\n0,0,0,0,41,42,43,", "\n0,0,0,0,0,0,0,"));
        for (const QString command : {"reach", "check"}) {
            const Outcome broken = run(command + game);
            QCOMPARE(broken.status, 1);
            QVERIFY2(broken.out.contains("\"treasure\" in level \"vault\"") && broken.out.contains("px too"),
                     broken.out);
        }
    }

    void navAndPathCrossATopDownMap()
    {
        const QJsonDocument mesh = QJsonDocument::fromJson(run("nav dungeon.tmx --radius 5.5").out);
        QCOMPARE(mesh["radius"].toDouble(), 5.5);
        for (int index = 0; const auto& polygon : mesh["polygons"].toArray()) {
            const QJsonArray neighbours = polygon.toObject()["neighbours"].toArray();
            QCOMPARE(neighbours.size(), polygon.toObject()["points"].toArray().size());
            for (const auto& other : neighbours) {
                QVERIFY(other == -1 ||
                        mesh["polygons"][other.toInt()]["neighbours"].toArray().contains(index));
            }
            ++index;
        }
        QCOMPARE(run("nav dungeon.tmx --radius 5.5 -o mesh.tscn").status, 0);
        QCOMPARE(contentOf("mesh.tscn").count("PackedInt32Array("), mesh["polygons"].toArray().size());
        overwrite(
            "tileweld.json",
            R"({"exports": [{"maps": "dungeon", "to": "nav.json", "options": "format=navmesh radius=5.5"}]})");
        QCOMPARE(run("bake dungeon.tmx").status, 0);
        QCOMPARE(QJsonDocument::fromJson(contentOf("nav.json")), mesh);
        QCOMPARE(run("path empty.tmx 2 2 5 6 --radius 1").out,
                 "{\"length\": 5, \"points\": [[2,2],[5,6]]}\n");
        QCOMPARE(run("path empty.tmx 2 2 -5 6 --radius 1").status, 1);
    }

    void whatMakesNoSenseForGettingAboutIsNamed()
    {
        const auto refuses = [this](const QString& command, const char* words) {
            const Outcome outcome = run(command);
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(words),
                     qPrintable(command + ": " + outcome.errors));
        };
        refuses("reach block.tmx", "there is no start");
        refuses("reach block.tmx --from 24 24", "the start at (24, 24) is inside a wall");
        refuses("reach block.tmx --from 1 x", "\"x\" is not a number");
        refuses("reach block.tmx --from 1", "--from");
        refuses("reach block.tmx --character width=0", "width is \"0\"; it must be a number from 1");
        refuses("reach block.tmx --character jump=3", "the names are width, height");
        refuses("reach block.tmx --from 0 -9 --character gravity=1,jumpHeight=900", "the limit is 20 s");
        refuses("nav block.tmx --radius -1", "the radius is -1");
        refuses("path block.tmx 0 0 1 1 --radius 900", "does not fit the map");
        refuses("nav block.tmx --radius 1 -o mesh.obj", ".json, .tscn or .svg");
        refuses("export block.tmx --radius 1", "takes no radius");
        overwrite("tileweld.json", R"({"character": {"speed": -3}})");
        refuses("reach block.tmx", "it must be a number from 1");
    }
};

TILEWELD_TEST(GettingAboutCommandsTest)
#include "GettingAboutCommandsTest.moc"
