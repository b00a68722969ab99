#include "tests/support/MapBuilding.h"
#include "tests/support/PlatformLevels.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/analysis/problems/UnreachedGoals.h"
#include "tileweld/analysis/reach/Routes.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/Worlds.h"
#include "tileweld/collision/query/Queries.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/WorldReading.h"

#include <QTest>
#include <numeric>

using namespace tileweld;
using namespace tileweld::reach;
using namespace tileweld::test;

class ReachTest : public QObject {
    Q_OBJECT

    /// A whole jump is 56 px high, and carries it 77.6 px on level ground.
    static CharacterSettings hero(double jumpHeight = 56) { return {12, 14, 110, jumpHeight, 900, 50}; }

    static Reach reachIn(const Map& map, const CharacterSettings& character = hero())
    {
        return Analyser().reachOf(map, {character});
    }

    static bool finishes(const std::vector<std::string>& rows, const CharacterSettings& character = hero())
    {
        const Reach found = reachIn(platformLevel(rows), character);
        return found.reachesGoal(0) &&
               found.goals[0].isTouchedFrom(replayed(*routeTo(found, found.startIndex())).feet);
    }

    static QString gaitsIn(const std::vector<std::string>& rows, const CharacterSettings& character = hero())
    {
        const Reach found = reachIn(platformLevel(rows), character);
        const Route route = routeTo(found, found.startIndex()).value();
        QString gaits;
        for (const Stage& stage : route.stages) {
            gaits += nameOf(stage.gait).front();
        }
        return gaits;
    }

    static Body
    replayed(const Route& route, const std::function<void(const Body&)>& watch = [](const Body&) {})
    {
        Body body = route.start;
        for (const Move& move : route.moves) {
            step(*route.terrain, route.figures, move, body);
            watch(body);
        }
        return body;
    }

    /// The start is on a ledge that ends at x = 100, and the goal far along one that begins `gap` px later.
    static Map gapLevel(double gap, double rise)
    {
        Map map = platformLevel({"", "", "", "", "", "", "", "", "", "..S"});
        MapObject goal = rectangleShape(gap + 380, 150 - rise, 4, 4);
        goal.properties = oneProperty("must_reach", "yes");
        addObjectLayer(map,
                       {rectangleShape(0, 160, 100, 400), rectangleShape(100 + gap, 160 - rise, 300, 400)});
        addObjectLayer(map, {goal}, "goals");
        return map;
    }

    static CharacterSettings randomCharacter(std::mt19937& random)
    {
        const auto between = [&](double low, double high) {
            return low + (high - low) * static_cast<double>(random() % 1000) / 1000;
        };
        return {between(5, 15),  between(6, 15),     between(50, 170),
                between(10, 70), between(400, 1500), between(20, 70)};
    }

    /// Whether the box overlaps something that blocks or kills, by the map's own queries.
    static bool isHurt(const Collision& walls, const Figures& figures, Vec2 feet)
    {
        const Bounds box =
            grown(moved({-figures.width / 2, -figures.height, figures.width / 2, 0}, feet), -0.02);
        return std::ranges::any_of(walls.groups, [&](const CollisionGroup& group) {
            return group.name() != "ladder" && touches(group, box);
        });
    }

    static Collision withoutOneWays(Map map)
    {
        for (auto& [id, tile] : map.tilesets.front().tileset.edit().tiles) {
            std::erase_if(tile.shapes, [](const MapObject& shape) { return !shape.properties.empty(); });
        }
        return merge(map);
    }

private slots:
    void gapsAndLedgesAgreeWithTheFormula()
    {
        for (const double rise : {-150.0, -20.0, 0.0, 30.0, 55.0}) {
            const double widest = 12 + 110 * (std::sqrt(2 * 56 / 900.0) + std::sqrt(2 * (56 - rise) / 900));
            QVERIFY(reachIn(gapLevel(widest - 0.5, rise)).reachesGoal(0));
            QVERIFY(!reachIn(gapLevel(widest + 0.1, rise)).reachesGoal(0));
        }
        QVERIFY(reachIn(gapLevel(0, 55.9)).reachesGoal(0));
        QVERIFY(!reachIn(gapLevel(0, 56.1)).reachesGoal(0));
    }

