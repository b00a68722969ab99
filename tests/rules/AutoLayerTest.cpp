#include "tests/autolayers/AutoLayerReferee.h"
#include "tests/rules/LdtkFixture.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/autolayer/RuleRandom.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/ldtk/Parts.h"
#include "tileweld/edit/ldtk/LevelEdits.h"
#include "tileweld/rules/autolayer/RuleEdits.h"

#include <QTest>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

class AutoLayerTest : public QObject {
    Q_OBJECT

    static int below(std::mt19937& random, int count)
    {
        return static_cast<int>(random() % static_cast<unsigned>(count));
    }

    static AutoRule randomRule(std::mt19937& random)
    {
        const auto any = [&](int count) { return below(random, count); };
        const auto seldom = [&](int count) { return any(4) == 0 ? any(count) : 0; };
        constexpr std::array entries{1, 1, 2, 3, pattern::anything, pattern::ofGroup(0), pattern::ofGroup(1)};
        AutoRule rule{.uid = noUid,
                      .flipsX = any(2) == 0,
                      .flipsY = any(3) == 0,
                      .breaksOnMatch = any(3) == 0,
                      .chance = 1 - seldom(100) / 100.0,
                      .modulo = {1 + seldom(4), 1 + seldom(3)},
                      .moduloOffset = {any(7) - 3, any(7) - 3},
                      .checker = static_cast<AutoRule::Checker>(any(3)),
                      .hasNoise = any(6) == 0,
                      .noiseSeed = any(1000),
                      .isStamp = any(3) == 0,
                      .pivot = {any(3) / 2.0, any(3) / 2.0},
                      .alpha = 1 - seldom(4) / 4.0,
                      .shift = {seldom(9), -seldom(9)},
                      .leastShift = {-seldom(5), 0},
                      .mostShift = {seldom(5), seldom(5)}};
        rule.outsideValue = any(2) == 0 ? std::optional(any(3)) : std::nullopt;
        for (int count = 1 + any(3), reach = any(5); count > 0; --count) {
            setEntry(rule, {any(2 * reach + 1) - reach, any(2 * reach + 1) - reach},
                     entries[any(entries.size())] * (any(3) == 0 ? -1 : 1));
        }
        rule.choices.resize(1 + any(3));
        for (std::vector<int>& choice : rule.choices) {
            std::generate_n(std::back_inserter(choice), rule.isStamp ? 1 + any(4) : 1,
                            [&] { return any(64); });
        }
        return rule;
    }

    static void editAtRandom(LdtkFixture& fixture, std::mt19937& random)
    {
        const auto any = [&](int count) { return below(random, count); };
        const int kind = any(12);
        if (kind == 0) {
            const Bounds area{16.0 * (any(5) - 2), 8.0 * (any(5) - 2), 16.0 * (20 + any(60)),
                              16.0 * (10 + any(30))};
            fixture.editProject([&](Project& project) { resizeLdtkLevel(project, 0, area); });
            return;
        }
        fixture.edit([&](Map& map) {
            Layer& layer = ldtkLayer(map, any(2) == 0 ? "Ground" : "Plants");
            const Cell cell{any(layer.ldtk->size.x), any(layer.ldtk->size.y)};
            if (kind <= 2) {
                std::vector<AutoRule>& rules = layer.ldtk->definition.edit().ruleGroups.front().rules;
                rules.insert(rules.begin(), randomRule(random));
            } else if (kind == 3) {
                layer.ldtk->seed = any(9999999);
            } else if (kind == 4) {
                layer.ldtk->definition.edit().killer = ldtkLayer(map, "Details").ldtk->definition->uid;
            } else if (Layer& details = ldtkLayer(map, "Details"); kind == 5) {
                details.as<TileLayer>()->cells.set(
                    cell, any(3) == 0 ? 0 : details.ldtk->parts.firstTileGid + any(64));
            } else {
                for (int count = 1 + any(12), value = any(5); count > 0; --count) {
                    paintValue(map, "Ground", cell + Cell{any(5), any(5)}, value);
                }
            }
        });
    }

