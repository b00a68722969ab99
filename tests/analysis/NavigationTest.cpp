#include "tests/support/Geos.h"
#include "tests/support/PlatformLevels.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/navigation/FreeSpace.h"
#include "tileweld/navigation/PathFinder.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class NavigationTest : public QObject {
    Q_OBJECT

    static PolygonSet polygonsOf(const NavMesh& mesh)
    {
        PolygonSet polygons;
        for (std::uint32_t index = 0; index < mesh.size(); ++index) {
            polygons.addPolygon(mesh.polygon(index));
        }
        return polygons;
    }

    static Geos unionOf(const PolygonSet& polygons)
    {
        std::vector<Geos> parts;
        for (const Polygon polygon : polygons) {
            parts.push_back(Geos::of(polygon));
        }
        return Geos::unionOf(parts);
    }

    /// All within that distance of a wall.
    static Geos nearWalls(const Map& map, double distance)
    {
        std::vector<Geos> parts;
        for (const GroupOutline& group : traceOutlines(merge(map))) {
            if (group.sensor) {
                continue;
            }
            parts.push_back(Geos::of(group.polygons).grownBy(distance, 64));
            for (const std::vector<Line>* lines : {&group.lines, &group.oneWayLines}) {
                for (const Line& line : *lines) {
                    for (std::size_t index = 1; index < line.size(); ++index) {
                        parts.push_back(Geos::path({toPixels(line[index - 1]), toPixels(line[index])})
                                            .grownBy(distance, 64));
                    }
                }
            }
        }
        return Geos::unionOf(parts);
    }

    /// Dijkstra over the lines between all the points of the mesh's border that stay on the mesh. It knows no
    /// polygons.
    class PlainGraph {
    public:
        explicit PlainGraph(const NavMesh& mesh)
        {
            for (NavMesh::Corner corner = 0; corner < mesh.cornerCount(); ++corner) {
                if (mesh.twin(corner) == NavMesh::none) {
                    m_border.push_back({mesh.point(corner), mesh.point(mesh.next(corner))});
                }
            }
            for (const Segment& edge : m_border) {
                m_sights.push_back(sightsFrom(edge.from));
            }
        }

        double length(Point from, Point to) const
        {
            std::vector<double> distances = sightsFrom(from);
            const std::vector<double> rest = sightsFrom(to);
            double best = sight(from, to);
            std::vector<bool> isDone(distances.size());
            for (std::size_t round = 0; round < distances.size(); ++round) {
                std::size_t next = std::ranges::find(isDone, false) - isDone.begin();
                for (std::size_t index = next; index < distances.size(); ++index) {
                    next = distances[index] < distances[next] && !isDone[index] ? index : next;
                }
                isDone[next] = true;
                best = std::min(best, distances[next] + rest[next]);
                for (std::size_t index = 0; index < distances.size(); ++index) {
                    distances[index] = std::min(distances[index], distances[next] + m_sights[next][index]);
                }
            }
            return best;
        }

        /// Infinite if the line crosses the border, passes one of its points, or lies outside.
        double sight(Point from, Point to) const
        {
            const Vec2 middle = (toPixels(from) + toPixels(to)) * (unitsPerPixel / 2.0);
            bool isInside = false;
            for (const auto& [first, last] : m_border) {
                const auto isOnEdge = [edge = Segment{first, last}](Point point) {
                    return orientation(edge.from, edge.to, point) == 0 &&
                           std::min(edge.from, edge.to) <= point && point <= std::max(edge.from, edge.to);
                };
                if ((isOnEdge(from) && isOnEdge(to)) || from == to) {
                    return distanceBetween(toPixels(from), toPixels(to));
                }
                const int side = orientation(from, to, first);
                if ((side == 0 && std::min(from, to) < first && first < std::max(from, to)) ||
                    (side * orientation(from, to, last) < 0 &&
                     orientation(first, last, from) * orientation(first, last, to) < 0)) {
                    return HUGE_VAL;
                }
                isInside ^= rayCrosses(first, last, middle.x, middle.y);
            }
            return isInside ? distanceBetween(toPixels(from), toPixels(to)) : HUGE_VAL;
        }

    private:
        std::vector<double> sightsFrom(Point point) const
        {
            std::vector<double> lengths;
            lengths.reserve(m_border.size());
            for (const Segment& edge : m_border) {
                lengths.push_back(sight(point, edge.from));
            }
            return lengths;
        }

        std::vector<Segment> m_border;
        std::vector<std::vector<double>> m_sights;
    };

    static NavPath pathIn(const Map& map, double radius, Vec2 from, Vec2 to)
    {
        return PathFinder(std::make_shared<NavMesh>(navMeshOf(map, radius))).find(from, to);
    }

