#include "tests/library/WorldChecks.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Text.h"
#include "tileweld/formats/files/Replacing.h"

#include <tileweld/World.h>

#include <QTemporaryDir>
#include <QTest>

#include <climits>
#include <cmath>
#include <future>

using namespace tileweld;
using namespace tileweld::test;

class WorldTest : public QObject {
    Q_OBJECT

    /// "block" is 3×2 solid cells of 16 px. Its tiles are a block, a slope that rises to the right, and a
    /// slab.
    static World load(const std::string& name, const LoadOptions& options = {})
    {
        return World(projectFile("tests/maps/cases/" + name + ".tmx"), options);
    }

private slots:
    void theFirstUpdateAddsEveryOutline()
    {
        World world = load("block");
        const OutlineChanges first = world.update();
        QVERIFY(first.removed.empty());
        QCOMPARE(first.added.size(), 1U);
        const Outline& outline = first.added[0];
        QVERIFY(outline.id != 0 && outline.group == "solid" && !outline.isSensor);
        QCOMPARE(outline.kind, OutlineKind::Boundary);
        QCOMPARE(textOf(outline.points), "0,0 48,0 48,32 0,32 0,0");
        QCOMPARE(textOf({outline.before, outline.after}), "0,16 16,0");
        QVERIFY(world.update().added.empty());
    }

    void aCellChangesAtOnceAndTheCollisionAtTheUpdate()
    {
        World world = load("block");
        const OutlineId old = world.update().added.at(0).id;
        constexpr TileId mirroredSlope = 0x80000002;
        world.setTile(0, {2, 0}, mirroredSlope);
        QCOMPARE(world.tile(0, {2, 0}), mirroredSlope);
        QVERIFY(world.hitsPoint({46, 2}));

        const OutlineChanges changes = world.update();
        QVERIFY(!world.hitsPoint({46, 2}));
        QCOMPARE(changes.removed, std::vector{old});
        QVERIFY(changes.added.at(0).id != old);
        QCOMPARE(textOf(world.regions().at(0).outer), "0,0 32,0 48,16 48,32 0,32");
    }

    void anEditThatIsTakenBackChangesNothing()
    {
        World world = load("block");
        world.update();
        world.setTile(0, {1, 0}, 0);
        world.setTile(0, {1, 0}, 1);
        const OutlineChanges changes = world.update();
        QVERIFY(changes.removed.empty() && changes.added.empty());
    }

    void aGroupCanVanishAndReturn()
    {
        World world = load("block");
        world.update();
        for (int index = 0; index < 6; ++index) {
            world.setTile(0, {index % 3, index / 3}, 0);
        }
        const OutlineChanges emptied = world.update();
        QVERIFY(emptied.removed.size() == 1 && emptied.added.empty() && world.regions().empty());
        QVERIFY(!world.hitsPoint({8, 8}, "solid"));
        world.setTile(0, {0, 0}, 3);
        QCOMPARE(textOf(world.update().added.at(0).points), "0,8 16,8 16,16 0,16 0,8");
    }

    void linesHaveTheirKindAndGoStraightOnAtFreeEnds()
    {
        const std::vector<Outline> platforms = load("one-way-stacked").update().added;
        const auto floor = std::ranges::find(platforms, OutlineKind::OneWay, &Outline::kind);
        QVERIFY(floor != platforms.end());
        QVERIFY(floor->before.x < floor->points.front().x && floor->points.back().x < floor->after.x);
        QCOMPARE(floor->before.y, floor->points.front().y);
        QCOMPARE(load("polylines").update().added.at(0).kind, OutlineKind::Polyline);
    }

    void aFloorLeadsOntoAPlatformAndAnotherGroup()
    {
        QStringList found;
        for (const Outline& outline : World::fromPlan(planOf({"1123"})).update().added) {
            found.append(textOf({outline.before}) + " | " + textOf(outline.points) + " | " +
                         textOf({outline.after}));
        }
        found.sort();
        QCOMPARE(found, (QStringList{"0,0 | 32,0 48,0 | 80,0", "0,16 | 0,0 32,0 | 64,0",
                                     "16,0 | 48,0 64,0 64,16 48,16 48,1.60156 | 48,0",
                                     "32,0 | 32,1.60156 32,16 0,16 0,0 | 16,0"}));
    }

