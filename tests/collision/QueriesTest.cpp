#include "tileweld/collision/query/Queries.h"
#include "tests/support/Geos.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/rules/Settings.h"

#include "tileweld/collision/Overrides.h"
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class QueriesTest : public QObject {
    Q_OBJECT

    static constexpr double tolerance = 1e-7;

    /// A block from (16, 16) to (48, 32), and a ramp that rises from (64, 32) to (80, 16).
    static Collision blockAndRamp()
    {
        Map map =
            mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {polygonShape({{0, 16}, {16, 0}, {16, 16}})}});
        addTileLayer(map, {"", ".11.2"});
        return merge(map);
    }

    static QString textOf(const std::optional<RayHit>& hit)
    {
        return !hit ? "miss"
                    : QString::asprintf("%s at %g,%g normal %.3g,%.3g after %g", hit->group.c_str(),
                                        hit->point.x, hit->point.y, hit->normal.x, hit->normal.y,
                                        hit->distance);
    }

    /// Holds one group's queries against GEOS, and names the first that differs.
    class Referee {
    public:
        Referee(const CollisionGroup& group, const GroupOutline& outline, RandomMaps& random, double tile)
            : m_group(&group), m_random(&random), m_tile(tile), m_parts{Geos::of(outline.polygons)}
        {
            for (const Polygon polygon : outline.polygons) {
                for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                    m_vertices.insert(m_vertices.end(), polygon.ring(ring).begin(), polygon.ring(ring).end());
                }
            }
            for (const auto* lines : {&outline.lines, &outline.oneWayLines}) {
                for (const Line& line : *lines) {
                    std::vector<Vec2> points;
                    std::ranges::transform(line, std::back_inserter(points),
                                           [](Point at) { return toPixels(at); });
                    m_parts.push_back(Geos::path(points));
                    m_vertices.insert(m_vertices.end(), line.begin(), line.end());
                }
            }
        }

        QString fault()
        {
            const Vec2 a = somePoint();
            const Vec2 b = m_random->below(3) == 0 ? somePoint() : a + someStep();
            const Bounds box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
            const QString where = QString::asprintf(" %.17g,%.17g to %.17g,%.17g", a.x, a.y, b.x, b.y);
            if (touches(*m_group, box) != intersects(Geos::box(box))) {
                return "rectangle" + where;
            }
            if (crossingsRightOf(*m_group, a).size() % 2 != (m_group->contains(a) ? 1U : 0U)) {
                return "crossings" + where;
            }
            const double gap = distanceTo(a);
            if (!touches(*m_group, Circle{a, gap + tolerance}) ||
                (gap > tolerance && touches(*m_group, Circle{a, gap - tolerance})) ||
                touches(*m_group, Circle{a, 0}) != intersects(Geos::path({a}))) {
                return "circle" + where;
            }
            return isRayRight({a, b}) ? QString() : "ray" + where;
        }

    private:
        /// Mostly on or in line with a vertex, where probes just touch.
        Vec2 somePoint()
        {
            const Vec2 vertex = toPixels(m_vertices[m_random->below(static_cast<int>(m_vertices.size()))]);
            return m_random->below(4) == 0 ? vertex : vertex + someStep();
        }

        Vec2 someStep()
        {
            const auto length = [this] {
                const std::array choices{0.0, (m_random->below(17) - 8) * m_tile / 4,
                                         m_random->between(-3, 3) * m_tile,
                                         m_random->between(-50, 50) * m_tile};
                return choices[m_random->below(4)];
            };
            return {length(), length()};
        }

        bool intersects(const Geos& probe) const
        {
            return std::ranges::any_of(m_parts, [&](const Geos& part) { return part.intersects(probe); });
        }

        double distanceTo(Vec2 point) const
        {
            double least = HUGE_VAL;
            for (const Geos& part : m_parts) {
                least = std::min(least, part.distanceTo(point));
            }
            return least;
        }

        bool isRayRight(const Ray& ray) const
        {
            const std::optional<RayHit> hit = castRay(*m_group, ray);
            if (hit.has_value() != intersects(Geos::path({ray.from, ray.to}))) {
                return false;
            }
            if (!hit || hit->distance < tolerance) {
                return !hit || distanceTo(ray.from) < tolerance;
            }
            const Vec2 way = ray.to - ray.from;
            const Vec2 heading = way * (1 / std::hypot(way.x, way.y));
            const Vec2 error = ray.from + heading * hit->distance - hit->point;
            constexpr double shortOfIt = 1e-4;
            const Vec2 before = ray.from + heading * std::max(0.0, hit->distance - shortOfIt);
            return std::hypot(error.x, error.y) < tolerance && distanceTo(hit->point) < tolerance &&
                   !intersects(Geos::path({ray.from, before})) &&
                   std::abs(std::hypot(hit->normal.x, hit->normal.y) - 1) < tolerance &&
                   hit->normal.x * heading.x + hit->normal.y * heading.y < tolerance;
        }

        const CollisionGroup* m_group;
        RandomMaps* m_random;
        double m_tile;
        std::vector<Geos> m_parts;
        std::vector<Point> m_vertices;
    };