    void namesTheNearestMiss()
    {
        const auto missIn = [](const Map& map) {
            const Reach found = reachIn(map);
            return QString::fromStdString(nearestMiss(found, found.startIndex()).text);
        };
        QCOMPARE(missIn(gapLevel(0, 62)), "the ledge is 6 px too high");
        QCOMPARE(missIn(gapLevel(20, 96)), "the ledge is 40 px too high");
        QCOMPARE(missIn(gapLevel(119.5, 0)), "the gap is 30 px too wide");
        QCOMPARE(missIn(platformLevel({"..G..", "", "", "", "", "..S..", "#####"})), "it is 14 px too high");
        std::vector<std::string> stairs(26, "#......#");
        stairs[0] = "#.....G#";
        for (const int row : {1, 5, 9, 13, 17, 21}) {
            stairs[row] = "#------#";
        }
        stairs[24] = "#S.....#";
        stairs[25] = "########";
        QCOMPARE(missIn(platformLevel(stairs)), "the ledge is 8 px too high");
        QVERIFY(missIn(platformLevel({"..###", "S.#G#", "#####"})).contains("walled off"));
    }

    void usesPlatformsLaddersAndSlopes()
    {
        QCOMPARE(gaitsIn({".G.", "", "", "", "#-#", "#.#", "#S#", "###"}).count('j'), 2);
        QCOMPARE(gaitsIn({"#S#", "#-#", "#.#", "#G#", "###"}), "d");
        QVERIFY(
            gaitsIn({".......G", "..H#####", "..H", "..H", "..H", "..H", "..H", "S.H", "########"}, hero(0))
                .startsWith("wc"));
        QVERIFY(finishes({".....G", "..../#", ".../##", "S./###", "######"}, hero(0)));
        CharacterSettings timid = hero(0);
        timid.maxSlope = 44;
        QVERIFY(!finishes({".....G", "..../#", ".../##", "S./###", "######"}, timid));
        timid.maxSlope = 45;
        QVERIFY(finishes({".....G", "..../#", ".../##", "S./###", "######"}, timid));
    }

    void fitsWhereItsBoxFits()
    {
        // A window in a shaft, which it passes at a great speed.
        std::vector<std::string> shaft(30, "#.####");
        shaft[0] = "#S####";
        shaft[25] = "#...G#";
        CharacterSettings tall = hero();
        tall.width = tall.height = 15.5;
        QVERIFY(finishes(shaft, tall));
        tall.height = 16.1;
        QVERIFY(!finishes(shaft, tall));
    }

    void avoidsWhatIsDeadly()
    {
        QVERIFY(finishes({"", "", "", "S.^^^..G", "########"}));
        QVERIFY(!finishes({"", "", "", "S.^^^^^..G", "##########"}));
        // Only a jump that is cut short passes between these.
        QVERIFY(finishes({"#^^^^^^#", "#......#", "#......#", "#S.^..G#", "########"}));
        QVERIFY(!finishes({"########", "#S.^..G#", "########"}));
    }

    void aTurnedPlatformIsAGate()
    {
        const auto passes = [](const std::string& row) {
            Map map = platformLevel({"#######", row, "#######"});
            map.layers.front().as<TileLayer>()->cells.set({3, 1}, 4 | flipDiagonal); // It faces left.
            return reachIn(map).reachesGoal(0);
        };
        QVERIFY(!passes("#S...G#"));
        QVERIFY(passes("#G...S#"));
    }