    void perTileOutlinesKeepToTheirOwnShapes()
    {
        WorldPlan plan = planOf({"1"});
        plan.tiles[0].push_back({{{0, 0}, {16, 0}, {4, 4}}});
        const std::vector<Outline> outlines =
            World::fromPlan(plan, {.method = MergeMethod::PerTile}).update().added;
        QCOMPARE(outlines.size(), 2U);
        QCOMPARE(textOf(outlines[0].points), "0,0 16,0 4,4 0,0");
        QCOMPARE(textOf({outlines[0].before, outlines[0].after}), "4,4 16,0");
        QCOMPARE(textOf({outlines[1].before, outlines[1].after}), "0,16 16,0");
    }

    void queriesCanLeaveOutOneWayLines()
    {
        const World world = World::fromPlan(planOf({"2", ".", "1"}));
        using enum OneWayMode;
        QVERIFY(world.hitsCircle({8, 0}, 2) && !world.hitsCircle({8, 0}, 2, {}, Ignore));
        QVERIFY(world.hitsRectangle({4, -1}, {9, 1}) && !world.hitsRectangle({4, -1}, {9, 1}, {}, FromAbove));
        QCOMPARE(world.castRay({8, -8}, {8, 99}, {}, Ignore).value().distance, 40);
        QCOMPARE(world.castRay({8, -8}, {8, 99}, {}, FromAbove).value().distance, 8);
        QVERIFY(world.castRay({8, 8}, {8, -8}) && !world.castRay({8, 8}, {8, -8}, {}, FromAbove));
        QCOMPARE(world.castBox({4, 4}, {8, -8}, {8, 99}).value().distance, 6);
        QCOMPARE(world.castBox({4, 4}, {8, -1}, {8, 99}).value().distance, 31);
        QCOMPARE(world.castCircle(2, {8, -8}, {8, 99}, {}, Ignore).value().distance, 38);
        QVERIFY(!world.castCircle(2, {8, 8}, {8, -8}) && world.castCircle(2, {8, 8}, {8, -8}, {}, Hit));
        QVERIFY(!world.castBox({4, 8}, {-8, 0}, {8, 1}));
    }

    void aPathFollowsTheDigging()
    {
        World world = World::fromPlan(planOf({".1.", ".1.", ".1."}));
        QVERIFY(world.findPath({8, 8}, {40, 8}, 4).empty());
        world.setTile(0, {1, 2}, 0);
        world.update();
        const std::vector<Vector> path = world.findPath({8, 8}, {40, 8}, 4);
        QVERIFY(path.size() > 3 && textOf({path.front(), path.back()}) == "8,8 40,8");
        QCOMPARE(std::ranges::max(path, {}, &Vector::y).y, 36);
        QVERIFY(world.findPath({8, 8}, {40, 8}, 9).empty() && world.findPath({NAN, 8}, {40, 8}, 4).empty());
        QVERIFY(world.findPath({24, 8}, {40, 8}, 4).empty());
        VERIFY_REFUSED(world.findPath({8, 8}, {40, 8}, 30), "does not fit");
        VERIFY_REFUSED(world.findPath({8, 8}, {40, 8}, NAN), "the limit is");
    }

    void queries()
    {
        const World world = load("block");
        QVERIFY(world.hitsPoint({0, 0}) && !world.hitsPoint({48, 0}) && !world.hitsPoint({NAN, 0}));
        QVERIFY(world.hitsCircle({51, 36}, 5) && !world.hitsCircle({51, 36}, 4.99));
        QVERIFY(world.hitsRectangle({48, 10}, {60, 50}) && !world.hitsRectangle({48.1, 10}, {60, 50}));
        QVERIFY(world.hitsRectangle({60, 10}, {48, 50}) && world.hitsRectangle({20, 20}, {10, 10}));
        QVERIFY(!world.hitsRectangle({8, 8}, {NAN, 9}) && !world.hitsRectangle({8, NAN}, {9, 9}));
        const RayContact contact = world.castRay({8, -10}, {8, 100}).value();
        QCOMPARE(textOf({contact.point, {std::abs(contact.normal.x), contact.normal.y}}), "8,0 0,-1");
        QVERIFY(contact.distance == 10 && contact.group == "solid");
        QVERIFY(!world.castRay({8, -10}, {8, -1}));
    }

    void aRayTellsWhatKindOfOutlineItHit()
    {
        for (const char* name : {"block", "polylines", "one-way-stacked"}) {
            World world = load(name);
            for (const Outline& outline : world.update().added) {
                const Vector start = outline.points[0];
                const Vector end = outline.points[1];
                const Vector middle{(start.x + end.x) / 2, (start.y + end.y) / 2};
                QCOMPARE(world.castRay(middle, middle, outline.group).value().kind, outline.kind);
            }
        }
    }