    /// With every layer solid, so that each part counts.
    static Outlines outlinesOfAllLayers(const Map& map)
    {
        return traceOutlines(
            merge(withOverrides(map, {.solid = {"Plants", "Details"},
                                      .groups = {{"Plants", "plants"}, {"Details", "details"}}})));
    }

    static void verifyUpToDate(const Map& map)
    {
        for (const Layer& layer : map.layers) {
            if (const std::optional<AutoLayer> rules = AutoLayer::of(map, layer)) {
                QVERIFY2(layer.ldtk->tiles == plainAutoTiles(*rules), layer.name.c_str());
            }
        }
        Map afresh = map;
        updateLdtkLevel(afresh);
        QVERIFY(afresh == map);
        QVERIFY(outlinesOfAllLayers(afresh) == outlinesOfAllLayers(map));
    }

private slots:
    void chanceComesOutAsInLdtk()
    {
        QCOMPARE(ruleHash(1, {0, 0}, 100), 92);
        QCOMPARE(ruleHash(1234567, {3, 5}, 100), 24);
        QCOMPARE(ruleHash(9999999, {200, 77}, 100), 92);
        QVERIFY(std::abs(ruleNoise(1234567, 3 * 0.2, 7 * 0.2, 2) - 0.619694328352) < 1e-11);
        QVERIFY(std::abs(ruleNoise(42, 130 * 0.2, 9 * 0.2, 3) - 0.534046885842) < 1e-11);
    }

