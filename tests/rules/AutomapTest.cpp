#include "tests/rules/AutomapReferee.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/RulePictures.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/formats/tiled/AutomapTiles.h"
#include "tileweld/model/Remaps.h"

#include <QTest>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

class AutomapTest : public QObject {
    Q_OBJECT

    using Pictures = std::vector<std::pair<std::string, Picture>>;

    static Map level(const Pictures& layers, int width = 8, int height = 1)
    {
        Map map = mapWithTiles(std::vector<std::vector<MapObject>>(9), width, height);
        for (const auto& [name, rows] : layers) {
            addPicture(map, name, rows);
        }
        return map;
    }

    static Map ruleSheet(const Pictures& layers, Properties options = {})
    {
        Map map = level(layers, 16, 16);
        map.tilesets.push_back({10, automapTiles()});
        map.properties = std::move(options);
        return map;
    }

    static std::vector<automap::RuleMap> compiled(const std::vector<Map>& maps)
    {
        std::vector<automap::RuleSource> sources(maps.size());
        std::ranges::transform(maps, sources.begin(),
                               [](const Map& map) { return automap::RuleSource{map}; });
        return automap::ruleMapsOf(sources);
    }

    static Map after(Map map, const std::vector<Map>& rules, const automap::Run& run = {})
    {
        automap::runRules(map, compiled(rules), run);
        return map;
    }

    static QString row(const Map& map, const std::string& layer = "b")
    {
        return QString::fromStdString(pictureOfLayer(map, layer, map.grid.width, map.grid.height));
    }

    /// The layer "b" after rules have run on one row of "a".
    static QString outcome(const std::string& cells, const Pictures& rules, Properties options = {})
    {
        return row(after(level({{"a", {cells}}, {"b", {}}}, static_cast<int>(cells.size())),
                         {ruleSheet(rules, std::move(options))}));
    }

    static QString mistakesOf(const Map& map)
    {
        QString text;
        const automap::RuleMap ruleMap({map});
        for (const automap::Mistake& mistake : ruleMap.mistakes.all()) {
            text +=
                (mistake.isError ? "error: " : "") + QString::fromStdString(mistake.message.text()) + '\n';
        }
        return text;
    }

    static Property on(const std::string& name) { return {name, true}; }
    static Property number(const std::string& name, double value) { return {name, value}; }

    static Map randomRules(std::mt19937& random)
    {
        const auto below = [&](int count) {
            return static_cast<int>(random() % static_cast<unsigned>(count));
        };
        Map map = ruleSheet({});
        for (const char* name : {"MatchInOrder", "DeleteTiles", "MatchOutsideMap", "OverflowBorder",
                                 "WrapBorder", "NoOverlappingOutput", "IgnoreLock"}) {
            if (below(4) == 0) {
                map.properties.push_back({name, below(5) != 0});
            }
        }
        for (const char* name : {"AutomappingRadius", "ModX", "ModY", "OffsetX", "OffsetY", "Probability"}) {
            if (below(5) == 0) {
                map.properties.push_back(
                    number(name, name[0] == 'P' ? 0.6 : below(4) - (name[0] == 'O' ? 2 : 0)));
            }
        }
        const auto add = [&](const std::string& name, std::string_view signs) -> Layer& {
            TileGrid& cells = addPicture(map, name, {}).as<TileLayer>()->cells;
            for (int cell = 0; cell < 18; ++cell) { // In three patches of 3 by 2.
                const auto gid =
                    static_cast<Gid>(pictureSigns.find(signs[below(static_cast<int>(signs.size()))]));
                cells.set({cell / 6 * 4 + cell % 3, cell / 3 % 2},
                          gid != 0 && below(12) == 0 ? gid | flipVertical : gid);
            }
            return map.layers.back();
        };
        const auto suffix = [&] {
            return std::array{"", "", "1", "2"}[below(4)] + std::string("_") + "aabc"[below(4)];
        };
        for (int count = 1 + below(3); count > 0; --count) {
            add((below(4) == 0 ? "inputnot" : "input") + suffix(), "................111223!~*_?")
                .properties = {{"AutoEmpty", below(8) == 0}, {"IgnoreVerticalFlip", below(3) == 0}};
        }
        for (int count = 1 + below(3); count > 0; --count) {
            add("output" + suffix(), "......11223_~").properties = {number("Probability", below(4))};
        }
        if (below(3) == 0) {
            add(std::array{"regions", "regions_input", "regions_output"}[below(3)], "..9");
        }
        return map;
    }

private slots:
    void bitPlanesGiveWhatTheRefereeDoes()
    {
        unsigned changedMaps = 0;
        const unsigned cases = scaledByEffort(120);
        for (unsigned seed = 0; seed < cases; ++seed) {
            std::mt19937 random(seed);
            // Some cross the borders of blocks, and enough of them for several threads.
            const Cell size = std::array<Cell, 5>{{{70, 3}, {3, 70}, {9, 8}, {2, 2}, {270, 2}}}[seed % 5];
            Map map = level({{"a", {}}, {"b", {}}, {"c", {}}}, size.x, size.y);
            map.grid.infinite = random() % 4 == 0;
            map.layers[1].locked = random() % 6 == 0;
            TileGrid selected;
            for (int index = 0; index < size.x * size.y; ++index) {
                const Cell cell =
                    Cell{index % size.x, index / size.x} - (map.grid.infinite ? Cell{4, 1} : Cell{});
                for (Layer& layer : map.layers) {
                    layer.as<TileLayer>()->cells.set(
                        cell, std::array<Gid, 8>{0, 0, 1, 1, 1, 2, 3, 1 | flipVertical}[random() % 8]);
                }
                selected.set(cell, random() % 6 == 0 ? 1 : 0);
            }
            const std::vector<automap::RuleMap> rules = compiled({randomRules(random), randomRules(random)});
            const automap::Run run{
                random() % 2 == 0 ? std::optional(CellRegion::usedIn(selected)) : std::nullopt, seed};

            Map fast = map;
            automap::runRules(fast, rules, run);
            QVERIFY2(fast == automappedPlainly(map, rules, run), qPrintable(QString("seed %1").arg(seed)));
            changedMaps += fast != map ? 1 : 0;
        }
        QVERIFY(changedMaps > cases / 2);
    }