    void aPitThatLeadsNowhereIsATrap()
    {
        const auto traps = [](const std::string& bottom) {
            const Reach found = reachIn(
                platformLevel({"#S....#", "###.###", "###.###", "###.###", "###.###", bottom, "#######"}));
            return std::ranges::count(found.access, Access::Trap);
        };
        QCOMPARE(traps("###.###"), 1);
        QCOMPARE(traps("###.G##"), 0);
    }

    void aPolygonAroundTheStartIsReached()
    {
        Map map = platformLevel({"#####", "#.S.#", "#####"});
        MapObject zone = polygonShape({{-100, -100}, {300, -100}, {40, 300}});
        zone.properties = oneProperty("must_reach", "true");
        addObjectLayer(map, {zone}, "goals");
        QVERIFY(reachIn(map).reachesGoal(0));
    }

    void saysWhyItCannotStart()
    {
        const Map map = platformLevel({"", "..../#", "######", "######"});
        const auto obstacleAt = [&](std::optional<Vec2> from) {
            return QString::fromStdString(Analyser().reachOf(map, {hero(), from}).obstacle);
        };
        QVERIFY(obstacleAt({}).startsWith("there is no start"));
        QCOMPARE(obstacleAt(Vec2{24, 40}), "the start at (24, 40) is inside a wall");
        QCOMPARE(obstacleAt(Vec2{24, 32.5}), "");
        QCOMPARE(obstacleAt(Vec2{72, 24}), "");
        QVERIFY(obstacleAt(Vec2{1e300, 0}).contains("too far out"));
        QVERIFY(QString::fromStdString(reachIn(platformLevel({"###", "#S#", "###"}), {20}).obstacle)
                    .contains("too near a wall"));
    }

    void crossesTheBordersOfAWorld()
    {
        Map next = platformLevel({"", "...G", "..##"});
        for (const double x : {64.0, 160.0}) {
            next.origin = {x, 0};
            QCOMPARE(findUnreachedGoals(worldOf({platformLevel({"", "S", "####"}), next})).size(),
                     x < 100 ? 0U : 1U);
        }
    }

    void theSampleGameCanBeFinished()
    {
        const Map world =
            preparedMap(readMapOrWorld(projectFile("resources/samples/hollow-hill/hollow-hill.world"), {}),
                        {}, [](const Message&) {});
        const Reach found = Analyser().reachOf(world);
        QVERIFY(!found.goals.empty());
        for (std::uint32_t goal = 0; goal < found.goals.size(); ++goal) {
            QVERIFY(found.reachesGoal(goal));
            QVERIFY(
                found.goals[goal].isTouchedFrom(replayed(*routeTo(found, found.startIndex() + goal)).feet));
        }
        QCOMPARE(std::ranges::count(found.access, Access::Trap), 0);
    }

    void everyClaimIsReplayedAndTouchesNothing()
    {
        std::size_t claims = 0;
        for (unsigned seed = 0; seed < scaledByEffort(10); ++seed) {
            std::mt19937 random(seed);
            const Map map = randomPlatformLevel(random, 18, 14);
            const Collision walls = withoutOneWays(map);
            const Reach found = reachIn(map, randomCharacter(random));
            for (std::uint32_t target = 0; target < found.startIndex(); ++target) {
                if (const std::optional<Route> route = routeTo(found, target)) {
                    ++claims;
                    bool wasHurt = false;
                    const Body body = replayed(*route, [&](const Body& now) {
                        wasHurt = wasHurt || isHurt(walls, found.figures, now.feet);
                    });
                    const Hold* hold = found.terrain->holdOf(target);
                    QVERIFY2(!wasHurt && (hold != nullptr
                                              ? body.stance == Stance::Climbing && hold->zone.holds(body.feet)
                                              : body.stance == Stance::Standing &&
                                                    found.terrain->treads[body.tread].floor == target),
                             qPrintable(QString("seed %1, target %2").arg(seed).arg(target)));
                }
            }
        }
        QVERIFY(claims > 0);
    }