    void realProjectsRecomputeToTheirStoredTiles()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        std::size_t count = 0;
        for (const std::filesystem::path& file : sharedLdtkProjects()) {
            for (const LoadedMap& level : readLdtk(file).levels) {
                for (const Layer& layer : level.map.layers) {
                    if (const std::optional<AutoLayer> rules = AutoLayer::of(level.map, layer)) {
                        TileStacks drawn;
                        rules->draw(std::array{layer.ldtk->cells()}, drawn);
                        QVERIFY2(drawn == layer.ldtk->tiles && drawn == plainAutoTiles(*rules),
                                 (file.string() + ' ' + layer.name).c_str());
                        count += drawn.all().size();
                    }
                }
            }
        }
        QVERIFY(count >= 15886);
    }

    void afterAnyEditsTheTilesEqualAFullRecomputation()
    {
        for (unsigned seed = 0; seed < scaledByEffort(5); ++seed) {
            std::mt19937 random(seed);
            LdtkFixture fixture;
            for (unsigned step = 1; step <= 30; ++step) {
                editAtRandom(fixture, random);
                if (step % 15 == 0) {
                    verifyUpToDate(fixture.map());
                    QVERIFY2(!QTest::currentTestFailed(),
                             qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
                }
            }
            verifyUpToDate(fixture.map(1));
            Map reopened = fixture.reopened().map();
            Map edited = fixture.map();
            QVERIFY(ldtkLayer(reopened, "Plants").ldtk == ldtkLayer(edited, "Plants").ldtk);
        }
    }

    void undoingARuleKeepsWhatWasPaintedElsewhereSince()
    {
        LdtkFixture fixture;
        const ProjectDiff rule = fixture.edit([](Map& map) {
            ldtkLayer(map, "Ground").ldtk->definition.edit().ruleGroups.back().isActive = false;
        });
        const ProjectDiff stroke = fixture.edit([](Map& map) { paintValue(map, "Ground", {12, 4}, 1); }, 1);
        QVERIFY(fixture.undo(rule).empty());
        Map second = fixture.map(1);
        QCOMPARE(ldtkLayer(second, "Ground").ldtk->values.at({12, 4}), 1U);
        verifyUpToDate(second);
        QVERIFY(fixture.undo(stroke).empty());
        QVERIFY(fixture.saved() == *fixture.loaded.sources);
    }

    void storedTilesStayUntilAnEditReachesThem()
    {
        LdtkFixture fixture;
        Map stale = fixture.map();
        const StackedTile stray{.cell = {20, 5}, .id = 63, .rule = 9999};
        ldtkLayer(stale, "Ground").ldtk->tiles.replace(CellRect::of(stray.cell), {stray});
        updateLdtkLevel(stale);
        fixture.project.maps[0] = stale;
        const auto hasStray = [&] {
            Map map = fixture.map();
            return std::ranges::count(ldtkLayer(map, "Ground").ldtk->tiles.all(), stray) == 1;
        };
        fixture.edit([](Map& map) { paintValue(map, "Ground", {3, 4}, 1); });
        QVERIFY(hasStray());
        const ProjectDiff near = fixture.edit([](Map& map) { paintValue(map, "Ground", {21, 5}, 1); });
        QVERIFY(!hasStray());
        fixture.undo(near);
        QVERIFY(hasStray());
    }

    void eachNeighbourhoodGetsOneTileOfALayout()
    {
        const Tileset sheet{.tileCount = 48, .columns = 12};
        constexpr std::array<Cell, 8> around{
            {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
        for (const auto& [layout, count] :
             {std::pair(TerrainLayout::Sides16, 16U), {TerrainLayout::Blob47, 47U}}) {
            const std::vector<AutoRule> rules = terrainRules(layout, sheet, 0, 1, 1);
            QCOMPARE(rules.size(), count);
            for (int set = 0; set < 256; ++set) {
                const auto fits = [&](const AutoRule& rule) {
                    return std::ranges::all_of(around, [&](const Cell& offset) {
                        return entryAt(rule, offset) == 0 ||
                               (entryAt(rule, offset) > 0) == ((set >> (&offset - around.data()) & 1) != 0);
                    });
                };
                QCOMPARE(std::ranges::count_if(rules, fits), 1);
            }
        }
        QVERIFY_THROWS_EXCEPTION(Error, terrainRules(TerrainLayout::Blob47, sheet, 1, 1, 1));
    }

    void aWiderSheetCarriesRulesAndTiles()
    {
        LdtkFixture fixture;
        const auto pictureOf = [&](const char* name) {
            Map map = fixture.map(1);
            std::vector<std::tuple<Cell, int, int>> tiles;
            for (const StackedTile& tile : ldtkLayer(map, name).ldtk->tiles.all()) {
                const ImageRect rect = map.tilesets.front().tileset->imageRectOf(tile.id);
                tiles.emplace_back(tile.cell, rect.x, rect.y);
            }
            return tiles;
        };
        const auto before = std::pair(pictureOf("Ground"), pictureOf("Details"));
        fixture.edit([](Map& map) { map.tilesets.front().tileset.edit().image.width += 32; });
        fixture = fixture.reopened();
        QCOMPARE(fixture.map().tilesets.front().tileset->columns, 14);
        QVERIFY(!before.second.empty() && std::pair(pictureOf("Ground"), pictureOf("Details")) == before);
        verifyUpToDate(fixture.map(1));
    }

    void aMissingValueOrTilesetIsNamed()
    {
        const LdtkFixture fixture;
        LayerDefinition layer = *fixture.definitions().ldtk->layers.front();
        QVERIFY(ruleFaults(fixture.definitions(), layer).empty());
        setEntry(layer.ruleGroups.front().rules.front(), {1, 0}, -77);
        QCOMPARE(ruleFaults(fixture.definitions(), layer).at(0).cause,
                 "it asks for the value 77, which \"Ground\" does not define");
        layer.tileset = 4000;
        QVERIFY(ruleFaults(fixture.definitions(), layer).at(0).cause.find("no tileset") != std::string::npos);
    }
};

TILEWELD_TEST(AutoLayerTest)
#include "AutoLayerTest.moc"
