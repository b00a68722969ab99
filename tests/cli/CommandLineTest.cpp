#include "tests/cli/CommandFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Files.h"
#include "tileweld/export/ExportFormats.h"

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#endif

using namespace tileweld;
using namespace tileweld::test;

class CommandLineTest : public QObject, CommandFixture {
    Q_OBJECT

private slots:
    void init() { makeFolder(); }

    void helpAndVersion()
    {
        QVERIFY(run("--version").out.startsWith("tileweld-cli 0."));
        QVERIFY(run("--help").out.contains("tileweld-cli hit level.tmx"));
        const Outcome help = run("export --help");
        QCOMPARE(help.status, 0);
        QVERIFY(help.out.contains("--pixels-per-unit") && help.out.contains("Examples:"));
    }

    void hitNamesTheGroups()
    {
        QCOMPARE(run("hit groups.tmx 0 0").out, "hit solid\n");
        QCOMPARE(run("hit groups.tmx 20.5 3").out, "hit water\n");
        QCOMPARE(run(R"(hit --group "ground=dry land" block.tmx 1 1)").out, "hit \"dry land\"\n");
        for (const QString point : {"48 0", "-0.001 5", "-.5 -1e3", "-- -1 -1", "1e300 -1e300"}) {
            const Outcome outcome = run("hit block.tmx " + point);
            QCOMPARE(outcome.out, "miss\n");
            QCOMPARE(outcome.status, 0);
        }
    }

    void hitTakesARadius()
    {
        QCOMPARE(run("hit block.tmx 51 36 --radius 5").out, "hit solid\n");
        QCOMPARE(run("hit block.tmx 51 36 --radius 4.999").out, "miss\n");
        QCOMPARE(run("hit block.tmx 48 0 --radius 0").out, "hit solid\n");
        QCOMPARE(run("hit groups.tmx -9 -9 --radius 1e300").out, "hit solid spikes water\n");
        QCOMPARE(run("hit block.tmx 0 0 --radius -1").status, 2);
    }

    void infoCounts()
    {
        const QJsonDocument info = infoOf("block.tmx");
        QCOMPARE(info["tiles"], 6);
        QCOMPARE(info["polygons"], 1);
        QCOMPARE(info["holes"], 0);
        QCOMPARE(info["vertices"], 4);
        QCOMPARE(info["area"], 48 * 32);
        QVERIFY(info["loadMs"].isDouble() && info["mergeMs"].isDouble());
        QVERIFY(run("info block.tmx").out.contains("\narea: 1536\n"));
    }

