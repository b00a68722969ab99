#include "editor/features/play/world/PlayWorld.h"
#include "tests/editor/play/PlayedLevels.h"
#include "tests/support/PlatformLevels.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/rules/Settings.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The play test's simulation, without a window or a clock. Positions here are in tiles.
class PlayWorldTest : public QObject {
    Q_OBJECT

    /// A world that loads its levels at once.
    struct Game {
        Map map;
        PlayWorld world;
        int loads = 0;

        Game(Map played, Vec2 start, PlayStyle style = PlayStyle::Platformer) : map(std::move(played))
        {
            world.setStyle(style);
            world.dropCharacter(start * map.grid.tileWidth);
            load();
        }
        void load()
        {
            ++loads;
            world.setLevel(std::make_shared<PlayLevel>(map, world.character().position()));
        }
        void run(double seconds, PlayInput input = {}, const std::function<void()>& afterStep = [] {})
        {
            for (int step = 0; step < seconds * playStepsPerSecond; ++step) {
                if (world.needsLevel()) {
                    load();
                }
                world.step(input);
                afterStep();
            }
        }
        double x() const { return world.character().position().x / map.grid.tileWidth; }
        double feet() const
        {
            return (world.character().position().y + world.character().size().y / 2) / map.grid.tileWidth;
        }
        bool standsAt(double y) const { return world.character().isGrounded() && std::abs(feet() - y) < 0.1; }
    };

private slots:
    void feelsIceMudAndBounce()
    {
        const auto floorWith = [](const std::string& figure, const std::string& value) {
            Map map = playedLevel({"", "", "", "", "", "", std::string(60, '1')});
            map.layers.front().properties = oneProperty(figure, value);
            return map;
        };
        const auto runAndGlide = [&](const std::string& friction) {
            Game game(floorWith("friction", friction), {2, 5.5});
            game.run(2, {.right = true});
            const double run = game.x();
            game.run(2);
            return std::pair(run, game.x() - run);
        };
        QVERIFY(runAndGlide("0.6").second < 0.5);
        QVERIFY(runAndGlide("0.02").second > 3);
        QVERIFY(runAndGlide("1.2").first < runAndGlide("0.6").first * 0.7);

        Game game(floorWith("restitution", "0.8"), {2, 1.5});
        game.run(0.45);
        double highest = game.feet();
        game.run(0.5, {}, [&] { highest = std::min(highest, game.feet()); });
        QVERIFY(std::abs(6 - highest - 0.64 * 4) < 0.3);
        game.run(6);
        QVERIFY(game.standsAt(6));
    }

    void feelsTheSameAtAnyTileSize()
    {
        for (const int tile : {2, 8, 16, 128, 1024}) {
            Game game(playedLevel({"", "", "", "", "", "", std::string(30, '1')}, tile), {2, 3});
            game.run(1);
            QVERIFY(game.standsAt(6));
            double highest = 6;
            game.run(1, {.up = true}, [&] { highest = std::min(highest, game.feet()); });
            QVERIFY2(highest > 1.7 && highest < 2, qPrintable(QString::number(highest)));
            QVERIFY(game.standsAt(6));
            game.run(2, {.right = true});
            QVERIFY(std::abs(game.x() - 16.2) < 0.2);
        }
    }

    void aTapJumpsLowerAndAirJumpsNot()
    {
        Game game(playedLevel({"", "", "", "", "", "", "11111"}), {2, 5});
        game.run(0.5);
        double highest = 6;
        const auto watch = [&] { highest = std::min(highest, game.feet()); };
        game.run(0.02, {.up = true}, watch);
        game.run(0.15, {}, watch);
        game.run(0.5, {.up = true}, watch);
        QVERIFY(highest > 4.2 && highest < 5);
    }

