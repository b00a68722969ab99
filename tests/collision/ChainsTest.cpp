#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/chains/ChainTracker.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/geometry/Predicates.h"

#include <QTest>

#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/query/Sources.h"
#include <set>

using namespace tileweld;
using namespace tileweld::test;

class ChainsTest : public QObject {
    Q_OBJECT

    using GroupChain = std::pair<std::string, EdgeChain>;

    /// What a game holds that applies every change.
    struct Follower {
        Merger merger;
        ChainTracker tracker;
        std::map<std::uint64_t, GroupChain> chains;
        bool startedAgain = false;

        ChainChanges update(const Map& map)
        {
            const CollisionChange change = merger.update(map);
            const auto shapes = merger.collision().unmergedMap ? std::make_unique<SourceIndex>(map) : nullptr;
            ChainChanges changes = tracker.advanceTo(merger.collision(), change, shapes.get());
            startedAgain = change.everywhere;
            std::multiset<GroupChain> removed;
            for (const std::uint64_t id : changes.removed) {
                removed.insert(chains.at(id));
                chains.erase(id);
            }
            for (const TrackedChain& added : changes.added) {
                const GroupChain chain{added.group, added.chain};
                if (!chains.emplace(added.id, chain).second ||
                    (!change.everywhere && removed.contains(chain))) {
                    throw std::logic_error("an id was used twice, or a chain was replaced by its equal");
                }
            }
            return changes;
        }

        std::multiset<GroupChain> sorted() const
        {
            std::multiset<GroupChain> result;
            for (const auto& [id, chain] : chains) {
                result.insert(chain);
            }
            return result;
        }
    };

    static double lengthOf(Point from, Point to)
    {
        return std::hypot(double(to.x - from.x), double(to.y - from.y));
    }

    static bool pointsTheSameWay(Point from, Point first, Point second)
    {
        return orientation(from, first, second) == 0 && (from < first) == (from < second);
    }

    /// The boundaries enclose the polygons' area, and each one's ghosts lie on its neighbours.
    static void verifyBoundaries(const Follower& follower)
    {
        std::map<std::string, Wide> areas;
        std::multimap<std::pair<std::string, Point>, EdgeChain> byStart;
        for (const auto& [group, chain] : follower.sorted()) {
            if (chain.kind == ChainKind::Boundary) {
                byStart.emplace(std::pair(group, chain.points.front()), chain);
            }
        }
        for (const auto& [start, chain] : byStart) {
            const Line& points = chain.points;
            for (std::size_t index = 1; index < points.size(); ++index) {
                areas[start.first] += cross({0, 0}, points[index - 1], points[index]);
            }
            const auto continuesIt = [&points, after = chain.after](const auto& next) {
                return pointsTheSameWay(points.back(), after, next.second.points[1]) &&
                       pointsTheSameWay(points.back(), points[points.size() - 2], next.second.before);
            };
            const auto [first, last] = byStart.equal_range({start.first, points.back()});
            QCOMPARE(std::count_if(first, last, continuesIt), 1);
        }
        for (const GroupOutline& group : traceOutlines(follower.merger.collision())) {
            for (const Polygon polygon : group.polygons) {
                for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                    areas[group.name] -= doubledArea(polygon.ring(ring));
                }
            }
        }
        QVERIFY(std::ranges::all_of(areas, [](const auto& left) { return left.second == 0; }));
    }

    /// Every edge and line is in just one chain.
    static void verifyLengths(const Follower& follower)
    {
        double surplus = 0;
        for (const auto& [group, chain] : follower.sorted()) {
            for (std::size_t index = 1; index < chain.points.size(); ++index) {
                surplus += lengthOf(chain.points[index - 1], chain.points[index]);
            }
        }
        for (const CollisionGroup& group : follower.merger.collision().groups) {
            const Patch patch = group.patch({-1e5, -1e5, 1e5, 1e5});
            for (const auto* edges : {&patch.edges, &patch.lines, &patch.oneWayLines}) {
                for (const Segment& edge : *edges) {
                    surplus -= lengthOf(edge.from, edge.to);
                }
            }
        }
        QVERIFY2(std::abs(surplus) < 0.01, qPrintable(QString::number(surplus)));
    }

    static void editAndCompare(unsigned seed, Roughness roughness, Orientation orientation, Method method)
    {
        RandomMaps maps(seed, roughness, 8);
        Map map = withOverrides(maps.makeMap(orientation), {.method = method, .border = seed % 3 == 0});
        Follower follower;
        for (int step = 0; step < 6 && !QTest::currentTestFailed(); ++step) {
            follower.update(map);
            Follower fresh;
            fresh.update(map);
            QVERIFY(follower.sorted() == fresh.sorted());
            if (method != Method::PerTile) {
                // Sensors have no floor joints, so their chains are the whole outline.
                Map sensing = map;
                std::vector<std::string> groups;
                std::ranges::transform(follower.merger.collision().groups, std::back_inserter(groups),
                                       &CollisionGroup::name);
                setSensors(sensing, groups);
                Follower whole;
                whole.update(sensing);
                verifyLengths(whole);
                verifyBoundaries(whole);
            }
            maps.edit(map);
        }
    }