    void specialTilesMeanWhatTheManualSays()
    {
        const auto where = [](const std::string& layer, const std::string& cells) {
            return outcome("11121.1", {{layer, {cells}}, {"output_b", {"9"}}});
        };
        QCOMPARE(where("input_a", "1_"), "....9..");
        QCOMPARE(where("input_a", "1*"), "999....");
        QCOMPARE(where("input_a", "1?"), "..9.9..");
        QCOMPARE(where("input_a", "1~"), "999.9..");
        QCOMPARE(where("input_a", "~"), "9999999");
        QCOMPARE(where("input_a", "!"), ".......");
        QCOMPARE(where("inputnot_a", "1"), "...9.9.");
        QCOMPARE(where("InputNot_a", "*"), ".....9.");
        QCOMPARE(outcome("..2", {{"input_a", {"_?"}}, {"output_b", {"9"}}}), ".9.");
        QCOMPARE(outcome("123", {{"input_a", {"1"}}, {"input_a", {"!"}}, {"output_b", {"9"}}}), ".99");
    }

    void anyOneIndexMatchesButAlternativesMix()
    {
        QCOMPARE(outcome("1122", {{"input1_a", {"11"}}, {"input2_a", {"22"}}, {"output_b", {"9"}}}), "9.9.");
        QCOMPARE(outcome("1122", {{"input_a", {"11"}}, {"input_a", {"22"}}, {"output_b", {"9"}}}), "999.");
    }

    void legacyRulesGoInOrderAndTakeGapsForOtherTiles()
    {
        QCOMPARE(outcome("11121.", {{"regions", {"99"}}, {"input_a", {"1"}}, {"output_b", {"5"}}}), "..5...");
        const Map map = level({{"a", {"1222"}}}, 4);
        const Pictures spreading{{"input_a", {"12"}}, {"output_a", {".1"}}};
        Pictures legacy = spreading;
        legacy.push_back({"Regions", {"99"}});
        QCOMPARE(row(after(map, {ruleSheet(spreading)}), "a"), "1122");
        QCOMPARE(row(after(map, {ruleSheet(spreading, {on("matchinorder")})}), "a"), "1111");
        QCOMPARE(row(after(map, {ruleSheet(legacy)}), "a"), "1111");
        QCOMPARE(row(after(map, {ruleSheet(legacy, {{"MatchInOrder", std::string("0")}})}), "a"), "1122");
    }

    void bordersReadAsTheOptionsSay()
    {
        const Pictures pair{{"input_a", {"1*"}}, {"output_b", {"89"}}};
        QCOMPARE(outcome("2.1", pair), "...");
        QCOMPARE(outcome("2.1", pair, {on("OverflowBorder")}), "..8");
        QCOMPARE(outcome("2.1", pair, {on("OverflowBorder"), on("WrapBorder")}), "9.8");
        QCOMPARE(outcome("2.1", {{"input_a", {"1_"}}, {"output_b", {"8"}}}, {on("MatchOutsideMap")}), "..8");
    }