    void keepsToSlopesAndRestsOnThem()
    {
        Game game(playedLevel({"", ".......2111111111", "......21111111111", ".....211111111111",
                               "11111111111111111"}),
                  {2, 3});
        game.run(0.5);
        int airborne = 0;
        const auto watch = [&] { airborne += game.world.character().isGrounded() ? 0 : 1; };
        game.run(1.4, {.right = true}, watch);
        QVERIFY(game.standsAt(1));
        game.run(1.6, {.left = true}, watch);
        QVERIFY(game.standsAt(4));
        QVERIFY2(airborne < 4, qPrintable(QString::number(airborne)));

        game.world.dropCharacter({6 * 16, -2 * 16});
        game.run(2);
        QVERIFY2(std::abs(game.x() - 6) < 0.2, qPrintable(QString::number(game.x())));
    }

    void snagsOnSeamsOnlyWhenUnmerged()
    {
        for (const Method method : {Method::Exact, Method::Dots, Method::PerTile}) {
            for (int attempt = 0; attempt < 5; ++attempt) {
                Game game(withOverrides(playedLevel({"", "", std::string(70, '1')}, 32), {.method = method}),
                          {1 + 0.13 * attempt, 0.5});
                game.run(0.5);
                game.run(8, {.right = true});
                QCOMPARE(game.world.character().snag().has_value(), method == Method::PerTile);
                QCOMPARE(game.x() > 58, method != Method::PerTile);
            }
        }
    }

    /// Under per-tile, whatever stops the character here is a seam, and must be called one.
    void crossesAnyHillsUnlessASeamIsNamed()
    {
        for (unsigned seed = 0; seed < scaledByEffort(12); ++seed) {
            RandomMaps random(seed, Roughness::Blocks);
            Map map = playedLevel({"", "", "", "", "", "", "", std::string(45, '1')}, 8 << seed % 3);
            TileGrid& cells = map.layers[0].as<TileLayer>()->cells;
            for (int x = 3, top = 7; x < 40; ++x) {
                const int next = std::clamp(top + random.below(3) - 1, 2, 7);
                for (int y = std::min(top, next); y < 7; ++y) {
                    cells.set({x, y}, y >= std::max(top, next) ? 1 : next < top ? 2 : 2 | flipHorizontal);
                }
                top = next;
            }
            for (const Method method : {Method::Exact, Method::PerTile}) {
                Game game(withOverrides(map, {.method = method}), {random.between(0.5, 2), 6});
                for (int moment = 0; moment < 80 && game.x() < 40; ++moment) {
                    game.run(0.1, {.right = true});
                }
                QVERIFY2(game.x() >= 40 || (method == Method::PerTile && game.world.character().snag()),
                         qPrintable(QString("seed %1, method %2 at %3, %4")
                                        .arg(seed)
                                        .arg(static_cast<int>(method))
                                        .arg(game.x())
                                        .arg(game.feet())));
            }
        }
    }

    void aWallIsNoSnag()
    {
        Game game(withOverrides(playedLevel({".1.", ".1.", "111"}), {.method = Method::PerTile}), {0.5, 1});
        game.run(1, {.right = true});
        QVERIFY(game.standsAt(2) && game.x() < 1);
        QVERIFY(!game.world.character().snag());
    }

    void oneWayPlatformsHoldOnlyFromAbove()
    {
        Game game(playedLevel({"", "", "33333", "", "", "11111"}), {2.5, 4});
        game.run(0.5);
        QVERIFY(game.standsAt(5));
        double last = game.feet();
        double longestMove = 0;
        game.run(1.5, {.up = true}, [&] {
            longestMove = std::max(longestMove, std::abs(std::exchange(last, game.feet()) - game.feet()));
        });
        QVERIFY(game.standsAt(2));
        QVERIFY(longestMove < 0.2);
        game.run(0.2, {.down = true});
        game.run(1);
        QVERIFY(game.standsAt(5));
    }

