#include "tests/collision/problems/ProblemMaps.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/MapFile.h"

#include <QTest>

#include <numbers>

using namespace tileweld;
using namespace tileweld::test;

class ProblemsTest : public QObject {
    Q_OBJECT

    static MapObject ball(double x, double y, double size)
    {
        MapObject shape = rectangleShape(x, y, size, size);
        shape.shape = ObjectShape::Ellipse;
        return shape;
    }

private slots:
    void samplesAreTidy()
    {
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator(projectFile("resources/samples"))) {
            if (entry.path().extension() == ".tmx") {
                QCOMPARE(problemLines(readMap(entry.path()).map), "");
                ++count;
            }
        }
        QVERIFY(count > 0);
    }

    void blamesGapsOnTheShortBox()
    {
        const Map map = tiledMap({{wholeBlock()}, {rectangleShape(0, 0, 15.6, 16)}}, {"12221"});
        QCOMPARE(problemLines(map), "gap: tile 1's box is 0.4 px short: 3 gaps");
        const Vec2 first = findProblems(map).front().places.front().middle();
        QVERIFY(std::abs(first.x - 31.8) < 0.01 && first.y == 8);
    }

    void followsFlipsAndGroupsTilesThatAreAlike()
    {
        const MapObject box = rectangleShape(0, 0, 15.6, 16);
        Map map = tiledMap({{wholeBlock()}, {box}, {box}}, {"12131"});
        map.layers[0].as<TileLayer>()->cells.set({3, 0}, 3 | flipHorizontal);
        QCOMPARE(problemLines(map), "gap: tile 1's box (and 1 like it) is 0.4 px short: 2 gaps");
    }

    void findsWedgesAndGapsOfAWholePixel()
    {
        QCOMPARE(problemLines(tiledMap({{polygonShape({{0, 0}, {15.5, 0}, {16, 16}, {0, 16}})}}, {"111"})),
                 "gap: tile 0's polygon is 0.5 px short: 2 gaps");
        QCOMPARE(problemLines(tiledMap({{rectangleShape(0, 0, 15, 16)}}, {"111"})),
                 "gap: tile 0's box is 1 px short: 2 gaps");
    }

    void findsGapsBetweenObjectsAndLayers()
    {
        QCOMPARE(
            problemLines(objectMap({rectangleShape(0, 0, 40, 9), rectangleShape(40.25, 0, 40, 9)})),
            "gap: object 2 on layer \"collision\" does not line up with object 1 on layer \"collision\": "
            "1 gap of 0.25 px");
        Map map = tiledMap({{wholeBlock()}}, {"1."});
        addTileLayer(map, {".1"}, "more").offset = {0.5, 0};
        QCOMPARE(problemLines(map), "gap: layer \"more\" is offset by part of a pixel: 1 gap of 0.5 px");
    }

    void findsWhereLinesFailToMeet()
    {
        const auto platform = [](double y, double width) {
            return withSetting(rectangleShape(0, y, width, 4), "one_way", "true");
        };
        QCOMPARE(problemLines(tiledMap({{platform(0, 15.5)}, {wholeBlock()}}, {"1112"})),
                 "gap: tile 0's box is 0.5 px short: 3 gaps");
        QCOMPARE(problemLines(tiledMap({{platform(0.5, 16)}, {wholeBlock()}}, {"2112"})),
                 "step: tile 0's box is 0.5 px short: 2 steps");
        QCOMPARE(problemLines(tiledMap({{platform(0, 16)}, {wholeBlock()}}, {"2112", "2..2", "2112"})), "");
        QCOMPARE(problemLines(objectMap({polylineShape({{0, 0}, {50, 0}, {50, 50}, {0, 50}, {0, 0.5}})})),
                 "gap: object 1 on layer \"collision\" is drawn with 1 gap of 0.5 px");
    }

    void findsSlivers()
    {
        QCOMPARE(problemLines(
                     tiledMap({{wholeBlock()}, {rectangleShape(0, 0, 15.75, 16)}}, {"111", "121", "111"})),
                 "sliver-hole: tile 1's box is 0.25 px short: 1 sliver hole");
        QCOMPARE(problemLines(tiledMap({{rectangleShape(4, 4, 8, 0.25)}}, {"11"})),
                 "sliver-polygon: tile 0 is drawn with 2 sliver polygons of up to 0.25 px");
    }

    void findsSteps()
    {
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {rectangleShape(0, -0.25, 16, 16.25)}}, {"121"})),
                 "step: tile 1's box is 0.25 px over the edge: 2 steps");
        QCOMPARE(problemLines(
                     tiledMap({{rectangleShape(0, 8, 16, 8)}, {rectangleShape(0, 8.5, 16, 7.5)}}, {"121"})),
                 "step: tile 1 does not line up with tile 0: 2 steps of up to 0.5 px");
        QCOMPARE(
            problemLines(tiledMap({{rectangleShape(0, 8, 16, 8)}, {rectangleShape(0, 9, 16, 7)}}, {"12"})),
            "step: tile 0 does not line up with tile 1: 1 step of 1 px");
        const MapObject lipped = polygonShape({{0, 15.5}, {16, 0}, {16, 16}, {0, 16}});
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {lipped}}, {".21", "111"})),
                 "step: tile 1's polygon is 0.5 px short: 1 step");
    }

    void findsWholePixelStepsInWallsButNotAtProps()
    {
        const auto wall = [](const MapObject& first, const MapObject& second) {
            return problemLines(tiledMap({{first}, {second}}, {"1", "2", "1"}));
        };
        QCOMPARE(wall(wholeBlock(), rectangleShape(0, 0, 15, 16)),
                 "step: tile 1's box is 1 px short: 2 steps");
        QCOMPARE(wall(rectangleShape(0, 0, 8, 16), rectangleShape(0, 0, 7, 16)),
                 "step: tile 0 does not line up with tile 1: 2 steps of up to 1 px");
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {rectangleShape(0, 0, 16, 15)}}, {"121"})),
                 "step: tile 1's box is 1 px short: 2 steps");
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {rectangleShape(1, 2, 14, 14)}}, {"2", "1"})), "");
    }

    void findsFaultyShapes()
    {
        QCOMPARE(problemLines(tiledMap({{rectangleShape(0, 0, 15.5, 16)}}, {"1.1"})),
                 "near-miss: tile 0's box is 0.5 px short: 2 places");
        QCOMPARE(problemLines(tiledMap({{wholeBlock(), rectangleShape(3, 3, 0, 5)}}, {"1"})),
                 "no-area: tile 0's box has no area: 1 place");
        for (const MapObject& bow : {polygonShape({{0, 0}, {16, 16}, {16, 0}, {0, 16}}),
                                     polygonShape({{0, 0}, {8, 8}, {16, 16}, {16, 0}, {8, 8}, {0, 16}})}) {
            const Problem problem = findProblems(objectMap({bow})).front();
            QCOMPARE(problem.kind, ProblemKind::SelfCrossing);
            QCOMPARE(problem.places.front().from, (Vec2{8, 8}));
        }
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {rectangleShape(3, 3, 0, 5)}}, {"1"})), "");
    }

    void findsSeamsOnlyBetweenBlockingGroups()
    {
        const auto beside = [](const std::string& group) {
            return tiledMap({{wholeBlock()}, {withSetting(wholeBlock(), "collision_group", group)}}, {"121"});
        };
        QCOMPARE(problemLines(beside("ice")),
                 "seam: the blocking groups \"ice\" and \"solid\" share an edge: 2 seams");
        QCOMPARE(problemLines(beside("water")), "");
    }

    void sensorsHaveGapsButNoSteps()
    {
        const auto water = [](double y, double width) {
            return std::vector{withSetting(rectangleShape(0, y, width, 16 - y), "collision_group", "water")};
        };
        QCOMPARE(problemLines(tiledMap({water(8, 16), water(8.5, 16)}, {"12.", "..1"})), "");
        QCOMPARE(problemLines(tiledMap({water(8, 15.5)}, {"11"})),
                 "gap: tile 0's box is 0.5 px short: 1 gap");
    }

    void notesCornersAndMixedLayers()
    {
        Map map = tiledMap({{wholeBlock()}, {}}, {"12", ".1"});
        QCOMPARE(problemLines(map), "corner-contact: walls of \"solid\" meet only at a corner: 1 place\n"
                                    "mixed-layer: on layer \"ground\", 1 of 3 tiles does not collide");
        QCOMPARE(findProblems(map).back().places.front().from, (Vec2{24, 8}));
        map.tilesets[0].tileset.edit().tiles[1].properties = oneProperty("collides", "false");
        QCOMPARE(findProblems(map).size(), 1);
    }

    void findsEdgesTooShortForTheStrictestTarget()
    {
        const Map map = objectMap({polygonShape({{0, 0}, {19.75, 0}, {20, 0.25}, {20, 20}, {0, 20}})});
        const std::vector<EdgeLimit> limits{{"fine", 0.1}, {"coarse", 0.5}};
        QCOMPARE(problemLines(map, std::span(limits).first(1)), "");
        QCOMPARE(problemLines(map, limits),
                 "short-edge: object 1 on layer \"collision\" is drawn with 1 edge too short for coarse");
    }

    void leavesCurvesAlone()
    {
        for (const double size : {4.0, 16.0, 50.0, 300.0, 2000.0}) {
            for (const double height : {0.0, 0.3, -0.3}) {
                QCOMPARE(
                    problemLines(objectMap({rectangleShape(-9, 0, 3000, 9), ball(0, -size - height, size)})),
                    "");
            }
        }
        for (const int steps : {4, 8, 30}) {
            std::vector<Vec2> arc{{16, 16}};
            for (int step = 0; step <= steps; ++step) {
                const double angle = std::numbers::pi / 2 * step / steps;
                arc.push_back({16 - 16 * std::cos(angle), 16 - 16 * std::sin(angle)});
            }
            QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {polygonShape(arc)}}, {"121.21", "111111"})), "");
        }
    }

    void aSlopeRunsOnIntoAnotherBlockingGroupButNotIntoTheBorder()
    {
        const MapObject low = polygonShape({{0, 1}, {16, 0.5}, {16, 16}, {0, 16}});
        const MapObject high = polygonShape({{0, 0.5}, {16, 0}, {16, 16}, {0, 16}});
        const QString icy =
            problemLines(tiledMap({{low}, {withSetting(high, "collision_group", "ice")}}, {"12"}));
        QVERIFY2(icy.contains("share an edge") && !icy.contains("px short"), qPrintable(icy));

        Map alone = tiledMap({{high}}, {"..", "1."});
        QVERIFY(problemLines(alone).contains("px short"));
        alone.properties = oneProperty("collision_border", "true");
        QVERIFY2(problemLines(alone).contains("px short"), qPrintable(problemLines(alone)));
    }

    void leavesSlopesAndStairsAlone()
    {
        for (const double rise : {0.5, 1.0, 2.0}) {
            std::vector<std::vector<MapObject>> tiles{{wholeBlock()}};
            for (int part = 0; part < 3; ++part) {
                const double left = (3 - part) * rise;
                tiles.push_back({polygonShape({{0, left}, {16, left - rise}, {16, 16}, {0, 16}})});
            }
            QCOMPARE(problemLines(tiledMap(tiles, {"2341"})), "");
        }
        std::vector<Vec2> traced{{16, 16}, {0, 16}};
        for (int step = 0; step < 4; ++step) {
            traced.insert(traced.end(), {{step * 4.0, 15.0 - step}, {step * 4.0 + 4, 15.0 - step}});
        }
        QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {polygonShape(traced)}}, {".2.", "111"})), "");
    }

    void leavesDeliberateShapesAlone()
    {
        const MapObject keyhole = polygonShape(
            {{0, 0}, {16, 0}, {16, 16}, {0, 16}, {0, 0}, {4, 4}, {4, 12}, {12, 12}, {12, 4}, {4, 4}});
        for (const MapObject& shape : {rectangleShape(1, 1, 14, 14), rectangleShape(7, 0, 1, 16), keyhole,
                                       polygonShape({{0, 16}, {8, 0.4}, {16, 16}})}) {
            QCOMPARE(problemLines(tiledMap({{wholeBlock()}, {shape}}, {"22", "11"})), "");
        }
    }

    void judgesEachMethodByWhatItNeeds()
    {
        Map tidy = tiledMap({{wholeBlock()}}, {"11", "11"});
        Map sloppy = tiledMap({{rectangleShape(0, 0, 15.6, 16)}}, {"11"});
        tidy.properties = sloppy.properties = oneProperty("collision_method", "per-tile");
        QCOMPARE(problemLines(tidy), "");
        QCOMPARE(problemLines(sloppy), "gap: tile 0's box is 0.4 px short: 1 gap");
        tidy.properties = sloppy.properties = oneProperty("collision_method", "dots");
        QCOMPARE(problemLines(tidy), "");
        QCOMPARE(problemLines(sloppy), "near-miss: tile 0's box is 0.4 px short: 2 places");
        sloppy.properties = oneProperty("collision_weld", "0.4");
        QCOMPARE(problemLines(sloppy), "");
    }

    void kindsCanBeTurnedOff()
    {
        Map map = tiledMap({{rectangleShape(0, 0, 15.6, 16)}, {}}, {"112"});
        map.properties = oneProperty("Collision Ignored Problems", "later, Mixed_Layer");
        QCOMPARE(findProblems(map).size(), 1);
        QCOMPARE(unknownProblemKinds(map).size(), 1);
        setProblemIgnored(map, ProblemKind::Gap, true);
        QCOMPARE(problemLines(map), "");
        setProblemIgnored(map, ProblemKind::MixedLayer, false);
        QCOMPARE(map.properties.front().text(), "gap, later");
    }

    void listsAreBoundedButCountsAreNot()
    {
        std::vector<MapObject> objects(1300);
        for (int index = 0; index < std::ssize(objects); ++index) {
            objects[index] = rectangleShape(index * 10, 0, 9.5, 10);
        }
        const std::vector<Problem> problems = findProblems(objectMap(objects));
        QCOMPARE(problems.size(), 101);
        QCOMPARE(problems.back().places.size(), Problem::mostPlaces);
        std::size_t gaps = 0;
        for (const Problem& problem : problems) {
            gaps += problem.count;
        }
        QCOMPARE(gaps, 1299);
    }

    void missesNoGapInARandomWall()
    {
        for (unsigned seed = 0; seed < scaledByEffort(20); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            const double turn = random.between(0, 360);
            const Transform rotation = Transform::rotation(turn);
            std::vector<MapObject> bricks;
            double left = 0;
            for (int index = 0; index < 40; ++index) {
                MapObject& brick = bricks.emplace_back(rectangleShape(0, 0, random.between(4, 60), 30));
                brick.position = rotation(Vec2{left, 0});
                brick.rotation = turn;
                left += brick.size.x + (index % 2 == 0 ? random.between(0.03, 0.95) : random.between(1.1, 3));
            }
            const std::vector<Problem> problems = findProblems(objectMap(bricks));
            QCOMPARE(problems.size(), 20);
            QCOMPARE(problems.back().kind, ProblemKind::Gap);
        }
    }

    void stopsWhenCancelled()
    {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 findProblems(tiledMap({{wholeBlock()}}, {"1"}), {}, {}, {}, &progress));
    }
};

TILEWELD_TEST(ProblemsTest)
#include "ProblemsTest.moc"
