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
                for (int step = 0; step <= 40; ++step) {
                    QVERIFY2(!body.isTouching(collision, from + (end - from) * (step / 40.0), -toPixels(1)),
                             where);
                }
                hits += hit ? 1 : 0;
                QVERIFY2(!hit || (dotProduct(hit->normal, to - from) < 0 &&
                                  touches(collision, Circle{hit->point, 1e-6})),
                         where);
            }
        }
        QVERIFY(hits > 20);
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