private slots:
    void theMeshAgreesWithGeosOnEveryOrientation()
    {
        for (unsigned seed = 0; seed < scaledByEffort(15); ++seed) {
            RandomMaps maps(seed, seed % 3 == 0 ? Roughness::Blocks : Roughness::Rough, 8);
            Shared<Map> map = maps.makeMap(static_cast<Orientation>(seed % 5));
            const double radius = seed % 7 == 6 ? 0.01 : seed % 4 == 0 ? 8 : maps.between(0.2, 7);
            FreeSpace live;
            live.meshOf(map, radius);
            maps.edit(map.edit());
            const NavMesh mesh = live.meshOf(map, radius);
            const PolygonSet polygons = polygonsOf(mesh);
            QVERIFY(polygons == polygonsOf(navMeshOf(*map, radius)));
            for (NavMesh::Corner corner = 0; corner < mesh.cornerCount(); ++corner) {
                QVERIFY(orientation(mesh.point(mesh.previous(corner)), mesh.point(corner),
                                    mesh.point(mesh.next(corner))) >= 0);
                QVERIFY(mesh.twin(corner) == NavMesh::none ||
                        mesh.point(mesh.twin(corner)) == mesh.point(mesh.next(corner)));
            }
            const Geos whole = unionOf(polygons);
            const QByteArray which = "seed " + QByteArray::number(seed);
            QVERIFY2(std::abs(whole.area() - area(polygons)) < 1e-6, which);
            const double least = radius - 1.0 / 128;
            QVERIFY2(whole.areaOutside(Geos::box(grown(map->bounds(), -least))) == 0, which);
            QVERIFY2(!whole.intersects(nearWalls(*map, least)), which);
            const Geos covered = Geos::unionOf({whole, nearWalls(*map, radius + 0.25)});
            QVERIFY2(Geos::box(grown(map->bounds(), -radius - 0.25)).areaOutside(covered) < 1e-6, which);
        }
    }

    /// Enough paths on each mesh that the later ones use the landmarks.
    void pathsAgreeWithAPlainVisibilityGraph()
    {
        int bentPaths = 0;
        for (unsigned seed = 0; seed < scaledByEffort(5); ++seed) {
            std::mt19937 random(seed);
            const Map map = randomPlatformLevel(random, 13, 11);
            const auto mesh = std::make_shared<NavMesh>(navMeshOf(map, seed % 2 == 0 ? 2 : 4.3));
            const PlainGraph plain(*mesh);
            PathFinder finder(mesh);
            const auto anyPoint = [&] {
                // Corners of the mesh are the hardest, with lines that graze others.
                const auto corner = static_cast<NavMesh::Corner>(random() % mesh->cornerCount());
                const Vec2 point = toPixels(mesh->point(corner));
                const Vec2 inner = (point + toPixels(mesh->point(mesh->next(corner))) +
                                    toPixels(mesh->point(mesh->previous(corner)))) *
                                   (1 / 3.0);
                return toLattice(random() % 3 == 0 || mesh->polygonsAt(toLattice(inner)).empty() ? point
                                                                                                 : inner);
            };
            for (int count = 0; count < 100; ++count) {
                const Point from = anyPoint();
                const Point to = anyPoint();
                const NavPath path = finder.find(toPixels(from), toPixels(to));
                const double shortest = plain.length(from, to);
                QVERIFY2(path.outcome == NavPath::Outcome::Found ? std::abs(path.length - shortest) < 1e-6
                                                                 : std::isinf(shortest),
                         qPrintable(QString("seed %1, path %2: %3 for %4")
                                        .arg(seed)
                                        .arg(count)
                                        .arg(path.length)
                                        .arg(shortest)));
                bentPaths += path.points.size() > 2 ? 1 : 0;
            }
        }
        QVERIFY(bentPaths > 10);
    }

    void aDoorThatIsJustTooNarrowCutsOffAnIsland()
    {
        const Map map = platformLevel({"....#..", "....#..", ".......", "....#..", "....#.."});
        FreeSpace space;
        QCOMPARE(space.meshOf(map, 7.9).islandCount(), 1U);
        QVERIFY(space.narrowGaps().empty());
        QCOMPARE(space.meshOf(map, 9).islandCount(), 2U);
        const std::vector<std::array<Vec2, 2>> gaps{{Vec2{64, 32}, Vec2{64, 48}},
                                                    {Vec2{80, 32}, Vec2{80, 48}}};
        QVERIFY(space.narrowGaps() == gaps);
        QCOMPARE(pathIn(map, 9, {16, 16}, {96, 16}).outcome, NavPath::Outcome::CutOff);
        QCOMPARE(pathIn(map, 9, {70, 8}, {96, 16}).outcome, NavPath::Outcome::StartIsBlocked);
        QCOMPARE(pathIn(map, 9, {16, 16}, {1e300, 16}).outcome, NavPath::Outcome::EndIsBlocked);
        QCOMPARE(pathIn(map, 8, {8, 8}, {56, 8}).length, 48);
    }

    void aPathCrossesTheBordersOfAWorld()
    {
        Map second = platformLevel({"...", "...", "..."});
        second.origin = {48, 0};
        QCOMPARE(pathIn(worldOf({platformLevel({"..#", "...", "..#"}), second}), 6, {8, 24}, {88, 24}).length,
                 80);
    }
};

TILEWELD_TEST(NavigationTest)
#include "NavigationTest.moc"
