#include "tests/collision/Described.h"
#include "tests/collision/Guarantees.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Limits.h"
#include "tileweld/weld/trace/PolygonTracer.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class MergerTest : public QObject {
    Q_OBJECT

    static Map blocks(const std::vector<std::string>& rows)
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {polygonShape({{0, 0}, {16, 0}, {8, 16}})}});
        addTileLayer(map, rows);
        return map;
    }
    static TileGrid& cellsOf(Map& map) { return map.layers[0].as<TileLayer>()->cells; }

private slots:
    void aHoleThatTouchesTheOutlineIsARingOfItsOwn()
    {
        QCOMPARE(described(blocks({"111", "1.1", "11."})),
                 "solid: [0,0 48,0 48,32 32,32 32,48 0,48 / 16,16 16,32 32,32 32,16]");
    }

    void aStraightRunKeepsThePointWhereAnotherRingTouches()
    {
        QCOMPARE(described(blocks({"2", "1"})), "solid: [0,0 16,0 8,16] [0,16 8,16 16,16 16,32 0,32]");
    }

    void leftAndTopBordersHit()
    {
        const Collision collision = merge(blocks({"11"}));
        for (const Vec2 point :
             {Vec2{0, 0}, Vec2{0, 8}, Vec2{16, 0}, Vec2{16, 8}, Vec2{std::nextafter(32, 0), 8}}) {
            QVERIFY(collision.contains(point));
        }
        for (const Vec2 point : {Vec2{32, 8}, Vec2{8, 16}, Vec2{0, 16}, Vec2{-1e-300, 8}, Vec2{1e300, 8},
                                 Vec2{std::nan(""), 8}}) {
            QVERIFY(!collision.contains(point));
        }
    }

    void anEditTouchesOnlyItsNeighbourhood()
    {
        Map map = blocks(std::vector<std::string>(100, std::string(100, '1')));
        Merger merger;
        QVERIFY(merger.update(map).everywhere);
        QVERIFY(merger.update(map).areas.empty());

        cellsOf(map).set({50, 70}, 0);
        map.layers[0].visible = false;
        const CollisionChange change = merger.update(map);
        QVERIFY(!change.everywhere);
        QVERIFY(change.areas == (std::vector<Bounds>{{49 * 16, 69 * 16, 52 * 16, 72 * 16}}));
        QCOMPARE(merger.collision().shapeCount, 9999);
    }

    void followsChangesOfShapesSettingsAndLayers()
    {
        Map map = blocks({"12", "21"});
        Merger merger;
        merger.update(map);
        const std::vector<std::function<void()>> edits{
            [&] { map.tilesets[0].tileset.edit().tiles[0].shapes[0].size.x = 15.5; },
            [&] { map.properties = oneProperty("collision_weld", "1"); },
            [&] { map.layers[0].offset = {3, 0}; },
            [&] { map.grid.tileHeight = 20; },
            [&] { addTileLayer(map, {"..1"}); },
            [&] { map.layers[1].properties = oneProperty("collision_group", "ice"); },
            [&] { map.properties = oneProperty("collision_sensors", "ice"); },
            [&] { map.layers[1].properties = oneProperty("collides", "false"); },
            [&] { cellsOf(map) = {}; },
        };
        for (const auto& edit : edits) {
            const QString before = described(map);
            edit();
            merger.update(map);
            QVERIFY(described(map) != before);
            QCOMPARE(described(traceOutlines(merger.collision())), described(map));
        }
        QVERIFY(merger.collision().groups.empty());
    }

    void aShapeAsLargeAsTheLimitComesAndGoes()
    {
        constexpr double far = limits::coordinatePx;
        Map map = blocks({"1.2"});
        // A light run takes cells so large that few lie along the shape.
        map.grid.tileWidth = map.grid.tileHeight = scaledByEffort(2) < 2 ? 4096 : 16;
        const QString small = described(map);
        auto& objects = addObjectLayer(map, {}).as<ObjectLayer>()->objects;
        Merger merger;
        merger.update(map);

        objects.edit().emplace_back(polygonShape({{-far, -far}, {far, 1 - far}, {far - 3, far}}));
        merger.update(map);
        const Outlines outlines = traceOutlines(merger.collision());
        QCOMPARE(faultAgainstPlainMerge(map, outlines).c_str(), "");
        QCOMPARE(faultOfHitTest(merger.collision(), outlines).c_str(), "");
        QVERIFY(merger.collision().contains({far / 2, 0}));

        objects.edit().clear();
        merger.update(map);
        QCOMPARE(described(traceOutlines(merger.collision())), small);
    }

    void seamsBetweenShiftedDiamondsCancel()
    {
        Map map = mapWithTiles({{}});
        map.grid.orientation = Orientation::Isometric;
        addTileLayer(map, std::vector<std::string>(8, std::string(8, '1')), "collision").offset = {3, -7};
        Merger merger;
        merger.update(map);
        const QString whole = "solid: [67,-7 131,57 67,121 3,57]";
        QCOMPARE(described(traceOutlines(merger.collision())), whole);
        for (const Gid gid : {0, 1}) {
            cellsOf(map).set({1, 1}, gid);
            merger.update(map);
            QCOMPARE(described(traceOutlines(merger.collision())),
                     gid == 1 ? whole : whole.chopped(1) + " / 67,9 59,17 67,25 75,17]");
        }
    }

    void aLongStretchOfGroundKeepsEveryPoint()
    {
        std::vector<Vec2> points{{6000, 100}, {0, 100}};
        for (int x = 0; x <= 2000; ++x) {
            points.push_back({3.0 * x, x % 2 * 20.0 + x % 7});
        }
        Map map = mapWithTiles({});
        addObjectLayer(map, {polygonShape(points), polygonShape({{100, -5}, {5000, 40}, {100, 40}})});
        QCOMPARE(faultOfUnion(map, traceOutlines(merge(map))).c_str(), "");
        map.layers[0].as<ObjectLayer>()->objects.edit().pop_back();
        QCOMPARE(totalsOf(traceOutlines(merge(map))).vertices, points.size());
    }

    void refusesWhatIsPastALimit()
    {
        const QString tooFar = "a collision shape lies too far out; the limit is ±4194304 px";
        Map map = blocks({"1"});
        map.path = "/level.tmx";
        Merger merger;
        cellsOf(map).set({262143, 0}, 1);
        merger.update(map);
        const QString before = described(map);

        cellsOf(map).set({262144, 0}, 1);
        QCOMPARE(errorOf([&] { merger.update(map); }),
                 R"(/level.tmx: layer "ground", cell (262144, 0): )" + tooFar);
        QCOMPARE(described(traceOutlines(merger.collision())), before);
        cellsOf(map).set({262144, 0}, 0);
        QVERIFY(merger.update(map).everywhere);

        addObjectLayer(map, {rectangleShape(0, 0, 1e300, 1)});
        QCOMPARE(errorOf([&] { merge(map); }), R"(/level.tmx: layer "collision", object 1: )" + tooFar);
        map.layers.pop_back();
        addObjectLayer(map, {polygonShape(std::vector<Vec2>(65537))});
        QVERIFY(errorOf([&] { merge(map); }).endsWith("a shape has 65537 points; the limit is 65536"));
    }

    void refusesAScribbleThatCrossesItselfTooOften()
    {
        std::vector<Vec2> star;
        star.reserve(limits::shapePoints);
        for (int point = 0; point < limits::shapePoints; ++point) {
            star.push_back(Vec2{std::cos(point * 2.4), std::sin(point * 2.4)} * 2000);
        }
        Map map = blocks({"1"});
        map.path = "/level.tmx";
        addObjectLayer(map, {polygonShape(star)});
        QCOMPARE(errorOf([&] { merge(map); }),
                 "/level.tmx: the collision shapes cross too often; the limit is 134217728 vertices");
    }

    void theVertexLimitIsForeseenFromWholeCells()
    {
        // Each block has four corners, also where two touch. Those beside the slope are not counted.
        const Collision collision =
            merge(blocks({"........", ".1..11..", "..1.11..", "........", "...12..."}));
        QCOMPARE(leastPointCount(collision.groups.at(0).field()), 14);
    }

    void canBeCancelled()
    {
        Progress progress;
        progress.cancel();
        const Map map = blocks({"1"});
        QVERIFY_THROWS_EXCEPTION(Cancelled, merge(map, &progress));
        QVERIFY_THROWS_EXCEPTION(Cancelled, traceOutlines(merge(map), &progress));
    }

    void coverageShowsEachBucket()
    {
        Map map = blocks({"12."});
        addObjectLayer(map, {polylineShape({{68, 4}, {76, 12}})});
        using enum Coverage;
        QVERIFY(merge(map).groups[0].coverage({-1, 0, 6, 1}) ==
                (std::vector{Empty, Full, Partial, Empty, Empty, Partial, Empty}));
    }
};

TILEWELD_TEST(MergerTest)
#include "MergerTest.moc"