    void rectanglesSetOptionsForTheRulesWhollyInThem()
    {
        Map rules = ruleSheet({{"input_a", {"1.2"}}, {"output_b", {"8.99"}}}, {number("ModX", 2)});
        MapObject disabling = rectangleShape(0, 0, 48, 16);
        disabling.properties = {on("Disabled")};
        addObjectLayer(rules, {disabling}, "rule_options");
        QCOMPARE(row(after(level({{"a", {"11222"}}}, 5), {rules})), "..999");
    }

    void randomChoicesFollowTheirWeightsAndTheSeed()
    {
        Map rules = ruleSheet({{"input_a", {"_"}},
                               {"output_c", {"1"}},
                               {"output1_b", {"2"}},
                               {"output2_b", {"3"}},
                               {"output3_b", {}},
                               {"output4_b", {"4"}}},
                              {number("Probability", 0.5)});
        rules.layers[2].properties = {number("Probability", 3)};
        rules.layers[5].properties = {number("Probability", 0)};
        const Map map = level({}, 80, 50);
        const Map result = after(map, {rules}, {.seed = 7});
        QVERIFY(std::abs(row(result).count('2') - 1500) < 120 && std::abs(row(result).count('3') - 500) < 80);
        QCOMPARE(row(result, "c").count('1'), row(result).count('2') + row(result).count('3'));
        QCOMPARE(row(after(map, {rules}, {.seed = 7})), row(result));
        QVERIFY(row(after(map, {rules}, {.seed = 8})) != row(result));
        QCOMPARE(row(after(map, {rules}, {CellRegion::rectangle({0, 0, 80, 1}), 7})).left(80),
                 row(result).left(80));
    }

    void newLayersAndTilesetsComeOnlyWithOutput()
    {
        Map rules = ruleSheet({{"input_a", {"1.2"}}, {"output_b", {"3"}}, {"output_c", {"..4"}}});
        rules.layers[1].properties = {on("collides"), number("Probability", 2)};
        Map map = level({{"a", {"11"}}}, 2);
        map.tilesets[0].tileset.edit().path = "/same-picture.tsx";
        const Map result = after(map, {rules});
        QCOMPARE(row(result), "33");
        QCOMPARE(row(result, "c"), "no layer");
        QCOMPARE(result.layers[1].properties, Properties{on("collides")});
        QCOMPARE(result.tilesets.size(), 1U);

        // The rule reads what it has itself brought in, under other gids.
        Map bare = level({{"a", {}}}, 3);
        bare.tilesets[0].tileset.edit().margin = 1;
        const Map grown =
            after(bare, {ruleSheet({{"inputnot_a", {"1"}}, {"output_a", {"21"}}}, {on("MatchInOrder")})});
        QCOMPARE(grown.tilesets.size(), 2U);
        QCOMPARE(row(grown, "a"), "~!~");
    }

    void locksHoldUnlessIgnored()
    {
        Map map = level({{"a", {"1"}}, {"b", {}}}, 1);
        map.layers[1] = {.id = 9, .locked = true, .content = GroupLayer{{map.layers[1]}}};
        const Pictures rule{{"input_a", {"1"}}, {"output_b", {"2"}}};
        QVERIFY(after(map, {ruleSheet(rule)}) == map);
        QCOMPARE(
            after(map, {ruleSheet(rule, {on("IgnoreLock")})}).findLayer(2)->as<TileLayer>()->cells.at({}),
            2U);
    }

    void objectsAreCopiedWithTheirReferencesAndDeletedAgain()
    {
        Map rules = ruleSheet({{"input_a", {"", ".1"}}}, {on("DeleteTiles")});
        MapObject lever = rectangleShape(18, 20, 4, 4);
        lever.properties = {{"opens", ObjectValue{2}}, {"stranger", ObjectValue{40}}};
        addObjectLayer(rules, {lever}, "output_things");
        addObjectLayer(rules, {{.shape = ObjectShape::Tile, .position = {16, 32}, .gid = 3}}, "output_doors");
        Map map = level({{"a", {"..1.1"}}}, 5);
        addObjectLayer(map, {rectangleShape(0, 0, 32, 16)}, "things");

        for (const int firstId : {2, 6}) {
            map = after(map, {rules});
            const auto& things = *map.layers[1].as<ObjectLayer>()->objects;
            const auto& doors = *map.layers[2].as<ObjectLayer>()->objects;
            QCOMPARE(things.size(), 3U);
            QCOMPARE(doors.size(), 2U);
            QCOMPARE(things[1]->id, firstId);
            QCOMPARE(things[2]->position, (Vec2{66, 4}));
            QCOMPARE(doors[1]->position, (Vec2{64, 16}));
            QCOMPARE(things[2]->properties[0].as<ObjectValue>()->id, doors[1]->id);
            QCOMPARE(things[2]->properties[1].as<ObjectValue>()->id, 0);
        }
    }

