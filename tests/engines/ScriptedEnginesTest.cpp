#include "tests/engines/EngineRun.h"
#include "tests/engines/Programs.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The manual's snippets, run in LÖVE, Godot 3, Phaser and Matter.js.
class ScriptedEnginesTest : public QObject {
    Q_OBJECT

    /// `heading` is the engine's in the manual. Null if it is not installed.
    static std::unique_ptr<EngineRun> engineCalled(const QString& heading)
    {
        std::unique_ptr<EngineRun> engine;
        QStringList command;
        if (heading == "LÖVE") {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "lua"}, ".lua");
            engine->copyHarness("love.lua", "main.lua");
            engine->copyHarness("love-conf.lua", "conf.lua");
            engine->writeSnippet(heading, "snippet.lua");
            command = {installedProgram("love"), "."};
        } else if (heading == "Godot 3") {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "godot3"}, ".tscn");
            engine->copyHarness("godot3.gd", "harness.gd");
            engine->write("project.godot", "config_version=4\n");
            engine->writeSnippet(heading, "snippet.gd");
            command = {
                installedProgram("godot3-server"), "--path", ".", "--fixed-fps", "60", "-s", "harness.gd"};
        } else {
            engine = std::make_unique<EngineRun>(ExportOptions{.format = "matter"}, ".json");
            engine->copyHarness("matter.js", "harness.js");
            engine->writeSnippet(heading, "snippet.js");
            command = {installedProgram("node"), "harness.js", nodeModules(),
                       heading == "Phaser" ? "phaser" : "matter"};
        }
        engine->setCommand(command);
        return command.contains("") ? nullptr : std::move(engine);
    }

    static void addEngineRows()
    {
        QTest::addColumn<QString>("heading");
        for (const char* heading : {"LÖVE", "Godot 3", "Phaser", "Matter.js"}) {
            QTest::newRow(heading) << heading;
        }
    }

#define ENGINE_OR_SKIP(heading)                                                                              \
    const std::unique_ptr<EngineRun> engine = engineCalled(heading);                                         \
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
        const bool isMatter = heading == "Phaser" || heading == "Matter.js";
        engine->addManyLevels(isMatter ? 1.05 : 0.4);
        engine->setShape(heading == "LÖVE" ? PieceShape::Convex : PieceShape::Rects);
        engine->addManyLevels(isMatter ? 1.05 : 0.4);
        QCOMPARE(engine->firstWrongQuery(), "");
    }

    void bodiesBehave_data() { addEngineRows(); }
    void bodiesBehave()
    {
        QFETCH(QString, heading);
        ENGINE_OR_SKIP(heading)
        engine->addLevel(playground());
        QCOMPARE(firstMisbehavingBody(*engine, heading == "LÖVE" || heading == "Godot 3"), "");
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
