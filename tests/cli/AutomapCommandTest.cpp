#include "tests/cli/CommandFixture.h"
#include "tests/support/TestRegistry.h"

#include <QRegularExpression>

using namespace tileweld;
using namespace tileweld::test;

class AutomapCommandTest : public QObject, CommandFixture {
    Q_OBJECT

private slots:
    void init() { makeFolder(); }

    void automapGivesAnLdtkProjectItsArtAndConvertKeepsItsBytes()
    {
        std::filesystem::copy(projectFile("resources/samples/moss-caves"), scratch("moss"));
        const QByteArray finished = contentOf("moss/moss-caves.ldtk");
        QCOMPARE(run("convert moss/moss-caves.ldtk moss/copy.ldtk").status, 0);
        QCOMPARE(contentOf("moss/copy.ldtk"), finished);

        const QString bare = QString(finished).replace(
            QRegularExpression(R"("autoLayerTiles": \[\n[^\t]*(\t+\{ "px".*\n)+\t+\])"),
            R"("autoLayerTiles": [])");
        QVERIFY(bare != finished && !bare.contains(R"("d": [59,)"));
        overwrite("moss/bare.ldtk", bare.toUtf8());
        QCOMPARE(run("automap moss/bare.ldtk -o moss/art.ldtk").status, 0);
        QCOMPARE(contentOf("moss/art.ldtk"), finished);

        // The slopes of its tileweld.json go with it.
        std::filesystem::create_directory(scratch("elsewhere"));
        QCOMPARE(run("convert moss/moss-caves.ldtk elsewhere/copy.ldtk").status, 0);
        QCOMPARE(infoOf("elsewhere/copy.ldtk")["area"].toDouble(),
                 infoOf("moss/copy.ldtk")["area"].toDouble());
        QCOMPARE(run("convert moss/moss-caves.ldtk one.ldtk --level Grotto").status, 2);
    }

    void automapGivesASketchItsTilesAndCollision()
    {
        std::filesystem::copy(projectFile("tests/maps/automap"), scratch("auto"));
        const Outcome outcome = run("automap auto/sketch.tmx -o one.tmx");
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(infoOf("one.tmx")["area"].toDouble(), 16.0 * 256);
        QCOMPARE(contentOf("one.tmx").count("name=\"pair\""), 8);
        QCOMPARE(run("automap auto/sketch.tmx -o two.tmx --seed 0").status, 0);
        QCOMPARE(contentOf("two.tmx"), contentOf("one.tmx"));
        QCOMPARE(run("automap auto/sketch.tmx -o two.tmx --seed 1").status, 0);
        QVERIFY(contentOf("two.tmx") != contentOf("one.tmx"));
        QCOMPARE(run("automap auto/sketch.tmx -o auto/sketch.tmx --rules auto/ground.tmx").status, 0);
        QVERIFY(contentOf("auto/sketch.tmx").contains("Ground") &&
                !contentOf("auto/sketch.tmx").contains("pair"));
    }

    void automapLosesNothingToBadRules()
    {
        std::filesystem::copy(projectFile("tests/maps/automap"), scratch("auto"));
        const QByteArray sketch = contentOf("auto/sketch.tmx");
        QCOMPARE(run("automap auto/sketch.tmx -o auto/ground.tmx").status, 2);
        QCOMPARE(run("automap auto/sketch.tmx -o out.tmx --seed 1.5").status, 2);
        QVERIFY(run("automap platformer.tmx -o out.tmx").errors.contains("there is no rules.txt"));

        overwrite("auto/legacy.tmx", contentOf("auto/legacy.tmx").replace("shapes.tsx", "gone.tsx"));
        QCOMPARE(run("automap auto/sketch.tmx -o auto/sketch.tmx").status, 2);
        QCOMPARE(contentOf("auto/sketch.tmx"), sketch);
        const Outcome partial = run("automap auto/sketch.tmx -o part.tmx");
        QCOMPARE(partial.status, 1);
        QVERIFY(partial.errors.contains("legacy.tmx: layer \"input_Ground\", cell (0, 0): the tileset"));
        QVERIFY(contentOf("part.tmx").contains("Ground"));

        overwrite("auto/more.txt", "rules.txt");
        const Outcome cycle = run("automap auto/sketch.tmx -o out.tmx");
        QCOMPARE(cycle.status, 2);
        QVERIFY(cycle.errors.contains("more.txt: line 1: the list \"rules.txt\" includes itself"));
        QVERIFY(!exists(scratch("out.tmx")));
    }
};

TILEWELD_TEST(AutomapCommandTest)
#include "AutomapCommandTest.moc"