    void climbsLaddersAndDiesInLava()
    {
        Game game(platformLevel({"", "##H###", "..H", "..H", "..H", "..H", "..H", "..H.^", "######"}),
                  {2.5, 7.5});
        game.run(0.2);
        game.run(0.5, {.up = true});
        const double held = game.feet();
        game.run(0.5);
        QVERIFY(held < 5 && game.feet() == held);
        game.run(1, {.up = true});
        game.run(0.25, {.right = true});
        QVERIFY(game.standsAt(1));

        game.world.dropCharacter({2.5 * 16, 7.5 * 16});
        game.run(0.4, {.right = true});
        QCOMPARE(game.world.deathCount(), 1);
    }

    void runsEveryClaimedRouteToItsEnd()
    {
        int runs = 0;
        for (unsigned seed = 0; seed < scaledByEffort(4); ++seed) {
            std::mt19937 random(seed);
            Game game(randomPlatformLevel(random, 18, 14), {1, 1});
            game.map.layers.front().properties =
                oneProperty(seed % 2 == 0 ? "friction" : "restitution", seed % 2 == 0 ? "0.02" : "0.9");
            game.load();
            const reach::Reach found = reach::Analyser().reachOf(game.map);
            for (std::uint32_t floor = 0; floor < found.terrain->floors.size(); ++floor) {
                const reach::Tread& tread = found.terrain->treadsOf(floor).front();
                const Vec2 end = (tread.from + tread.to) * 0.5;
                if (const std::optional<reach::Route> route = reach::routeTo(found, floor, end.x)) {
                    const int arrivals = game.world.arrivalCount();
                    ++runs;
                    game.world.runRoute(std::make_shared<reach::Route>(*route));
                    while (game.world.character().isOnRoute()) {
                        game.run(reach::stepSeconds);
                    }
                    QVERIFY2(game.world.arrivalCount() == arrivals + 1 &&
                                 distanceBetween(game.world.lastArrival(), end) < 1e-6,
                             qPrintable(QString("seed %1, floor %2").arg(seed).arg(floor)));
                }
            }
        }
        QVERIFY(runs > 10);
    }

    void aWeakerPlayerNeverStandsOutOfReach()
    {
        int stands = 0;
        for (unsigned seed = 0; seed < scaledByEffort(4); ++seed) {
            std::mt19937 random(50 + seed);
            Game game(randomPlatformLevel(random), {1, 1});
            const reach::Reach found = reach::Analyser().reachOf(game.map, {{.jumpHeight = 30}});
            if (!found.start) {
                continue;
            }
            game.world.setLevel(std::make_shared<PlayLevel>(
                game.map, Vec2(),
                CharacterSettings{.speed = 0.95 * found.figures.speed, .jumpHeight = 0.95 * 30}));
            for (int round = 0; round < 400; ++round) {
                if (round % 80 == 0) {
                    game.world.dropCharacter(found.start->feet - Vec2{0, found.figures.height / 2});
                }
                game.run(0.05 * static_cast<double>(1 + random() % 6),
                         {random() % 2 == 0, random() % 2 == 0, random() % 3 > 0, random() % 6 == 0});
                const auto isUnderFoot = [&, feet = Vec2{game.x(), game.feet()} *
                                                    16](const reach::Tread& tread) {
                    return found.reaches(tread.floor) && distanceToSegment(feet, tread.from, tread.to) < 0.05;
                };
                if (game.world.character().isGrounded()) {
                    ++stands;
                    QVERIFY2(std::ranges::any_of(found.terrain->treads, isUnderFoot),
                             qPrintable(QString("seed %1, round %2").arg(seed).arg(round)));
                }
            }
        }
        QVERIFY(stands > 50);
    }

    void sensorsSenseAndBlockNothing()
    {
        Game game(playedLevel({"...444........", "...444........", "...444........", "11111111111111"}),
                  {1, 2});
        QVERIFY(game.world.character().sensors().empty());
        game.run(0.55, {.right = true});
        QCOMPARE(game.world.character().sensors(), std::set<std::string>{"water"});
        game.run(0.6, {.right = true});
        QVERIFY(game.x() > 8 && game.world.character().sensors().empty());
    }

