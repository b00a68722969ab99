#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/base/Listing.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/formats/RuleSources.h"
#include "tileweld/formats/project/RuleList.h"
#include "tileweld/rules/automap/Automap.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Lists of rule maps, and rules that other people have written.
class RuleFilesTest : public QObject {
    Q_OBJECT

    /// The rule maps that /game/rules.txt gives that map, or the errors.
    static QString listedFor(const std::string& mapName, std::map<std::filesystem::path, std::string> lists)
    {
        MemoryFiles files;
        files.contents = std::move(lists);
        for (const char* name : {"/game/a.tmx", "/game/b.tmx", "/game/sub/c.tmj"}) {
            files.contents[name] = "";
        }
        const RuleList list = readRuleList("/game/rules.txt", files);
        const auto stemOf = [](const std::filesystem::path& file) { return toUtf8(file.stem()); };
        return QString::fromStdString(list.errors.empty()
                                          ? joined(list.ruleMapsFor(pathFromUtf8(mapName)), "", stemOf)
                                          : listed(list.errors, &Message::text));
    }

    static Map automapped(const std::filesystem::path& file)
    {
        Map map = readMap(file).map;
        const RuleList list = readRuleList(findRulesFile(map.path, {}, diskFiles()), diskFiles());
        automap::runRules(map, automap::ruleMapsOf(readRuleSources(list.ruleMapsFor(file))), {});
        return map;
    }

    /// Without gids and layer ids, which two right results need not share.
    static std::string contentOf(const Map& map)
    {
        std::string text;
        for (const Layer& layer : map.layers) {
            text += layer.name + ":\n";
            if (const auto* tiles = layer.as<TileLayer>()) {
                tiles->cells.forEachTile([&](Cell cell, Gid gid) {
                    const TileRef tile = map.tileOf(gid);
                    text += tile.tileset->name +
                            listed(std::array{tile.id, static_cast<int>(gid >> 28), cell.x, cell.y},
                                   [](int value) { return std::to_string(value); });
                });
            }
        }
        map.forEachObject([&](const MapObject& object) {
            text +=
                object.className + formatNumber(object.position.x) + ',' + formatNumber(object.position.y);
        });
        return text;
    }

private slots:
    void listsIncludeOthersAndSkipComments()
    {
        QCOMPARE(listedFor("x.tmx", {{"/game/rules.txt",
                                      "\xEF\xBB\xBF a.tmx \r\n# b.tmx\r// b.tmx\n\nsub\\more.TXT\nA.TMX"},
                                     {"/game/sub/more.TXT", "c.tmj\n../b.tmx\n"}}),
                 "acba");
    }

    void aFilterLastsToTheEndOfItsList()
    {
        const std::map<std::filesystem::path, std::string> lists{
            {"/game/rules.txt", "[town*]\nsub/more.txt\na.tmx\n[*]\nb.tmx"},
            {"/game/sub/more.txt", "c.tmj\n[?ave[1-3x][!b].*]\n../b.tmx"}};
        QCOMPARE(listedFor("/maps/TOWN 1.tmx", lists), "cab");
        QCOMPARE(listedFor("/town/old-town.tmx", lists), "b");
        QCOMPARE(listedFor("\xC3\x87"
                           "ave2a.tmj",
                           lists),
                 "bb");
        QCOMPARE(listedFor("cave2b.tmj", lists), "b");
        QCOMPARE(listedFor("cave4a.tmj", lists), "b");
    }

    void aBrokenListSaysWhere()
    {
        QCOMPARE(listedFor("", {{"/game/rules.txt", "a.tmx\r\ngone.tmx"}}),
                 "/game/rules.txt: line 2: there is no file \"gone.tmx\"");
        QCOMPARE(listedFor("", {{"/game/rules.txt", "sub/x.txt"}, {"/game/sub/x.txt", "\n../rules.txt"}}),
                 "/game/sub/x.txt: line 2: the list \"rules.txt\" includes itself, through \"x.txt\"");
        QVERIFY(listedFor("", {{"/game/rules.txt", "\xFF\xFE"
                                                   "a"}})
                    .contains("line 1: this is not UTF-8"));
        QCOMPARE(listedFor("", {}), "/game/rules.txt: there is no such file");
    }

    void listsCannotGrowWithoutEnd()
    {
        for (const auto& [depth, limit] : {std::pair(70, "the limit is 64"), {40, "the limit is 4096"}}) {
            std::map<std::filesystem::path, std::string> lists{{"/game/rules.txt", "0.txt"}};
            for (int level = 0; level <= depth; ++level) {
                const std::string next = level < depth ? std::to_string(level + 1) + ".txt\n" : "";
                lists["/game/" + std::to_string(level) + ".txt"] = next + next;
            }
            QVERIFY(listedFor("", lists).endsWith(limit));
        }
    }

    void aListBesideTheMapComesBeforeTheProjects()
    {
        MemoryFiles files;
        files.contents = {{"/game/g.tiled-project", R"({"automappingRulesFile": "auto/walls.tmx"})"},
                          {"/game/auto/walls.tmx", ""},
                          {"/game/caves/rules.txt", ""}};
        QCOMPARE(findRulesFile("/game/caves/a.tmx", "/game/g.tiled-project", files), "/game/caves/rules.txt");
        QCOMPARE(findRulesFile("/game/a.tmx", "/game/g.tiled-project", files), "/game/auto/walls.tmx");
        QCOMPARE(findRulesFile("/game/a.tmx", "", files), "");
        QCOMPARE(readRuleList("/game/auto/walls.tmx", files).ruleMapsFor("a.tmx").at(0),
                 "/game/auto/walls.tmx");
    }

    void tiledsCasesGiveTheirResults()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        const std::filesystem::path cases = sharedMapFile("rules/tiled/tests/automapping");
        const std::filesystem::path sewers = sharedMapFile("rules/tiled/examples/sewer_automap");
        std::map<std::filesystem::path, std::filesystem::path> results{
            {sewers / "sewers.tmx", sewers / "sewers-result.tmx"},
            {cases / "rules-file-references-work-map/map.tmx",
             cases / "rules-file-references-work-map/map.tmx"}};
        for (const std::filesystem::path& folder : diskFiles().list(cases)) {
            if (exists(folder / "map-result.tmx")) {
                results[folder / "map.tmx"] = folder / "map-result.tmx";
            }
        }
        QVERIFY(results.size() > 2);
        for (const auto& [map, result] : results) {
            QVERIFY2(contentOf(automapped(map)) == contentOf(readMap(result).map), toUtf8(map).c_str());
        }
    }
};

TILEWELD_TEST(RuleFilesTest)
#include "RuleFilesTest.moc"