    /// From every foothold, and not only from the start, so that no other way hides a missed jump for long.
    void aWeakerPlayerFindsNothingNew()
    {
        std::size_t arrivals = 0;
        std::vector<unsigned> seeds(scaledByEffort(10));
        std::iota(seeds.begin(), seeds.end(), 0U);
        // A platform that ends at a gate, and a one-way slope that is passed from below while falling.
        seeds.insert(seeds.end(), {95, 1941});
        for (const unsigned seed : seeds) {
            std::mt19937 random(1000 + seed);
            const Map map = randomPlatformLevel(random);
            const Collision walls = withoutOneWays(map);
            const Reach found = reachIn(map, randomCharacter(random));
            const Terrain& terrain = *found.terrain;
            Figures weaker = found.figures;
            weaker.speed *= 0.95;
            weaker.jumpHeight *= 0.95;
            std::map<std::uint32_t, std::vector<bool>> leadingTo;
            for (int attempt = 0; attempt < 1500; ++attempt) {
                const auto index = static_cast<std::uint32_t>(random() % terrain.treads.size());
                const Tread& tread = terrain.treads[index];
                const double x =
                    std::lerp(tread.from.x, tread.to.x,
                              std::clamp(static_cast<double>(random() % 100) / 50 - 0.5, 0.001, 0.999));
                Body body{{x, tread.yAt(x)}, 0, Stance::Standing, tread.room, index};
                Move move;
                for (int moment = 0; moment < stepsPerSecond; ++moment) {
                    if (moment == 0 || random() % 20 == 0) {
                        const Vec2 way{static_cast<double>(random() % 3) - 1,
                                       static_cast<double>(random() % 3) - 1};
                        move = {stepSeconds,
                                body.feet + way * 1000,
                                random() % 2 == 0,
                                random() % 5 > 0,
                                random() % 6 == 0,
                                random() % 3 == 0,
                                true};
                    }
                    step(terrain, weaker, move, body);
                    if (body.stance == Stance::Standing && terrain.treads[body.tread].floor != tread.floor) {
                        const std::uint32_t floor = terrain.treads[body.tread].floor;
                        if (!leadingTo.contains(floor)) {
                            leadingTo[floor] = found.leadingTo({floor});
                        }
                        ++arrivals;
                        QVERIFY2(leadingTo[floor][tread.floor],
                                 qPrintable(QString("seed %1: from %2 to %3")
                                                .arg(seed)
                                                .arg(pointText({x, tread.yAt(x)}).c_str(),
                                                     pointText(body.feet).c_str())));
                    }
                }
                QVERIFY2(!isHurt(walls, found.figures, body.feet),
                         qPrintable(QString("seed %1 at %2").arg(seed).arg(pointText(body.feet).c_str())));
            }
        }
        QVERIFY(arrivals > 0);
    }

    void afterEditsItEqualsAFreshAnalysis()
    {
        for (unsigned seed = 0; seed < scaledByEffort(3); ++seed) {
            std::mt19937 random(2000 + seed);
            Shared<Map> map = randomPlatformLevel(random, 36, 24);
            Analyser live;
            for (int edit = 0; edit < 6; ++edit) {
                const Reach kept = live.reachOf(map, {hero(30)});
                const Reach fresh = reachIn(*map, hero(30));
                QVERIFY(kept.access == fresh.access);
                QVERIFY(std::ranges::equal(kept.exits, fresh.exits, {}, &Exits::links, &Exits::links));
                map.edit().layers.front().as<TileLayer>()->cells.set(
                    {static_cast<int>(random() % 36), static_cast<int>(random() % 24)},
                    static_cast<Gid>(random() % 8));
            }
        }
    }

    void canBeCancelledAndGoOn()
    {
        const Shared<Map> map = gapLevel(50, 0);
        Analyser analyser;
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, analyser.reachOf(map, {}, &progress));
        QVERIFY(analyser.reachOf(map).reachesGoal(0));
    }
};

TILEWELD_TEST(ReachTest)
#include "ReachTest.moc"