private slots:
    void agreesWithGeosOnRandomMaps()
    {
        for (unsigned seed = 0; seed < scaledByEffort(60); ++seed) {
            const auto roughness = static_cast<Roughness>(seed % 3);
            RandomMaps random(seed, roughness, 6);
            const bool isOrthogonal = seed % 5 != 0 || roughness != Roughness::Rough;
            Map map = random.makeMap(static_cast<Orientation>(isOrthogonal ? 0 : 1 + seed / 15 % 4));
            Overrides overrides{.border = seed % 7 < 2};
            // Only where no shapes cross are the unmerged ones exactly the welded area.
            if (seed % 4 == 3 && isOrthogonal) {
                overrides.method = Method::Dots;
            } else if (seed % 4 == 2 && roughness == Roughness::Blocks) {
                overrides.method = Method::PerTile;
            }
            const Collision collision = merge(withOverrides(map, overrides));
            if (overrides.method == Method::PerTile) {
                overrides.method = Method::Exact;
            }
            for (const GroupOutline& outline : traceOutlines(merge(withOverrides(map, overrides)))) {
                Referee referee(*std::ranges::find(collision.groups, outline.name, &CollisionGroup::name),
                                outline, random, map.grid.tileWidth);
                for (int probe = 0; probe < 50; ++probe) {
                    const QString fault = referee.fault();
                    QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(fault)));
                }
            }
        }
    }

    void touchingCountsToTheLastBit()
    {
        const Collision collision = blockAndRamp();
        const auto justTouches = [&](Vec2 centre, double radius) {
            return touches(collision, Circle{centre, radius}) &&
                   !touches(collision, Circle{centre, std::nextafter(radius, 0.0)});
        };
        QVERIFY(justTouches({30, 40}, 8));
        QVERIFY(justTouches({13, 12}, 5));
        QVERIFY(justTouches({51, 36}, 5));
        QVERIFY(justTouches({71, 23}, std::sqrt(2.0))); // That double is a little over the root.
        QVERIFY(touches(collision, Bounds{48, 32, 50, 40}));
        QVERIFY(!touches(collision, Bounds{std::nextafter(48.0, 49.0), 32, 50, 40}));
        QVERIFY(touches(collision, Bounds{60, 10, 72, 24}));
        QVERIFY(!touches(collision, Bounds{60, 10, 72, std::nextafter(24.0, 0.0)}));
        QVERIFY(!collision.contains({48, 32}) && touches(collision, Circle{{48, 32}, 0}));
    }

    void aRayGivesPointNormalAndDistance()
    {
        const Collision collision = blockAndRamp();
        const auto cast = [&](Vec2 from, Vec2 to) { return textOf(castRay(collision, {from, to})); };
        QCOMPARE(cast({20, 0}, {20, 99}), "solid at 20,16 normal 0,-1 after 16");
        QCOMPARE(cast({60, 20}, {0, 20}), "solid at 48,20 normal 1,0 after 12");
        QCOMPARE(cast({50, 24}, {99, 24}), "solid at 72,24 normal -0.707,-0.707 after 22");
        QCOMPARE(cast({0, 16}, {99, 16}), "solid at 16,16 normal -1,0 after 16");
        QCOMPARE(cast({20, 40}, {20, 32}), "solid at 20,32 normal 0,1 after 8");
        QCOMPARE(cast({20, 40}, {20, 32.001}), "miss");
        QCOMPARE(cast({20, 16}, {20, 0}), "solid at 20,16 normal 0,-1 after 0");
        QCOMPARE(cast({20, 20}, {99, 0}), "solid at 20,20 normal 0,0 after 0");
        QCOMPARE(castRay(collision, {{20, 20}, {20, 20}}).value_or(RayHit{}).surface, Surface::Inside);
    }

    void linesAreHitFromEitherSideAndTheNearestGroupWins()
    {
        Map map = mapWithTiles({});
        MapObject platform = polylineShape({{0, 10}, {20, 10}});
        platform.properties = oneProperty("one_way", "true");
        MapObject water = rectangleShape(0, 30, 20, 5);
        water.className = "water";
        addObjectLayer(map, {platform, water, polylineShape({{0, 50}, {20, 50}})});
        const Collision collision = merge(map);
        const auto cast = [&](Vec2 from, Vec2 to) { return textOf(castRay(collision, {from, to})); };
        QCOMPARE(cast({5, 0}, {5, 99}), "solid at 5,10 normal 0,-1 after 10");
        QCOMPARE(cast({5, 20}, {5, 0}), "solid at 5,10 normal 0,1 after 10");
        QCOMPARE(cast({5, 20}, {5, 99}), "water at 5,30 normal 0,-1 after 10");
        QCOMPARE(cast({30, 50}, {-9, 50}), "solid at 20,50 normal 1,0 after 10");
        QCOMPARE(castRay(collision, {{5, 0}, {5, 99}}).value_or(RayHit{}).surface, Surface::OneWayLine);
        QCOMPARE(castRay(collision, {{5, 99}, {5, 0}}).value_or(RayHit{}).surface, Surface::OpenLine);
        QCOMPARE(groupsTouching(collision, Circle{{5, 20}, 10}),
                 (std::vector<std::string>{"solid", "water"}));
        QCOMPARE(groupsTouching(collision, Bounds{5, 11, 6, 30}), std::vector<std::string>{"water"});
    }

    void hugeAndBrokenProbesGetAnAnswer()
    {
        const Collision collision = blockAndRamp();
        constexpr double most = std::numeric_limits<double>::max();
        QVERIFY(touches(collision, Circle{{-1e9, 5}, most}));
        QVERIFY(touches(collision, Circle{{-most, most}, HUGE_VAL}));
        QVERIFY(touches(collision, Circle{{1e300, 20}, 1e300}));
        QVERIFY(!touches(collision, Circle{{-1e300, 20}, 1e300}));
        QVERIFY(!touches(collision, Circle{{-most, -most}, most}));
        QVERIFY(touches(collision, Bounds{-HUGE_VAL, 20, HUGE_VAL, 20}));
        QVERIFY(!touches(collision, Bounds{}));
        QCOMPARE(textOf(castRay(collision, {{0, 20}, {most, 20}})), "solid at 16,20 normal -1,0 after 16");
        QCOMPARE(textOf(castRay(collision, {{2e300, 1e300}, {-2e300, -1e300}})),
                 "solid at 64,32 normal 0,1 after 2.23607e+300");
        QCOMPARE(textOf(castRay(collision, {{-most, most}, {most, -most}})), "miss");
        for (const double bad : {std::nan(""), -HUGE_VAL}) {
            QVERIFY(!touches(collision, Circle{{20, bad}, 99}) && !touches(collision, Circle{{20, 20}, bad}));
            QVERIFY(!touches(collision, Bounds{0, 0, 99, bad}));
            QVERIFY(!castRay(collision, {{20, 20}, {bad, 0}}));
        }
    }

    void reachesTheEndsOfThePlane()
    {
        constexpr double limit = limits::coordinatePx;
        Map map = mapWithTiles({});
        addObjectLayer(map, {polygonShape({{-limit, -limit}, {limit, limit}, {-limit, limit}})});
        const Collision collision = merge(map);
        QCOMPARE(textOf(castRay(collision, {{10, 0}, {10, 1e12}})),
                 "solid at 10,10 normal 0.707,-0.707 after 10");
        QCOMPARE(castRay(collision, {{0, 1e7}, {0, 0}}).value_or(RayHit{}).point.y, limit);
        QVERIFY(touches(collision, Circle{{-limit - 2, 0}, 2}));
        QVERIFY(!touches(collision, Bounds{1, -1e9, 1e9, 0}));
        QCOMPARE(crossingsRightOf(collision.groups[0], {-1e308, 7}), (std::vector<double>{-limit, 7}));
    }
};

TILEWELD_TEST(QueriesTest)
#include "QueriesTest.moc"