    void whileDrawingOnlyRuleMapsThatReadAChangedLayerRun()
    {
        const Map before = level({{"a", {"1"}}, {"d", {"11111"}}}, 5);
        Map painted = before;
        painted.layers[0].as<TileLayer>()->cells.set({2, 0}, 1);
        const Map result = after(painted,
                                 {ruleSheet({{"input_a", {"1"}}, {"output_b", {"22"}}}),
                                  ruleSheet({{"input_b", {"2"}}, {"output_c", {"3"}}}),
                                  ruleSheet({{"input_d", {"1"}}, {"output_e", {"4"}}})},
                                 automap::runAfterPainting(before, painted));
        QCOMPARE(row(result, "c"), "..33.");
        QCOMPARE(row(result, "e"), "no layer");
    }

    void aClassCanMakeATileSpecial()
    {
        Map rules = ruleSheet({{"input_a", {"5"}}, {"output_b", {"9"}}});
        rules.tilesets[0].tileset.edit().tiles[4].className = "Any";
        rules.projectFiles.emplace_back(
            ProjectFile{.path = "/game.tiled-project",
                        .types = {{"Any", true, oneProperty("MatchType", "NonEmpty"), {"tile"}}}});
        QCOMPARE(row(after(level({{"a", {"1.2"}}}, 3), {rules})), "9.9");
    }

    void mistakesNameTheirPlace()
    {
        const Pictures good{{"input_a", {"1"}}, {"output_b", {"2"}}, {"// sketch", {"3"}}};
        const auto with = [&](const std::string& name, const Picture& rows = {}) {
            Map map = ruleSheet(good);
            addPicture(map, name, rows);
            return map;
        };
        QCOMPARE(mistakesOf(ruleSheet(good)), "");
        QVERIFY(mistakesOf(with("Layer 1")).startsWith("error: layer \"Layer 1\": name it input_"));
        QVERIFY(mistakesOf(with("imput_a")).startsWith("layer \"imput_a\": it is left out"));
        QVERIFY(mistakesOf(with("rule_options")).contains("must be an object layer"));
        QVERIFY(mistakesOf(with("input_a", {"..1"})).startsWith("cell (2, 0): this input touches no output"));
        QVERIFY(mistakesOf(with("input_a", {std::string(257, '1')})).contains("the limit is 256"));
        QVERIFY(mistakesOf(ruleSheet({good[0]})).startsWith("error: there is no output layer"));
        QVERIFY(mistakesOf(ruleSheet(good, {on("DeleteTile")}))
                    .contains("\"DeleteTile\" is no automapping option"));
        QVERIFY(
            mistakesOf(ruleSheet(good, {{"ModX", std::string("two")}})).contains("\"two\" is not a number"));
        Map twice = with("regions");
        addPicture(twice, "REGIONS", {});
        QVERIFY(mistakesOf(twice).startsWith("error: layer \"REGIONS\""));

        Map lost = ruleSheet(good, {on("DeleteTiles")});
        lost.tilesets[0].tileset = Tileset{.path = "/gone.tsx", .missing = true};
        QCOMPARE(mistakesOf(lost),
                 "error: layer \"input_a\", cell (0, 0): the tileset \"/gone.tsx\" is missing\n");
        const Map map = level({{"a", {"1"}}, {"b", {"5"}}});
        QVERIFY(after(map, {lost}) == map);
    }

    void rulesWhoseTilesHaveMovedDoNotRun()
    {
        Map rules = ruleSheet({{"input_a", {"5"}}, {"output_b", {"2"}}});
        rules.tilesets[0].tileset.edit().formerColumns = 3;
        QVERIFY_THROWS_EXCEPTION(Error, after(level({{"a", {"5"}}}), {rules}));

        Tileset& shared = rules.tilesets[0].tileset.edit();
        shared.path = "/tiles.tsx";
        setRemaps(shared, {{3, 9}});
        QVERIFY(mistakesOf(rules).startsWith("error: the tiles of \"tiles\" were remapped without"));
    }

    void aRunThatIsRefusedOrCancelledChangesNothing()
    {
        const std::vector<automap::RuleMap> rules =
            compiled({ruleSheet({{"input_a", {"1"}}, {"output_a", {"2"}}})});
        Map map = level({{"a", {"1"}}});
        const Map before = map;
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, automap::runRules(map, rules, {.progress = &progress}));
        QVERIFY(map == before);
        map.grid.infinite = true;
        map.layers[0].as<TileLayer>()->cells.set({20000, 20000}, 1);
        QVERIFY_THROWS_EXCEPTION(Error, automap::runRules(map, rules, {}));
    }
};

TILEWELD_TEST(AutomapTest)
#include "AutomapTest.moc"
