#include "tests/geometry/PolygonSamples.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/Transform.h"

#include <QTest>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

/// Points, predicates, polygon sets and transforms.
class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void roundingIsHalfUp()
    {
        QCOMPARE(toLattice(0.5 / unitsPerPixel), 1);
        QCOMPARE(toLattice(-0.5 / unitsPerPixel), 0);
        QCOMPARE(toLattice(-0.51 / unitsPerPixel), -1);
        QCOMPARE(floorDiv(-1, 16), -1);
        QCOMPARE(floorDiv(-16, 16), -1);
        QCOMPARE(floorDiv(15, 16), 0);
    }

    void pointsOrderByRowThenColumn()
    {
        constexpr Coord far = 1 << 30;
        QVERIFY(std::ranges::is_sorted(
            std::vector<Point>{{far, -far}, {far, -1}, {-far, 0}, {-1, 0}, {0, 0}, {-far, 1}}));
    }

    void orientationIsExactAtTheLimit()
    {
        constexpr Coord far = 1 << 30;
        QCOMPARE(orientation({0, 0}, {1, 0}, {0, 1}), 1);
        QCOMPARE(orientation({-far, -far}, {far, far}, {far - 1, far - 1}), 0);
        QCOMPARE(orientation({-far, -far}, {far, far - 1}, {far - 1, far - 2}), -1);
        QVERIFY(cross({-far, -far}, {far, -far}, {far, far}) == Wide{1} << 62);
    }

    void orientationOffTheLatticeSeesTheLastBit()
    {
        std::mt19937 random(7);
        const auto coordinate = [&random] { return static_cast<Coord>(random() % (1U << 30)) + 1; };
        for (int round = 0; round < 2000; ++round) {
            const Point from{coordinate(), -coordinate()};
            const Point to{coordinate(), coordinate()};
            const double x = from.x / 2.0 + to.x / 2.0;
            const double y = from.y / 2.0 + to.y / 2.0;
            QCOMPARE(orientation(from, to, x, y), 0);
            QCOMPARE(orientation(from, to, std::nextafter(x, 0), y), 1);
            QCOMPARE(orientation(from, to, std::nextafter(x, 1e10), y), -1);
        }
    }

    void leftAndTopBordersAreInside()
    {
        const PolygonSet frame = polygonsOfRows({"###", "#.#", "###"});
        for (const Vec2 inside : {Vec2{0, 0}, {0, 20}, {20, 0}, {32, 20}, {20, 32}, {8, 16}}) {
            QVERIFY(contains(frame[0], inside));
        }
        for (const Vec2 outside : {Vec2{48, 20}, {20, 48}, {16, 20}, {20, 16}, {24, 24}, {-1e-300, 8}}) {
            QVERIFY(!contains(frame[0], outside));
        }
    }

    void aPolygonSetMeasuresItsRings()
    {
        const PolygonSet set =
            polygonInPixels({{{0, 0}, {5, 0}, {10, 0}, {10, 8}, {0, 8}}, {{5, 0}, {4, 2}, {6, 2}}});
        QCOMPARE(set.size(), 1U);
        QCOMPARE(set.holeCount(), 1U);
        QCOMPARE(set.pointCount(), 8U);
        QCOMPARE(cornerCount(set), 7U);
        QCOMPARE(area(set), 78);
        QVERIFY(doubledArea(set[0].hole(0)) < 0);
        QCOMPARE(boundsOf(set[0].outer()), (Bounds{0, 0, 10, 8}));
    }

    void polygonSetsCompareByRingsAndNotByStorage()
    {
        PolygonSet added;
        added.addPolygon(std::vector<Point>{{0, 0}, {4, 0}, {0, 4}});
        QVERIFY(added == PolygonSet({{9, 9}, {0, 0}, {4, 0}, {0, 4}}, {{1, 3}}, {0}));
        QVERIFY(added != PolygonSet({{0, 0}, {4, 0}, {0, 5}}, {{0, 3}}, {0}));
    }

    void transformsComposeAndInvert()
    {
        QCOMPARE(Transform::rotation(90)(Vec2{3, 1}), (Vec2{-1, 3}));
        QCOMPARE(Transform::rotation(-450)(Vec2{3, 1}), (Vec2{1, -3}));
        const Transform map = Transform::scaling({2, -4}).then(Transform::translation({10, 20}));
        QCOMPARE(map(Vec2{1, 1}), (Vec2{12, 16}));
        QCOMPARE(map.inverted()(Vec2{12, 16}), (Vec2{1, 1}));
        QCOMPARE(map(Bounds{0, 0, 1, 1}), (Bounds{10, 16, 12, 20}));
        QVERIFY(map.determinant() < 0);
        QVERIFY(map(Bounds()).isEmpty());
        QCOMPARE(Transform::scaling({0, 1}).inverted(), Transform());
    }
};

TILEWELD_TEST(GeometryTest)
#include "GeometryTest.moc"