    void aSensorMayHaveNoShapesUntilTheGamePlacesOne()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = pathFromUtf8(folder.filePath("dry.tmx").toStdString());
        writeFileAtomically(
            file, R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <properties><property name="collision_border" type="bool" value="true"/></properties>
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
            <tile id="0"><objectgroup><object type="lava" width="8" height="8"/></objectgroup></tile></tileset>
            <layer name="a" width="1" height="1"><data encoding="csv">0</data></layer></map>)");
        World world(file, {.border = false, .sensorGroups = {"lava"}});
        QVERIFY(World(file).hitsPoint({-4, 4}) && !world.hitsPoint({-4, 4}));
        world.setTile(0, {0, 0}, 1);
        QVERIFY(world.update().added.at(0).isSensor);
    }

    void aSensorAnswersOnlyWhenItIsNamed()
    {
        World world = load("block", {.layerGroups = {{"ground", "lava"}}, .sensorGroups = {"lava"}});
        for (const auto& [group, isHit] : {std::pair{"", false}, {"solid", false}, {"lava", true}}) {
            QCOMPARE(world.hitsPoint({8, 8}, group), isHit);
            QCOMPARE(world.hitsCircle({8, 8}, 1, group), isHit);
            QCOMPARE(world.hitsRectangle({8, 8}, {9, 9}, group), isHit);
            QCOMPARE(world.castRay({8, -8}, {8, 8}, group).has_value(), isHit);
        }
        QVERIFY(world.update().added.at(0).isSensor && world.regions().at(0).isSensor);
    }

    void optionsOverrideTheMap()
    {
        QCOMPARE(load("block", {.method = MergeMethod::PerTile}).regions().size(), 6U);
        QCOMPARE(load("block", {.method = MergeMethod::PerTile}).update().added.size(), 6U);
        QVERIFY(load("block", {.ignoredLayers = {"ground"}}).regions().empty());
        QCOMPARE(
            textOf(load("block", {.border = true, .ignoredLayers = {"ground"}}).regions().at(0).holes.at(0)),
            "0,0 0,32 48,32 48,0");
        QVERIFY(load("hairline-gaps", {.weld = 1}).regions().size() < load("hairline-gaps").regions().size());
        const std::filesystem::path sample = projectFile("resources/samples/platformer.tmx");
        QVERIFY(!World(sample).hitsPoint({400, 480}));
        QVERIFY(World(sample, {.solidLayers = {"Backdrop"}}).hitsPoint({400, 480}));
        VERIFY_REFUSED(load("isometric", {.method = MergeMethod::Dots}), "orthogonal");
    }

    void cellsAreFoundOnAnyGrid()
    {
        World world = load("isometric");
        const Vector inFirstCell{80, 8};
        const CellPosition cell = world.cellAt(0, inFirstCell);
        QVERIFY(cell.x == 0 && cell.y == 0 && world.hitsPoint(inFirstCell));
        world.setTile(0, cell, 0);
        world.update();
        QVERIFY(!world.hitsPoint(inFirstCell));
    }

    void aCellsCentreLiesInThatCell()
    {
        QCOMPARE(textOf({load("block").cellCentre(0, {2, 1})}), "40,24");
        for (const char* name : {"isometric", "staggered", "hexagonal", "layers-overlap"}) {
            const World world = load(name);
            for (int index = 0; index < 25 * std::ssize(world.layerNames()); ++index) {
                const int layer = index / 25;
                const CellPosition cell{index % 5 - 2, index / 5 % 5 - 2};
                const CellPosition found = world.cellAt(layer, world.cellCentre(layer, cell));
                QVERIFY2(found.x == cell.x && found.y == cell.y, name);
            }
        }
        VERIFY_REFUSED(load("block").cellCentre(0, {INT_MAX, 0}), "the limit is ±4194304 px");
    }

    void anInfiniteMapGrowsAsFarAsTheLimit()
    {
        World world = load("infinite");
        QCOMPARE(world.layerNames(), (std::vector<std::string>{"ground", "next", "far away"}));
        const int layer = world.findLayer("next");
        world.update();
        for (const int far : {-262144, 262143}) {
            world.setTile(layer, {far, far}, 1);
            QVERIFY(!world.update().added.empty());
            QVERIFY(world.hitsPoint({far * 16.0 + 8, far * 16.0 + 8}));
        }
        VERIFY_REFUSED(world.setTile(layer, {262144, 0}, 1), "the limit is ±4194304 px");
        VERIFY_REFUSED(world.setTile(layer, {INT_MIN, INT_MAX}, 1), "the limit is ±4194304 px");
        QCOMPARE(world.tile(layer, {INT_MIN, INT_MAX}), 0U);
    }

    void anLdtkIntGridCanBeDug()
    {
        const std::filesystem::path project = projectFile("tests/maps/formats/worlds.ldtk");
        VERIFY_REFUSED(World{project}, "choose one with the option level: ");
        World world(project, {.level = "Surface/Start"});
        const int stone = world.findLayer("stone");
        const Vector point{4, 28};
        QVERIFY(world.hitsPoint(point));
        world.setTile(stone, world.cellAt(stone, point), 0);
        world.update();
        QVERIFY(!world.hitsPoint(point));
    }

    void badArgumentsAreRefusedAndChangeNothing()
    {
        World world = load("block");
        world.update();
        VERIFY_REFUSED(world.findLayer("Ground"),
                       R"(no tile layer is called "Ground"; the tile layers are "ground")");
        VERIFY_REFUSED(world.tile(1, {}), "block.tmx: there is no tile layer 1");
        VERIFY_REFUSED(world.setTile(-1, {}, 0), "there is no tile layer -1");
        VERIFY_REFUSED(world.setTile(0, {3, 0}, 1), R"(layer "ground", cell (3, 0): it is outside the map)");
        VERIFY_REFUSED(world.setTile(0, {0, 0}, 4), "no tileset has the tile 4");
        VERIFY_REFUSED(world.cellAt(0, {NAN, 0}), "the point is in no cell");
        world.setTile(0, {-1, 99}, 0);
        QVERIFY(world.update().removed.empty());

        VERIFY_REFUSED(load("absent"), "absent.tmx: there is no such file");
        VERIFY_REFUSED(load("block", {.solidLayers = {"Walls"}}), R"(there are "layer:ground")");
        VERIFY_REFUSED(load("block", {.weld = NAN}), "weld");
        VERIFY_REFUSED(load("block", {.layerGroups = {{"ground", " "}}}), "has no name");
    }

    void aMissingFileIsAnErrorOnlyIfItCouldCollide()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = pathFromUtf8(folder.filePath("höhle.tmx").toStdString());
        writeFileAtomically(
            file, R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" source="lost.tsx"/>
            <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
        VERIFY_REFUSED(World{file}, "lost.tsx");
        QVERIFY(World(file, {.ignoredLayers = {"a"}}).warnings().at(0).find("lost.tsx") != std::string::npos);
    }

    void aFailedUpdateKeepsTheCollisionAndCanBeMended()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = pathFromUtf8(folder.filePath("far.tmx").toStdString());
        writeFileAtomically(
            file, R"(<map orientation="orthogonal" width="200" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="t" tilewidth="16" tileheight="16">
            <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>
            <tile id="1"><objectgroup><object x="4194000" width="16" height="16"/></objectgroup></tile></tileset>
            <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>)");
        World world(file);
        world.update();
        world.setTile(0, {0, 0}, 0);
        world.setTile(0, {199, 0}, 2);
        VERIFY_REFUSED(world.update(), "the limit is");
        QVERIFY(world.hitsPoint({8, 8}));
        world.setTile(0, {199, 0}, 0);
        QCOMPARE(world.update().removed.size(), 1U);
        QVERIFY(!world.hitsPoint({8, 8}));
    }

    void manyThreadsMayQueryOneWorld()
    {
        const World world(projectFile("resources/samples/platformer.tmx"));
        const auto survey = [&world] {
            auto sum = static_cast<double>(world.regions().size());
            for (int step = 0; step < 300; ++step) {
                const double x = 4 * step;
                sum += world.castRay({x, 0}, {x, 768}).value().distance +
                       (world.hitsCircle({x, 400}, 20) ? 1 : 0);
            }
            return sum;
        };
        std::array results{std::async(std::launch::async, survey), std::async(std::launch::async, survey)};
        const double expected = survey();
        QVERIFY(results[0].get() == expected && results[1].get() == expected);
    }
};

TILEWELD_TEST(WorldTest)
#include "WorldTest.moc"
