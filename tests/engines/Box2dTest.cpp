#include "tests/engines/EngineRun.h"
#include "tests/engines/Programs.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Shapes.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The C header, compiled with the manual's snippets and run in Box2D and Chipmunk.
class Box2dTest : public QObject {
    Q_OBJECT

    const QString m_cxx = compilerWith("c++", "box2d/box2d.h");

    static void build(EngineRun& engine, const QString& heading, const QString& harness, QStringList command,
                      Manual manual = Manual::Current)
    {
        QString includes;
        QString list;
        for (int index = 0; index < engine.levelCount(); ++index) {
            includes += QString("#include \"level%1.h\"\n").arg(index);
            list += QString("&level%1_collision, ").arg(index);
        }
        engine.write("level.h", "#include \"level0.h\"\n");
        engine.write("levels.h",
                     (includes + "static const TileweldCollision* levels[] = {" + list + "};\n").toUtf8());
        engine.writeSnippet(heading, "snippet.h", manual);
        engine.copyHarness(harness, harness);
        command.insert(1, harness);
        engine.run(command << "-Wall" << "-Wextra" << "-Wpedantic" << "-Werror" << "-o" << "harness");
        engine.setCommand({"./harness"});
    }

    void buildForBox2d(EngineRun& engine) const
    {
        build(engine, "Box2D 2.4", "box2d.cc", {m_cxx, "-std=c++17", "-lbox2d"});
    }

    static Level withUnmergedShapes(Level level)
    {
        GroupOutline shapes{.name = "solid"};
        forEachShape(level.map, [&](const Shape& shape) {
            if (shape.kind == ShapeKind::Area && shape.group == shapes.name) {
                shapes.polygons.addPolygon(shape.points);
            }
        });
        level.outlines = {shapes};
        return level;
    }

private slots:
    void init()
    {
        if (m_cxx.isEmpty()) {
            QSKIP("Box2D is not installed");
        }
    }

    void pointQueriesAgreeAndShapesSuitVersion3_data()
    {
        QTest::addColumn<PieceShape>("shape");
        QTest::addColumn<double>("marginPx");
        QTest::newRow("chains") << PieceShape::Outline << 0.4;
        QTest::newRow("polygons") << PieceShape::Convex << 1.0;
    }

    void pointQueriesAgreeAndShapesSuitVersion3()
    {
        QFETCH(PieceShape, shape);
        QFETCH(double, marginPx);
        EngineRun engine({.format = "box2d", .shape = shape}, ".h");
        engine.addManyLevels(marginPx);
        buildForBox2d(engine);
        QCOMPARE(engine.firstWrongQuery(), "");
        QCOMPARE(engine.answers("version3"), std::vector<std::int64_t>(manyLevels().size(), 0));
    }

    void bodiesBehaveAndSnagOnlyOnSeparateTiles()
    {
        EngineRun engine({.format = "box2d"}, ".h");
        engine.addLevel(playground());
        engine.setShape(PieceShape::Convex);
        engine.addLevel(withUnmergedShapes(playground()));
        buildForBox2d(engine);
        QCOMPARE(firstMisbehavingBody(engine, true), "");

        // Dropped from several heights, since it is the small sinking on landing that catches a seam.
        std::array<int, 2> snags{};
        for (const int level : {0, 1}) {
            std::vector<Throw> slides(40);
            for (int height = 0; height < 40; ++height) {
                slides[height] = {{500, 154.0 - height}, {300, 0}, level};
            }
            for (const Vec2 end : engine.landings(slides)) {
                snags.at(level) += std::abs(end.x - (500 + 4 * 300)) > 2 ? 1 : 0;
            }
        }
        QCOMPARE(snags[0], 0);
        QVERIFY(snags[1] > 0);
    }

    void onlyAStepStopsASlidingBox()
    {
        EngineRun engine({.format = "box2d"}, ".h");
        addJointedFloors(engine);
        buildForBox2d(engine);
        QCOMPARE(floorsThatSnag(engine), QStringList{"step"});
    }

    void objectsAndMaterialsArrive()
    {
        EngineRun engine({.format = "box2d"}, ".h");
        engine.addLevel(furnishedLevel());
        buildForBox2d(engine);
        QCOMPARE(firstWrongFurnishing(engine), "");
    }

    void theReleasedSnippetStillWorks()
    {
        EngineRun engine({.format = "box2d"}, ".h");
        engine.addLevel(playground());
        engine.addLevel(furnishedLevel());
        engine.addManyLevels(0.4);
        build(engine, "Box2D 2.4", "box2d.cc", {m_cxx, "-std=c++17", "-lbox2d", "-DRELEASED_SNIPPET"},
              Manual::Released);
        QCOMPARE(engine.firstWrongQuery(), "");
        QCOMPARE(firstMisbehavingBody(engine, true), "");
    }

    void twoLevelsNeverBecomeOne()
    {
        const EngineRun engine({}, ".h");
        const auto compileTogether = [&](const std::string& first, const std::string& second,
                                         const Level& other) {
            const Level& one = jointedFloors().front();
            engine.write(
                "a.h",
                exportCollision(one.map, one.outlines, {.title = first, .format = "box2d"}).bytes.c_str());
            engine.write("b.h",
                         exportCollision(other.map, other.outlines, {.title = second, .format = "box2d"})
                             .bytes.c_str());
            engine.write("both.cc", "#include \"a.h\"\n#include \"b.h\"\n");
            engine.run({m_cxx, "-fsyntax-only", "both.cc"});
            return engine.run({m_cxx, "-E", "both.cc"});
        };
        QCOMPARE(compileTogether("洞窟", "町", playground()).count("TileweldCollision u"), 2);
        QCOMPARE(compileTogether("cave", "cave", jointedFloors().front()).count("cave_collision"), 1);
        try {
            QFAIL(qPrintable(compileTogether("cave", "cave", playground())));
        } catch (const std::runtime_error& refusal) {
            QVERIFY(QString(refusal.what()).contains("Two different levels are called cave"));
        }
    }

    void namesStayText()
    {
        EngineRun engine({.format = "box2d"}, ".h");
        engine.addLevel(hostileNames());
        buildForBox2d(engine);
        QCOMPARE(engine.spelledNames(), namesRunTogether(hostileNames()));
    }

    void chipmunkAgreesAndSlides()
    {
        const QString compiler = compilerWith("c", "chipmunk/chipmunk.h");
        if (compiler.isEmpty()) {
            QSKIP("Chipmunk is not installed");
        }
        for (const PieceShape shape : {PieceShape::Outline, PieceShape::Convex}) {
            EngineRun engine({.format = "box2d", .shape = shape, .pixelsPerUnit = 1}, ".h");
            engine.addManyLevels(0.05);
            build(engine, "Chipmunk", "chipmunk.c", {compiler, "-std=c99", "-lchipmunk", "-lm"});
            QCOMPARE(engine.firstWrongQuery(), "");
            build(engine, "Chipmunk", "chipmunk.c", {compiler, "-std=c99", "-lchipmunk", "-lm"},
                  Manual::Released);
            QCOMPARE(engine.firstWrongQuery(), "");
        }
        EngineRun engine({.format = "box2d", .pixelsPerUnit = 1}, ".h");
        addJointedFloors(engine);
        build(engine, "Chipmunk", "chipmunk.c", {compiler, "-std=c99", "-lchipmunk", "-lm"});
        QCOMPARE(floorsThatSnag(engine), QStringList{"step"});
    }
};

TILEWELD_TEST(Box2dTest)
#include "Box2dTest.moc"
