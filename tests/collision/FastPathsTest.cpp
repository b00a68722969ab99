#include "tests/collision/Described.h"
#include "tests/collision/Guarantees.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/chains/EdgeChain.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/weld/bucket/RingWelder.h"
#include "tileweld/weld/bucket/Welder.h"
#include "tileweld/weld/merge/Field.h"

#include <QTest>

#include <random>
#include <set>

using namespace tileweld;
using namespace tileweld::test;

/// Holds each quick way of the merge against the plain one.
class FastPathsTest : public QObject {
    Q_OBJECT

    /// Of three to six points, which may cross. A coarse `step` makes points and edges coincide, and a small
    /// `reach` makes every crossing a close call.
    static std::vector<Point> randomRing(std::mt19937& random, Point corner, Coord reach, Coord step)
    {
        const auto any = [&] { return static_cast<Coord>(random() % (reach / step + 1)) * step; };
        if (random() % 4 == 0) {
            const Point one = corner + Point{any(), any()};
            const Point other = corner + Point{any(), any()};
            return {one, {other.x, one.y}, other, {one.x, other.y}};
        }
        std::vector<Point> ring(3 + random() % 4);
        std::ranges::generate(ring, [&] { return corner + Point{any(), any()}; });
        return ring;
    }

    static MapObject objectOf(const std::vector<Point>& ring)
    {
        std::vector<Vec2> points(ring.size());
        std::ranges::transform(ring, points.begin(), [](Point point) { return toPixels(point); });
        return polygonShape(points);
    }

    static std::size_t islandsIn(const Collision& collision)
    {
        std::size_t count = 0;
        for (const CollisionGroup& group : collision.groups) {
            for (const int row : group.field().storedRows()) {
                for (const ChunkSlot& slot : group.field().row(row)) {
                    count += slot.chunk->nearIslands().size();
                }
            }
        }
        return count;
    }

    static std::vector<EdgeChain> chainsOf(const Collision& collision)
    {
        std::vector<EdgeChain> chains;
        for (const CollisionGroup& group : collision.groups) {
            for (const Cell chunk : chunksWithChains(group)) {
                std::ranges::copy(chainsIn(collision, group, chunk), std::back_inserter(chains));
            }
        }
        return chains;
    }

    static void addRoughnesses()
    {
        QTest::addColumn<int>("tileSize");
        QTest::addColumn<Coord>("reach");
        QTest::addColumn<Coord>("step");
        QTest::newRow("a few units") << 1 << 12 << 1;
        QTest::newRow("slivers") << 1 << 60 << 1;
        QTest::newRow("half cells") << 16 << 8192 << 2048;
        QTest::newRow("whole pixels") << 16 << 8192 << 256;
        QTest::newRow("anywhere") << 16 << 12000 << 1;
    }

private slots:
    void wholeRingsWeldAsAnyEdgesDo_data() { addRoughnesses(); }
    void wholeRingsWeldAsAnyEdgesDo()
    {
        QFETCH(Coord, reach);
        QFETCH(Coord, step);
        RingWelder quick;
        Welder plain;
        for (unsigned seed = 0; seed < scaledByEffort(600); ++seed) {
            std::mt19937 random(seed);
            quick.clear();
            for (unsigned ring = 0; ring < 2 + seed % 5; ++ring) {
                bool isClean = false;
                std::vector<Segment> edges = solidEdges(randomRing(random, {-5, 3}, reach, step), &isClean);
                if (!isClean) {
                    orderAsRings(edges);
                }
                quick.add(edges, {0, 0}, isClean);
            }
            if (quick.edges().empty()) {
                continue;
            }
            QVERIFY2(formsRings(quick.edges()) && quick.weld(), QByteArray::number(seed));
            const auto sorted = [](std::span<const Segment> edges) {
                return std::multiset(edges.begin(), edges.end());
            };
            const Window around{{-9, -9}, {reach + 9, reach + 9}};
            QVERIFY2(sorted(quick.outline()) == sorted(plain.weld(around, 0, quick.edges()).edges),
                     QByteArray::number(seed));
        }
    }

    // Only a merge from scratch makes islands, so the same shapes take the plain way when an edit adds them.
    void islandsAreWhatFiledShapesGive_data() { addRoughnesses(); }
    void islandsAreWhatFiledShapesGive()
    {
        QFETCH(int, tileSize);
        QFETCH(Coord, reach);
        QFETCH(Coord, step);
        std::size_t islands = 0;
        for (unsigned seed = 0; seed < scaledByEffort(40); ++seed) {
            std::mt19937 random(seed);
            Map bare = mapWithTiles({{rectangleShape(0, 0, tileSize, tileSize)}}, 8, 8, tileSize);
            addTileLayer(bare, {seed % 4 == 0 ? "1" : "."});
            Map map = bare;
            addObjectLayer(bare, {});
            // Around the point where four chunks meet.
            const auto anyPlace = [&] {
                return static_cast<Coord>(random() % (4 * reach / step)) * step - 2 * reach;
            };
            std::vector<MapObject> objects(16);
            std::ranges::generate(
                objects, [&] { return objectOf(randomRing(random, {anyPlace(), anyPlace()}, reach, step)); });
            addObjectLayer(map, objects);

            Merger filed;
            filed.update(bare);
            QVERIFY(!filed.update(map).everywhere);
            QCOMPARE(islandsIn(filed.collision()), 0U);
            Merger merger;
            merger.update(map);
            islands += islandsIn(merger.collision());

            // Each edit dissolves the islands near it, and leaves the others.
            for (int edit = 0; edit < 4; ++edit) {
                const QByteArray where =
                    "seed " + QByteArray::number(seed) + ", edit " + QByteArray::number(edit);
                const Outlines outlines = traceOutlines(merger.collision());
                QVERIFY2(outlines == traceOutlines(filed.collision()), where);
                QVERIFY2(chainsOf(merger.collision()) == chainsOf(filed.collision()), where);
                const std::string fault = faultOfHitTest(merger.collision(), outlines) +
                                          faultOfPatches(merger.collision(), outlines);
                QVERIFY2(fault.empty(), where + ": " + fault.c_str());
                if (edit == 2) {
                    map.layers[0].as<TileLayer>()->cells.set({-1, 0}, 1);
                } else {
                    map.layers[1].as<ObjectLayer>()->objects.edit()[edit].edit().position =
                        toPixels(Point{anyPlace(), 0});
                }
                merger.update(map);
                filed.update(map);
            }
        }
        QVERIFY(islands > 0);
    }