    void walksTopDownAndSlidesAlongWalls()
    {
        Game game(playedLevel({"111111", "1....1", "1....1", "1....1", "111111"}), {1.5, 3},
                  PlayStyle::TopDown);
        game.run(1);
        QCOMPARE(game.world.character().position(), Vec2(24, 48));
        game.run(2, {.right = true, .up = true});
        QVERIFY(std::abs(game.x() - 4.65) < 0.1 && std::abs(game.feet() - 1.9) < 0.1);
    }

    void climbsOutOfWallsOrWaits()
    {
        Game game(playedLevel({"", "11111", "11111", "11111"}), {2.5, 3.5});
        game.run(0.5);
        QVERIFY(game.standsAt(1));

        Game buried(playedLevel({"111", "111", "111"}), {1.5, 1.5});
        buried.run(0.5, {.right = true});
        QVERIFY(buried.world.isBuried());
        buried.map.layers[0].as<TileLayer>()->cells.set({2, 1}, 0);
        buried.load();
        buried.run(0.5);
        QVERIFY(!buried.world.isBuried() && buried.standsAt(2) && buried.x() > 2);
    }

    void returnsAfterFallingOffTheMap()
    {
        Game game(playedLevel({"", "111"}), {1, 0});
        game.run(0.6, {.right = true});
        game.run(2);
        QCOMPARE(game.world.fallCount(), 1);
        QVERIFY(game.standsAt(1));
    }

    void crossesLevelsFarFromTheOrigin()
    {
        constexpr int far = 250'000;
        Map map = playedLevel({"1"});
        map.grid.infinite = true;
        map.layers[0].as<TileLayer>()->cells.setRow({far, far}, std::vector<Gid>(300, 1));
        Game game(map, {far + 1, far - 1});
        game.run(0.5);
        bool hasStumbled = false;
        game.run(20, {.right = true}, [&] { hasStumbled |= !game.standsAt(far); });
        QVERIFY(!hasStumbled && game.loads > 5);
        QVERIFY(std::abs(game.x() - (far + 146.6)) < 0.5);
    }

    void ballsRollSurviveEditsAndAreFew()
    {
        Game game(playedLevel({"1.........2", "1........21", "1.......211", "11111111111"}), {1.5, 2});
        QVERIFY(game.world.dropBall({9.5 * 16, 0}));
        QVERIFY(!game.world.dropBall({9000, 0}));
        game.run(0.5);
        game.load();
        game.run(1);
        QVERIFY(game.world.balls().at(0).position.x < 7 * 16);
        QVERIFY(game.world.balls().at(0).position.y < 3 * 16);
        for (int count = 0; count < 60; ++count) {
            game.world.dropBall({5 * 16, 16});
        }
        QCOMPARE(game.world.balls().size(), PlayWorld::mostBalls);
    }

    /// Box2D aborts on what it cannot take.
    void survivesRoughMaps()
    {
        for (unsigned seed = 0; seed < scaledByEffort(24); ++seed) {
            RandomMaps maps(seed, seed % 2 == 0 ? Roughness::Rough : Roughness::Tiny);
            Game game(withOverrides(maps.makeMap(),
                                    {.method = static_cast<Method>(seed % 3), .border = seed % 5 == 0}),
                      {maps.between(-6, 6), maps.between(-6, 6)}, static_cast<PlayStyle>(seed / 2 % 2));
            for (int round = 0; round < 4; ++round) {
                game.world.dropBall(Vec2{maps.between(-6, 6), maps.between(-6, 6)} * game.map.grid.tileWidth);
                game.run(0.4,
                         {maps.below(2) == 0, maps.below(2) == 0, maps.below(2) == 0, maps.below(2) == 0});
                const Character& character = game.world.character();
                QVERIFY(!character.isInLevel() || !game.world.level()->isSolidAt(character.position()));
                maps.edit(game.map);
                game.load();
            }
        }
    }
};

TILEWELD_TEST(PlayWorldTest)
#include "PlayWorldTest.moc"
