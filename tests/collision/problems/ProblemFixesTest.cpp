#include "tests/collision/problems/ProblemMaps.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/formats/MapFile.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class ProblemFixesTest : public QObject {
    Q_OBJECT

    /// The titles of the first problem's fixes, each with whatever it leaves.
    static QString outcomes(const Map& map)
    {
        QStringList lines;
        for (const ProblemFix& fix : safeFixes(map, findProblems(map).at(0))) {
            const QString left = problemLines(fix.apply(map));
            lines.append(QString::fromStdString(fix.title) + (left.isEmpty() ? "" : " -> " + left));
        }
        return lines.join('\n');
    }

    /// Takes the first fix on offer, again and again.
    static Map mended(Map map)
    {
        for (int round = 0; round < 30; ++round) {
            std::vector<ProblemFix> fixes;
            for (const Problem& problem : findProblems(map)) {
                if (fixes = safeFixes(map, problem); !fixes.empty()) {
                    break;
                }
            }
            if (fixes.empty()) {
                break;
            }
            map = fixes.front().apply(map);
        }
        return map;
    }

    static std::size_t countOf(const Map& map, ProblemKind first, ProblemKind last)
    {
        std::size_t count = 0;
        for (const Problem& problem : findProblems(map)) {
            count += problem.kind >= first && problem.kind <= last ? problem.count : 0;
        }
        return count;
    }

    /// Four tiles of 64×32 with that outline, each drawn with its own errors, in random cells.
    static Map handDrawn(RandomMaps& random, Orientation orientation, const std::vector<Vec2>& outline,
                         int imageHeight, int rowCount)
    {
        std::vector<std::vector<MapObject>> tiles;
        for (int tile = 0; tile < 4; ++tile) {
            std::vector<Vec2> points = outline;
            for (Vec2& point : points) {
                point = point + Vec2{random.between(-0.8, 0.8), random.between(-0.8, 0.8)};
            }
            tiles.push_back({polygonShape(points)});
        }
        std::vector<std::string> rows(rowCount, "123412");
        for (std::string& row : rows) {
            std::ranges::generate(row.begin() + 4, row.end(),
                                  [&] { return static_cast<char>('1' + random.below(4)); });
            std::rotate(row.begin(), row.begin() + random.below(6), row.end());
        }
        Map map = tiledMap(tiles, rows, 64);
        map.grid.orientation = orientation;
        map.grid.tileHeight = 32;
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.tileHeight = tileset.image.height = imageHeight;
        return map;
    }