    void checkExitsWith1ForProblemsButNotNotes()
    {
        const Outcome gaps = run("check hairline-gaps.tmx --json");
        QCOMPARE(gaps.status, 1);
        QCOMPARE(
            QJsonDocument::fromJson(gaps.out),
            QJsonDocument::fromJson(R"([{"kind": "gap", "message": "tile 0's box is 0.25 px short: 10 gaps",
                                              "x": 16, "y": 8, "count": 10, "note": false}])"));
        const Outcome welded = run("check hairline-gaps.tmx --json --weld 0.25");
        QCOMPARE(welded.status, 0);
        QCOMPARE(welded.out, "[]\n");
        const Outcome note = run("check corners-touch.tmx");
        QCOMPARE(note.status, 0);
        QVERIFY(note.out.startsWith("note at (16, 16): "));
    }

    void checkObeysTheMapAndTheTarget()
    {
        const QByteArray map = contentOf("round-and-turned.tmx");
        const auto setProperties = [&](const QByteArray& properties) {
            overwrite("set.tmx", QByteArray(map).insert(map.indexOf("<tileset"),
                                                        "<properties>" + properties + "</properties>"));
        };
        const QByteArray target = R"(<property name="collision_export" type="file" value="level.h"/>
                                     <property name="collision_export_options" value="pixels-per-unit=2000"/>)";
        QCOMPARE(run("check round-and-turned.tmx --format box2d").status, 0);
        QVERIFY(run("check round-and-turned.tmx --format box2d --pixels-per-unit 2000")
                    .out.contains("short-edge"));
        QCOMPARE(run("check round-and-turned.tmx --pixels-per-unit 2000").status, 2);
        QCOMPARE(run("check round-and-turned.tmx --format flash").status, 2);
        setProperties(target);
        QCOMPARE(run("check set.tmx").status, 1);
        QCOMPARE(run("check set.tmx --format json").status, 0);
        setProperties(target + R"(<property name="collision_ignored_problems" value="short-edge, gaps"/>)");
        const Outcome ignored = run("check set.tmx");
        QCOMPARE(ignored.status, 0);
        QVERIFY(ignored.errors.contains("\"gaps\" is not one of gap, "));
    }

    void flagsOverrideTheMap()
    {
        QVERIFY(infoOf("--weld 0.5 hairline-gaps.tmx")["polygons"].toInt() <
                infoOf("hairline-gaps.tmx")["polygons"].toInt());
        QCOMPARE(infoOf("--ignore ground block.tmx")["polygons"], 0);
        QVERIFY(infoOf("--solid Scenery --solid Backdrop platformer.tmx")["area"].toDouble() >
                infoOf("platformer.tmx")["area"].toDouble());
        QCOMPARE(infoOf("groups.tmx --sensor spikes")["groups"][1]["sensor"], true);
    }

    void badUsageExitsWith2AndSaysWhy_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("mention");
        const std::vector<std::pair<const char*, const char*>> rows{
            {"", "the commands are"},
            {"weld block.tmx", "\"weld\""},
            {"export", "MAP"},
            {"export absent.tmx", "absent.tmx"},
            {"export block-0.png", "block-0.png"},
            {"export block.tmx --bogus", "--bogus"},
            {"export block.tmx --format flash", "godot3"},
            {"export block.tmx --shape round", "keyhole"},
            {"export block.tmx --max-vertices 3.5", "whole number"},
            {"export block.tmx --simplify -1", "the limit is"},
            {"export block.tmx --watch", "-o OUT"},
            {"export block.tmx -o out.json --watch --method flash", "per-tile"},
            {"export block.tmx -o out.json --watch --group walls", "SELECTOR=GROUP"},
            {"export absent.tmx -o out.json --watch", "absent.tmx"},
            {"export block.tmx -o no/such/folder.json", "folder.json"},
            {"export block.tmx -o ./block.tmx", "may not replace"},
            {"export platformer.tmx -o meadow.tsx", "may not replace"},
            {"hit block.tmx 1", "Y"},
            {"hit block.tmx nan 1", "not a number"},
            {"info block.tmx --weld -1", "--weld"},
            {"info block.tmx --solid sky", "\"layer:ground\""},
            {"info block.tmx --group ground", "SELECTOR=GROUP"}};
        for (const auto& [arguments, mention] : rows) {
            QTest::addRow("[%s]", arguments) << arguments << mention;
        }
    }

    void badUsageExitsWith2AndSaysWhy()
    {
        QFETCH(QString, arguments);
        QFETCH(QString, mention);
        const Outcome outcome = run(arguments);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        QVERIFY2(outcome.errors.contains(mention.toUtf8()), outcome.errors);
    }

    void aMissingFileStopsOnlyIfItMatters()
    {
        std::filesystem::remove(scratch("meadow.png"));
        const Outcome withoutImage = run("info platformer.tmx");
        QCOMPARE(withoutImage.status, 0);
        QVERIFY(withoutImage.errors.contains("warning") && withoutImage.errors.contains("meadow.png"));
        std::filesystem::remove(scratch("meadow.tsx"));
        const Outcome withoutTileset = run("info platformer.tmx");
        QCOMPARE(withoutTileset.status, 2);
        QVERIFY(withoutTileset.errors.contains("meadow.tsx"));
    }

    void aFileGetsTheBytesOfStandardOutput()
    {
        for (const ExportFormat& format : exportFormats()) {
            const QString file = "out" + QString::fromUtf8(format.extensions.front());
            const QString command = "export platformer.tmx --format " + QString::fromUtf8(format.name);
            QCOMPARE(run(command + " -o " + file).status, 0);
            QVERIFY(contentOf(file).size() > 1000);
            QCOMPARE(run(command).out, contentOf(file));
        }
    }

    void filesMayBeNamedInAnyScript()
    {
        std::filesystem::create_directory(scratch("уровни"));
        QCOMPARE(run("convert platformer.tmx уровни/洞窟.tmx").status, 0);
        QCOMPARE(run("export уровни/洞窟.tmx -o уровни/σπηλιά.json").status, 0);
        QCOMPARE(contentOf("уровни/σπηλιά.json"), run("export platformer.tmx").out);
    }

    void aPipeCanBeTheOutput()
    {
        QCOMPARE(run("export block.tmx -o /dev/stdout").out, run("export block.tmx -o -").out);
        QVERIFY(run("export block.tmx -o -").out.contains("tileweld-collision"));
    }

    void aFailedWriteExitsWith2AndKeepsTheOldFile()
    {
#ifdef Q_OS_UNIX
        overwrite("out.json", "old");
        const auto withTinyFiles = [this](QProcess& process) {
            process.setStandardOutputFile(m_folder->filePath("printed.json"));
            process.setChildProcessModifier([] {
                const rlimit limit{100, 100};
                setrlimit(RLIMIT_FSIZE, &limit);
            });
        };
        QCOMPARE(run("export platformer.tmx", withTinyFiles).status, 2);
        QCOMPARE(run("export platformer.tmx -o out.json", withTinyFiles).status, 2);
        QCOMPARE(contentOf("out.json"), "old");
#else
        QSKIP("This needs a limit on file sizes");
#endif
    }

    void watchingFollowsTheTilesetAndSurvivesHalfWrittenFiles()
    {
        const QByteArray tileset = contentOf("meadow.tsx");
        const QByteArray whole = run("export platformer.tmx").out;
        overwrite("meadow.tsx", tileset.left(tileset.size() / 2));
        QProcess watcher;
        start(watcher, "export platformer.tmx -o out.json --watch");
        QByteArray log;
        const auto countOf = [&](const char* word) {
            return (log += watcher.readAllStandardError()).count(word);
        };
        constexpr int patienceMs = 60000;
        QTRY_COMPARE_WITH_TIMEOUT(countOf("error:"), 1, patienceMs);

        overwrite("meadow.tsx", tileset);
        QTRY_COMPARE_WITH_TIMEOUT(countOf("wrote"), 1, patienceMs);
        QCOMPARE(contentOf("out.json"), whole);

        const QByteArray map = contentOf("platformer.tmx");
        overwrite("platformer.tmx", map.left(map.size() / 2));
        QTRY_COMPARE_WITH_TIMEOUT(countOf("error:"), 2, patienceMs);
        QCOMPARE(contentOf("out.json"), whole);

        overwrite("platformer.tmx", contentOf("block.tmx"));
        QTRY_COMPARE_WITH_TIMEOUT(countOf("wrote"), 2, patienceMs);
        QCOMPARE(contentOf("out.json"), run("export block.tmx").out);

        // The tile's size, and so its shape's place, is that of a picture that comes later.
        overwrite("platformer.tmx",
                  "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>"
                  "<tileset firstgid='1'><tile id='0'><image source='late.png'/><objectgroup>"
                  "<object width='8' height='8'/></objectgroup></tile></tileset>"
                  "<layer><data encoding='csv'>1</data></layer></map>");
        QTRY_COMPARE_WITH_TIMEOUT(countOf("error:"), 3, patienceMs);
        overwrite("late.png", contentOf("meadow.png"));
        QTRY_COMPARE_WITH_TIMEOUT(countOf("wrote"), 3, patienceMs);

        watcher.terminate();
        QVERIFY(watcher.waitForFinished(patienceMs));
        QCOMPARE(watcher.exitStatus(), QProcess::NormalExit);
        QCOMPARE(watcher.exitCode(), 0);
    }

    void convertKeepsTheCollisionAndItsInputs()
    {
        QCOMPARE(run("convert platformer.tmx copy.TMJ").status, 0);
        QVERIFY(contentOf("copy.TMJ").startsWith('{'));
        QCOMPARE(run("export copy.TMJ").out, run("export platformer.tmx").out);
        QCOMPARE(run("convert platformer.tmx copy.png").status, 2);

        std::filesystem::copy(projectFile("tests/maps/formats"), scratch("formats"));
        std::filesystem::rename(scratch("formats/worlds.ldtk"), scratch("formats/worlds.json"));
        QCOMPARE(run("convert formats/worlds.json cave.tmx --level Cave").status, 0);
        // In a Tiled map, cells that are off its grid are objects.
        const auto groupsOf = [this](const QString& level) {
            return QJsonDocument::fromJson(run("export " + level).out)["groups"].toArray();
        };
        QCOMPARE(groupsOf("cave.tmx").size(), 1);
        QCOMPARE(groupsOf("cave.tmx"), groupsOf("formats/worlds.json --level Cave"));
        QCOMPARE(run("convert formats/worlds.json formats/worlds.json --level Cave").status, 2);
    }

    void aMissingTilesetMattersOnlyToLayersThatCollide()
    {
        std::filesystem::remove(scratch("meadow.tsx"));
        QCOMPARE(run("info platformer.tmx").status, 2);
        const Outcome ignored =
            run("info platformer.tmx --ignore Backdrop --ignore Scenery --ignore Water --ignore Ground");
        QCOMPARE(ignored.status, 0);
        QVERIFY(ignored.errors.contains("meadow.tsx"));
    }

    void everyCommandTakesAWorld()
    {
        std::filesystem::copy(projectFile("tests/maps/faults/world-of-two-maps"), scratch("two"));
        const auto jsonOf = [this](const QString& arguments) {
            return QJsonDocument::fromJson(run(arguments).out);
        };
        QCOMPARE(jsonOf("info two/game.world --json")["vertices"], 4);
        QCOMPARE(jsonOf("info two/game.world --level b --json")["area"], 512);
        QCOMPARE(run("hit two/game.world 40 8").out, "hit solid\n");
        QVERIFY(run("hit two/game.world 40 8 --why").out.contains("level \"b\""));
        QCOMPARE(run("check two/game.world").status, 0);
        QCOMPARE(run("render two/game.world -o two.png").status, 0);
        QCOMPARE(diskFiles().read(scratch("two.png")).substr(16, 8),
                 std::string("\0\0\0\x40\0\0\0\x10", 8)); // 64 x 16
        QCOMPARE(run("convert two/game.world moved.world").status, 0);
        QCOMPARE(
            jsonOf("levels moved.world --json")[1],
            (QJsonObject{
                {"name", "b"}, {"file", "two/b.tmx"}, {"x", 32}, {"y", 0}, {"width", 32}, {"height", 16}}));

        const QJsonValue group = jsonOf("export two/game.world --level b --seamless")["groups"][0];
        QCOMPARE(group["polygons"], QJsonArray());
        QCOMPARE(group["chains"][0]["points"][0], (QJsonArray{0, 0}));
        QCOMPARE(group["chains"][0]["before"], (QJsonArray{-32, 0}));
        QVERIFY(run("export two/game.world --level b --seamless --format unity").errors.contains("ghost"));
        QVERIFY(run("export two/game.world --level c").errors.contains("\"a\", \"b\""));
        QCOMPARE(jsonOf("levels two --json")[1]["x"], 32);
        QCOMPARE(run("export two/game.world --level b --format tiled -o two/a.tmx").status, 2);
        QCOMPARE(run("convert two/game.world two/a.tmx --level b").status, 2);
        QCOMPARE(run("export two/a.tmx --format json -o two/game.world").status, 2);
        writeFileAtomically(scratch("two/tileweld.json"),
                            R"({"exports": [{"maps": "levles", "to": "out.json"}]})");
        QVERIFY(run("bake two --check").errors.contains("matches no level"));
        std::filesystem::remove(scratch("two/b.tmx"));
        QVERIFY(run("export two/game.world").errors.contains("b.tmx"));
        QCOMPARE(jsonOf("levels two/game.world --json").array().size(), 2);
    }
};

TILEWELD_TEST(CommandLineTest)
#include "CommandLineTest.moc"