    void anIslandsHolesFindTheirPolygons()
    {
        // Two frames, each of four bars. The box of a spike joins them in one cluster.
        std::vector<MapObject> objects{polygonShape({{-9, 60}, {-8, 60}, {30, 300}})};
        for (const auto& [low, size] : {std::pair(0.0, 100.0), std::pair(20.0, 60.0)}) {
            for (const double far : {low, low + size - 5}) {
                objects.push_back(rectangleShape(low, far, size, 5));
                objects.push_back(rectangleShape(far, low, 5, size));
            }
        }
        Map map = mapWithTiles({});
        addObjectLayer(map, objects);
        const Collision collision = merge(map);
        QVERIFY(islandsIn(collision) > 0);
        QCOMPARE(described(traceOutlines(collision)),
                 "solid: [0,0 100,0 100,100 0,100 / 5,5 5,95 95,95 95,5] "
                 "[20,20 80,20 80,80 20,80 / 25,25 25,75 75,75 75,25] [-9,60 -8,60 30,300]");
    }

    void layersThatShareImprintsGiveThePlainUnion()
    {
        for (unsigned seed = 0; seed < scaledByEffort(20); ++seed) {
            std::mt19937 random(seed);
            std::vector<std::vector<MapObject>> tiles(9);
            std::ranges::generate(
                tiles, [&] { return std::vector{objectOf(randomRing(random, {0, 0}, 4096, 512))}; });
            Map map = mapWithTiles(tiles);
            for (int layer = 0; layer < 4; ++layer) {
                std::vector<std::string> rows(4, "....");
                for (std::string& row : rows) {
                    std::ranges::generate(row, [&] { return static_cast<char>('0' + random() % 10); });
                }
                addTileLayer(map, rows).offset = {layer == 2 ? 16.0 : 0.0, 0};
            }
            const Collision collision = merge(map);
            const Outlines outlines = traceOutlines(collision);
            const std::string fault = faultAgainstPlainMerge(map, outlines) +
                                      faultOfHitTest(collision, outlines) +
                                      faultOfPatches(collision, outlines);
            QVERIFY2(fault.empty(), QByteArray::number(seed) + ": " + fault.c_str());
        }
    }

    void perTileDrawsEveryEdgeAcrossChunks()
    {
        Map map = mapWithTiles({{rectangleShape(-4, -4, 24, 24)}}, 64, 64);
        TileGrid& cells = addTileLayer(map).as<TileLayer>()->cells;
        cells.set({31, 31}, 1);
        cells.set({32, 5}, 1);
        setMethod(map.properties, Method::PerTile);
        const Collision collision = merge(map);
        const CollisionGroup& group = collision.groups.at(0);
        QCOMPARE(group.patch(group.roughBounds()).edges.size(), 8U);
        const auto at = [](double x, double y) { return toLattice(Vec2{x, y}); };
        const std::vector<Segment> inFarChunk{{at(516, 492), at(516, 516)}, {at(516, 516), at(492, 516)}};
        QVERIFY(group.patch({513, 513, 520, 520}).edges == inFarChunk);
    }

    void onlyAShapeThatCoversTheWholeMapSetsEveryDot()
    {
        const auto dotted = [](const MapObject& object) {
            Map map = mapWithTiles({}, 2, 2);
            setMethod(map.properties, Method::Dots);
            addObjectLayer(map, {object});
            return described(map);
        };
        QCOMPARE(dotted(polygonShape({{0, -900}, {900, 0}, {0, 900}, {-900, 0}})),
                 "solid: [0,0 32,0 32,32 0,32]");
        QCOMPARE(dotted(rectangleShape(-900, -900, 1800, 916)), "solid: [0,0 32,0 32,16 0,16]");
        QCOMPARE(dotted(polygonShape(
                     {{-900, -900}, {900, -900}, {900, -800}, {-800, -800}, {-800, 900}, {-900, 900}})),
                 "");
    }

    void refusesAPileOfShapesInOneCell()
    {
        Map map = mapWithTiles({});
        map.path = "/level.tmx";
        std::vector<MapObject> objects;
        for (int bar = 0; bar < 129; ++bar) { // Each two bars that cross do so four times.
            objects.push_back(rectangleShape(32.5, 17 + bar / 16.0, 15, 1 / 32.0));
            objects.push_back(rectangleShape(33 + bar / 16.0, 16.5, 1 / 32.0, 15));
        }
        addObjectLayer(map, objects);
        QCOMPARE(errorOf([&] { merge(map); }),
                 "/level.tmx: at (32, 16): too many collision shapes are piled up; "
                 "the limit is 65536 crossings in a cell");
    }
};

TILEWELD_TEST(FastPathsTest)
#include "FastPathsTest.moc"
