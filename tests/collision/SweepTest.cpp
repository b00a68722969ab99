#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/query/Queries.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class SweepTest : public QObject {
    Q_OBJECT

    /// A box, or without a height a disc of that width.
    struct Body {
        Vec2 size;

        std::optional<RayHit> cast(const Collision& collision, Vec2 from, Vec2 to) const
        {
            return size.y > 0 ? castBox(collision, size, {from, to}, OneWayRule::Hit)
                              : castCircle(collision, size.x / 2, {from, to}, OneWayRule::Hit);
        }

        bool isTouching(const Collision& collision, Vec2 centre, double growth) const
        {
            return size.y > 0
                       ? touches(collision,
                                 grown(boundsBetween(centre - size * 0.5, centre + size * 0.5), growth))
                       : touches(collision, Circle{centre, size.x / 2 + growth});
        }
    };

private slots:
    void aBodyGoesUntilItTouchesAndNoFarther()
    {
        int hits = 0;
        for (unsigned seed = 0; seed < scaledByEffort(12); ++seed) {
            RandomMaps random(seed, seed % 2 == 0 ? Roughness::Rough : Roughness::Blocks, 6);
            const Collision collision = merge(random.makeMap());
            for (int attempt = 0; attempt < 120; ++attempt) {
                // Whole numbers make exact ties.
                const auto number = [&](int reach) {
                    return attempt % 3 == 0 ? 4.0 * (random.below(reach / 2) - (reach >> 2))
                                            : random.between(-reach, reach);
                };
                const Body body{{std::abs(number(16)) + 4, attempt % 2 == 0 ? 0 : std::abs(number(16)) + 4}};
                const Vec2 from{number(120), number(120)};
                const Vec2 to{attempt % 5 == 0 ? from.x : number(60), number(60)};
                const std::optional<RayHit> hit = body.cast(collision, from, to);
                const double length = distanceBetween(from, to);
                const Vec2 end = hit && length > 0 ? from + (to - from) * (hit->distance / length) : to;
                const QByteArray where = QString("seed %1, attempt %2").arg(seed).arg(attempt).toUtf8();
                QVERIFY2(!hit || body.isTouching(collision, end, 1e-6), where);
                if (hit && hit->surface == Surface::Inside) {
                    continue;
                }
                const double skin = body.isTouching(collision, from, 0) ? 0.126 : toPixels(1);
                for (int step = 0; step <= 40; ++step) {
                    QVERIFY2(!body.isTouching(collision, from + (end - from) * (step / 40.0), -skin), where);
                }
                hits += hit ? 1 : 0;
                QVERIFY2(!hit || (dotProduct(hit->normal, to - from) < 0 &&
                                  touches(collision, Circle{hit->point, 1e-6})),
                         where);
            }
        }
        QVERIFY(hits > 20);
    }

    void aBodyWhosePositionIsAFloatNeverSticks()
    {
        Map map = mapWithTiles({{polygonShape({{0, 16}, {16, 0}, {16, 16}})}}, 560, 62);
        TileGrid& cells = addTileLayer(map).as<TileLayer>()->cells;
        for (int step = 0; step < 60; ++step) {
            cells.set({500 + step, 60 - step}, 1);
        }
        const Collision collision = merge(map);
        for (int walk = 0; walk < 12; ++walk) {
            const Body body{{12, walk % 2 * 14.0}};
            Vec2 at{8040, 915};
            for (int frame = 0; frame < 300; ++frame) {
                Vec2 way{1 + walk * 0.0617, 0.25};
                for (int turn = 0; turn < 4; ++turn) {
                    const std::optional<RayHit> hit = body.cast(collision, at, at + way);
                    QVERIFY(!hit || (hit->surface == Surface::Outline && hit->depth < 0.01));
                    const double share = hit ? hit->distance / distanceBetween({}, way) : 1;
                    const Vec2 normal = hit ? hit->normal : Vec2();
                    at = at + way * share + normal * (hit ? hit->depth : 0);
                    way = (way - normal * dotProduct(way, normal)) * (1 - share);
                }
                at = {static_cast<float>(at.x), static_cast<float>(at.y)};
            }
            QVERIFY(at.x > 8140);
        }
    }

    void aOneWayLineHasNoCornersButAbove()
    {
        MapObject flat = polylineShape({{0, 0}, {16, 0}});
        MapObject ramp = polylineShape({{0, 16}, {16, 0}});
        flat.properties = ramp.properties = oneProperty("one_way", "true");
        Map map = mapWithTiles({{flat}, {ramp}});
        addTileLayer(map, {"", "111", "......2", ".....2", "....2"});
        const Collision collision = merge(map);
        const auto box = [&](Vec2 from, Vec2 to) {
            return castBox(collision, {12, 14}, {from, to}, OneWayRule::FromAbove);
        };
        QVERIFY(!castCircle(collision, 7, {{24, 13}, {30, 14}}, OneWayRule::FromAbove));
        QVERIFY(!box({72, 68}, {80, 68}) && !box({50, 78}, {70, 78}));
        QVERIFY(box({114, 10}, {114, 40}).value().point == Vec2(112, 32));
        const RayHit sunk = box({20, 9.05}, {20, 12}).value();
        QVERIFY(sunk.distance == 0 && std::abs(sunk.depth - 0.05) < 1e-9 && !box({20, 9.05}, {40, 9.05}));
    }

    void aBodySlidesAlongAFloorAndUpASlope()
    {
        Map map =
            mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {polygonShape({{0, 16}, {16, 0}, {16, 16}})}});
        addTileLayer(map, {".......2", "......21", ".....211", "11111111"});
        const Collision collision = merge(map);
        for (const Body body : {Body{{8, 8}}, Body{{8, 0}}}) {
            const RayHit floor = body.cast(collision, {8, 0}, {8, 99}).value();
            QVERIFY(floor.distance == 44 && floor.normal == Vec2(0, -1) && floor.point == Vec2(8, 48));
            QVERIFY(!body.cast(collision, {8, 44.001}, {8, 0}));
            QVERIFY(body.cast(collision, {12, 44}, {20, 45}).value().normal == Vec2(0, -1));

            const RayHit slope = body.cast(collision, {8, 44}, {120, 44}).value();
            QVERIFY(distanceBetween(slope.normal, Vec2{-1, -1} * std::sqrt(0.5)) < 1e-9);
            const Vec2 foot{8 + slope.distance, 44};
            QVERIFY(!body.cast(collision, foot, foot + Vec2{30, -30}));
            QCOMPARE(body.cast(collision, {8, 45}, {8, 0}).value().surface, Surface::Inside);
            QVERIFY(!body.cast(collision, {NAN, 0}, {8, 99}) && !body.cast(collision, {8, 0}, {8, 0}));
            QVERIFY(std::abs(body.cast(collision, {8, 0}, {8, 1e300}).value().distance - 44) < 1e-6);
        }
    }
};

TILEWELD_TEST(SweepTest)
#include "SweepTest.moc"