private slots:
    void afterAnyEditsTheyEqualThoseFromScratch()
    {
        const std::vector<std::pair<Orientation, Method>> kinds{{Orientation::Orthogonal, Method::Exact},
                                                                {Orientation::Isometric, Method::Exact},
                                                                {Orientation::Hexagonal, Method::Exact},
                                                                {Orientation::Orthogonal, Method::Dots},
                                                                {Orientation::Orthogonal, Method::PerTile}};
        for (unsigned seed = 0; seed < scaledByEffort(4); ++seed) {
            for (const Roughness roughness : {Roughness::Blocks, Roughness::Rough, Roughness::Tiny}) {
                for (const auto& [orientation, method] : kinds) {
                    editAndCompare(seed, roughness, orientation, method);
                    QVERIFY2(!QTest::currentTestFailed(),
                             qPrintable(QString("seed %1, roughness %2, orientation %3, method %4")
                                            .arg(seed)
                                            .arg(int(roughness))
                                            .arg(int(orientation))
                                            .arg(int(method))));
                }
            }
        }
    }

    void levelsComeGoAndChangeWithoutAFreshMerge()
    {
        for (unsigned seed = 0; seed < scaledByEffort(6); ++seed) {
            RandomMaps maps(seed, seed % 2 == 0 ? Roughness::Blocks : Roughness::Rough, 6);
            std::vector<Map> levels;
            std::vector<Shared<Map>> shown;
            for (const Vec2 origin : {Vec2{0, 0}, Vec2{96, 0}, Vec2{40, 88}}) {
                levels.push_back(maps.makeMap());
                levels.back().origin = origin;
                shown.emplace_back(levels.back()).edit().layers.clear();
            }
            Follower follower;
            for (int step = 0; step < 12; ++step) {
                const int index = maps.below(3);
                maps.edit(levels[index]);
                shown[index] = levels[index];
                if (maps.below(3) == 0) {
                    shown[index].edit().layers.clear();
                }
                follower.update(worldOf(shown));
                Follower fresh;
                fresh.update(worldOf(shown));
                QVERIFY(follower.sorted() == fresh.sorted());
                QVERIFY(traceOutlines(follower.merger.collision()) ==
                        traceOutlines(fresh.merger.collision()));
                QVERIFY(step == 0 || seed % 2 == 1 || !follower.startedAgain);
            }
        }
    }

    void anEditToALongFloorReplacesOneShortChain()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}}, 3200, 8);
        TileGrid& cells =
            addTileLayer(map, {"", std::string(3200, '1'), std::string(3200, '1')}).as<TileLayer>()->cells;
        Follower follower;
        QVERIFY(follower.update(map).added.size() > 190);
        QVERIFY(follower.update(map).added.empty());

        cells.set({1610, 1}, 0);
        const ChainChanges changes = follower.update(map);
        QCOMPARE(changes.removed.size(), 1U);
        QCOMPARE(changes.added.size(), 1U);
        const auto corner = [](int x, int y) { return toLattice(Vec2{x * 16.0, y * 16.0}); };
        const EdgeChain notched{ChainKind::Boundary,
                                {corner(1600, 1), corner(1610, 1), corner(1610, 2), corner(1611, 2),
                                 corner(1611, 1), corner(1632, 1)},
                                corner(1599, 1),
                                corner(1633, 1)};
        QVERIFY(changes.added[0].chain == notched);
    }

    void blocksThatTouchAtACornerAreTwoLoops()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}});
        addTileLayer(map, {"10", "01"});
        const ChainChanges changes = Follower().update(map);
        QCOMPARE(changes.added.size(), 2U);
        for (const TrackedChain& loop : changes.added) {
            QCOMPARE(loop.chain.points.size(), 5U);
            QVERIFY(loop.chain.points.front() == loop.chain.points.back());
        }
    }
};

TILEWELD_TEST(ChainsTest)
#include "ChainsTest.moc"
