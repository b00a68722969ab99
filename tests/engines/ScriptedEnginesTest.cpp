#include "tests/engines/EngineRun.h"
#include "tests/engines/Programs.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The manual's snippets, run in LÖVE, Godot 3 and the engines for JavaScript.
class ScriptedEnginesTest : public QObject {
    Q_OBJECT

    static bool isMatter(const QString& heading) { return heading == "Phaser" || heading == "Matter.js"; }

    /// `heading` is the engine's in the manual. Null if it is not installed.
    static std::unique_ptr<EngineRun> engineCalled(const QString& heading, Manual manual = Manual::Current)
    {
        std::unique_ptr<EngineRun> engine;
        QStringList command;
        if (heading == "LÖVE") {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "lua"}, ".lua");
            engine->copyHarness("love.lua", "main.lua");
            engine->copyHarness("love-conf.lua", "conf.lua");
            engine->writeSnippet(heading, "snippet.lua", manual);
            command = {installedProgram("love"), "."};
        } else if (heading == "Godot 3") {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "godot3"}, ".tscn");
            engine->copyHarness("godot3.gd", "harness.gd");
            engine->write("project.godot", "config_version=4\n");
            engine->writeSnippet(heading, "snippet.gd", manual);
            command = {
                installedProgram("godot3-server"), "--path", ".", "--fixed-fps", "60", "-s", "harness.gd"};
        } else if (!isMatter(heading)) {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "box2d-json"}, ".json");
            engine->copyHarness("box2d-json.mjs", "harness.mjs");
            engine->writeSnippet(heading, "snippet.js");
            command = {installedProgram("node"), "harness.mjs", nodeModules(), heading};
        } else {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "matter"}, ".json");
            engine->copyHarness("matter.js", "harness.js");
            engine->writeSnippet(heading, "snippet.js", manual);
            command = {installedProgram("node"), "harness.js", nodeModules(),
                       heading == "Phaser" ? "phaser" : "matter"};
        }
        engine->setCommand(command);
        return command.contains("") ? nullptr : std::move(engine);
    }

    static void addEngineRows()
    {
        addReleasedEngineRows();
        for (const char* heading : {"Rapier", "planck", "Phaser Box2D"}) {
            QTest::newRow(heading) << heading;
        }
    }

    static void addReleasedEngineRows()
    {
        QTest::addColumn<QString>("heading");
        for (const char* heading : {"LÖVE", "Godot 3", "Phaser", "Matter.js"}) {
            QTest::newRow(heading) << heading;
        }
    }

#define ENGINE_OR_SKIP(...)                                                                                  \
    const std::unique_ptr<EngineRun> engine = engineCalled(__VA_ARGS__);                                     \
    if (!engine) {                                                                                           \
        QSKIP("this engine is not installed; ./run test installs it");                                       \
    }

private slots:
    void pointQueriesAgree_data() { addEngineRows(); }
    void pointQueriesAgree()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        // Matter's lines are 1 px wide.
        const double marginPx = isMatter(heading) ? 1.05 : 0.4;
        engine->addManyLevels(marginPx);
        engine->setShape(isMatter(heading) || heading == "Godot 3" ? PieceShape::Rects : PieceShape::Convex);
        engine->addManyLevels(std::max(marginPx, 1.0));
        QCOMPARE(engine->firstWrongQuery(), "");
    }

    void bodiesBehave_data() { addEngineRows(); }
    void bodiesBehave()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        engine->addLevel(playground());
        QCOMPARE(firstMisbehavingBody(*engine, !isMatter(heading)), "");
    }

    void onlyWhatCheckReportsStopsASlidingBox_data() { addEngineRows(); }
    void onlyWhatCheckReportsStopsASlidingBox()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        addJointedFloors(*engine);
        QStringList floors = floorsThatSnag(*engine);
        if (isMatter(heading) || heading == "Godot 3") {
            floors.removeAll("two platforms");
        }
        QCOMPARE(floors, QStringList{"step"});
    }

    void objectsAndMaterialsArrive_data() { addEngineRows(); }
    void objectsAndMaterialsArrive()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        engine->addLevel(furnishedLevel());
        QCOMPARE(firstWrongFurnishing(*engine), "");
    }

    void releasedSnippetsStillWork_data() { addReleasedEngineRows(); }
    void releasedSnippetsStillWork()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading, Manual::Released)
        engine->addLevel(playground(), 1.05);
        QCOMPARE(firstMisbehavingBody(*engine, !isMatter(heading)), "");
        engine->addLevel(sampleLevel(), 1.05);
        QCOMPARE(engine->firstWrongQuery(), "");
    }

    void aLoveGameKeepsItsOwnCallbacks()
    {
        ENGINE_OR_SKIP("LÖVE")
        engine->addLevel(playground());
        engine->write("callbacks.txt", "");
        QCOMPARE(firstMisbehavingBody(*engine, true), "");
    }

    void namesStayText_data() { addEngineRows(); }
    void namesStayText()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        engine->addLevel(hostileNames());
        QCOMPARE(engine->spelledNames(), namesRunTogether(hostileNames()));
    }

    void smallPiecesFarFromTheOriginSurviveSinglePrecision_data() { addEngineRows(); }
    void smallPiecesFarFromTheOriginSurviveSinglePrecision()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        Map map = sampleLevel().map;
        for (Layer& layer : map.layers) {
            layer.offset = {30000, -20000};
        }
        engine->setShape(PieceShape::Triangles);
        engine->addLevel({"far sample", map}, 1.05);
        QCOMPARE(engine->firstWrongQuery(), "");
    }

    void loveLoadsMoreTablesThanOneFunctionHolds()
    {
        ENGINE_OR_SKIP("LÖVE")
        constexpr int count = 70000;
        Level level = playground();
        level.outlines = {{.name = "solid"}};
        for (int index = 0; index < count; ++index) {
            const Point at{index % 300 * 4096, index / 300 * 4096};
            level.outlines[0].polygons.addPolygon(std::array{at, at + Point{2048, 0}, at + Point{0, 2048}});
        }
        engine->setShape(PieceShape::Convex);
        engine->addLevel(level, 1);
        QCOMPARE(engine->answers("count"), std::vector<std::int64_t>{count});
    }

    void loveLoadsALargeCave()
    {
        SKIP_WITHOUT_SHARED_MAPS()
        ENGINE_OR_SKIP("LÖVE")
        engine->addLevel({"cave", readMap(sharedMapFile("large/cave-1024.tmx")).map}, 0.4);
        QCOMPARE(engine->firstWrongQuery(), "");
    }
};

TILEWELD_TEST(ScriptedEnginesTest)
#include "ScriptedEnginesTest.moc"