private slots:
    void snapsOrWeldsAShortBox()
    {
        const Map map = readMap(projectFile("tests/maps/cases/hairline-gaps.tmx")).map;
        QCOMPARE(outcomes(map), "Snap tile 0 to the edge\nSet the weld to 0.25 px");
        const MapObject box = mended(map).tilesets[0].tileset->tiles.at(0).shapes.at(0);
        QCOMPARE(box.shape, ObjectShape::Rectangle);
        QCOMPARE(box.position, Vec2{});
        QCOMPARE(box.size, (Vec2{16, 16}));
    }

    void keepsATurnedBoxAndAMarginOfWholePixels()
    {
        MapObject turned = rectangleShape(15.5, 1, 15, 15.5);
        turned.rotation = 90;
        const MapObject box =
            mended(tiledMap({{turned}}, {"11"})).tilesets[0].tileset->tiles.at(0).shapes.at(0);
        turned.position = {16, 1};
        turned.size = {15, 16};
        QCOMPARE(box, turned);
    }

    void closesAStepOfAWholePixelInAWall()
    {
        const Map map = tiledMap({{wholeBlock()}, {rectangleShape(0, 0, 15, 16)}}, {"1", "2", "1"});
        QCOMPARE(outcomes(map), "Snap tile 1 to the edge\nSet the weld to 1 px");
    }

    void takesInNeighboursThatWouldBeLeftOut()
    {
        // Mending one alone would make a step where they are now level.
        const Map map =
            tiledMap({{rectangleShape(0, 0.5, 16, 15.5)}, {rectangleShape(0, 0.5, 16, 8.5)}}, {"112"});
        QCOMPARE(outcomes(map), "Snap 2 tiles to the edge\nSet the weld to 0.5 px");
    }

    void offersNoWeldThatWouldBendACurve()
    {
        const MapObject curve =
            polygonShape({{0, 16}, {0.3, 13}, {1.2, 10}, {4.7, 4.7}, {10, 1.2}, {16, 0}, {16, 16}});
        QCOMPARE(outcomes(tiledMap({{rectangleShape(0, 0, 15.5, 16)}, {curve}}, {"11.2"})),
                 "Snap tile 0 to the edge");
    }

    void linesUpHeightsObjectsAndLayers()
    {
        QCOMPARE(
            outcomes(tiledMap({{rectangleShape(0, 8, 16, 8)}, {rectangleShape(0, 8.7, 16, 7.3)}}, {"121"})),
            "Line up tile 1");
        QCOMPARE(outcomes(objectMap({rectangleShape(0, 0, 40, 9), rectangleShape(40.25, 0, 40, 9)})),
                 "Round object 2 to whole pixels");
        Map map = tiledMap({{wholeBlock()}}, {"1."});
        addTileLayer(map, {".1"}, "more").offset = {0.25, 0};
        QCOMPARE(outcomes(map), "Round the offset to whole pixels");
    }

    void refusesToHideAGapByWideningIt()
    {
        const Map map = tiledMap({{rectangleShape(3, 3, 5.4, 10), rectangleShape(8.6, 3, 4.4, 10)}}, {"1"});
        QCOMPARE(outcomes(map), "");
    }

    void removesAnEmptyShapeUnlessTheCellWouldFill()
    {
        QCOMPARE(outcomes(tiledMap({{rectangleShape(3, 3, 0, 0), wholeBlock(), rectangleShape(5, 5, 2, 0)}},
                                   {"1"})),
                 "Remove the empty shape");
        QCOMPARE(outcomes(objectMap({wholeBlock(), rectangleShape(3, 3, 0, 9)})), "Remove the empty shape");
        Map solid = tiledMap({{rectangleShape(3, 3, 0, 0)}}, {"1"});
        solid.layers[0].properties = oneProperty("collides", "true");
        QCOMPARE(outcomes(solid), "");
    }

    void mendsDiamondsDrawnByHand()
    {
        for (unsigned seed = 0; seed < scaledByEffort(12); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            // On the floor of a flat or tall image, or as the top face of a block.
            const int imageHeight = std::array{32, 64, 64, 48}[seed % 4];
            const double top = std::array{0, 32, 0, 8}[seed % 4];
            const Map map =
                handDrawn(random, seed % 3 == 0 ? Orientation::Staggered : Orientation::Isometric,
                          {{32, top}, {64, top + 16}, {32, top + 32}, {0, top + 16}}, imageHeight, 6);
            const std::vector<Problem> problems = findProblems(map);
            QVERIFY2(!problems.empty() && problems.size() <= 13, qPrintable(problemLines(map)));
            const Map tidy = mended(map);
            QCOMPARE(problemLines(tidy), "");
            const OutlineTotals totals = totalsOf(traceOutlines(merge(tidy)));
            QCOMPARE(totals.polygons, 1);
            QCOMPARE(totals.area, 36 * 64 * 32 / 2);
        }
    }

    void mendsDiamondsClickedOnWholePixels()
    {
        for (unsigned seed = 0; seed < scaledByEffort(12); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            Map map =
                handDrawn(random, Orientation::Isometric, {{32, 0}, {64, 16}, {32, 32}, {0, 16}}, 32, 6);
            for (auto& [id, tile] : map.tilesets[0].tileset.edit().tiles) {
                for (Vec2& point : tile.shapes[0].points) {
                    point = {std::round(point.x), std::round(point.y)};
                }
            }
            const Map tidy = mended(map);
            QCOMPARE(problemLines(tidy), "");
            const OutlineTotals totals = totalsOf(traceOutlines(merge(tidy)));
            QCOMPARE(totals.polygons, 1);
            QCOMPARE(totals.holes, 0);
        }
    }

    void mendsDiamondsThatMissByMoreThanAHairline()
    {
        const auto floorOf = [](const std::vector<Vec2>& diamond, const std::vector<std::string>& rows) {
            Map map = tiledMap({{polygonShape(diamond)}}, rows, 64);
            map.grid.orientation = Orientation::Isometric;
            map.grid.tileHeight = 32;
            return map;
        };
        const std::vector<Vec2> inset{{32, 35}, {61, 48}, {32, 61}, {3, 48}};
        const std::vector<Vec2> slipped{{33, 35}, {64, 48}, {32, 64}, {0, 48}};
        for (const std::vector<Vec2>& diamond : {inset, slipped}) {
            const Map map = floorOf(diamond, {"111", "111"});
            QCOMPARE(outcomes(map), "Snap tile 0 to the edge");
            const OutlineTotals totals = totalsOf(traceOutlines(merge(mended(map))));
            QCOMPARE(totals.vertices, 4);
            QCOMPARE(totals.area, 6 * 64 * 32 / 2);
        }
        QCOMPARE(problemLines(floorOf(inset, {"1.1", "..."})), "");
    }

    void aSensorThatPassesByIsNotBlamed()
    {
        MapObject water = rectangleShape(0, 0, 16.5, 16);
        water.properties = oneProperty("collision_group", "water");
        Map map = tiledMap({{rectangleShape(0, 0, 16, 16)}}, {"1.", ".."});
        addObjectLayer(map, {water, rectangleShape(16.5, 0, 16, 16)});
        QCOMPARE(findProblems(map).at(0).culprits.at(0).item, 1);
    }

    void keepsABoxOnAnIsometricTileset()
    {
        Map map = tiledMap({{rectangleShape(0.3, 0, 31.2, 32.4)}}, {"11", "11"}, 64);
        map.grid.orientation = Orientation::Isometric;
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.hasIsometricGrid = true;
        tileset.gridWidth = 64;
        tileset.gridHeight = map.grid.tileHeight = 32;
        QCOMPARE(mended(map).tilesets[0].tileset->tiles.at(0).shapes.at(0), rectangleShape(0, 0, 32, 32));
    }

    void mendsHexagonsDrawnByHand()
    {
        for (unsigned seed = 0; seed < scaledByEffort(4); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            Map map = handDrawn(random, Orientation::Hexagonal,
                                {{32, 0}, {64, 8}, {64, 24}, {32, 32}, {0, 24}, {0, 8}}, 32, 4);
            map.grid.hexSideLength = 16;
            const Map tidy = mended(map);
            QCOMPARE(problemLines(tidy), "");
            QCOMPARE(totalsOf(traceOutlines(merge(tidy))).area, 24 * 64 * 24);
        }
    }

    void mendsARealLevel()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        const Map map =
            readMap(sharedMapFile("real/arcade/arcade/resources/assets/tiled_maps/map2_level_1.json")).map;
        QCOMPARE(countOf(map, ProblemKind::Gap, ProblemKind::Gap), 2);
        QCOMPARE(countOf(mended(map), ProblemKind::Gap, ProblemKind::ShortEdge), 0);
    }

    void mendsIsometricWallsDrawnByHand()
    {
        for (unsigned seed = 0; seed < scaledByEffort(12); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            const Map map = handDrawn(random, Orientation::Isometric,
                                      {{21, 5.5}, {53, 21.5}, {43, 26.5}, {11, 10.5}}, 32, 1);
            QVERIFY(!findProblems(map).empty());
            const Map tidy = mended(map);
            QCOMPARE(problemLines(tidy), "");
            QCOMPARE(totalsOf(traceOutlines(merge(tidy))).polygons, 1);
        }
    }

    void noFixAddsAnythingAsGrave()
    {
        int tried = 0;
        for (unsigned seed = 0; seed < scaledByEffort(15); ++seed) {
            const Map map = RandomMaps(seed, Roughness::Rough, 6).makeMap(static_cast<Orientation>(seed % 5));
            const std::size_t cracks = countOf(map, ProblemKind::Gap, ProblemKind::SliverPolygon);
            for (const Problem& problem : findProblems(map)) {
                for (const ProblemFix& fix : safeFixes(map, problem)) {
                    const Map fixed = fix.apply(map);
                    QVERIFY(countOf(fixed, ProblemKind::Gap, ProblemKind::SliverPolygon) <= cracks);
                    QVERIFY(countOf(fixed, problem.kind, problem.kind) <
                            countOf(map, problem.kind, problem.kind));
                    ++tried;
                }
            }
        }
        QVERIFY(tried > 0);
    }
};

TILEWELD_TEST(ProblemFixesTest)
#include "ProblemFixesTest.moc"
