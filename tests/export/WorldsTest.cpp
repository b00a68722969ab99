#include "tileweld/collision/Worlds.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/analysis/problems/Problems.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/collision/query/Seamless.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/formats/PreparedMap.h"
#include "tileweld/formats/WorldReading.h"
#include "tileweld/formats/project/ProjectFiles.h"
#include "tileweld/formats/project/WorldFile.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The levels of a world, welded across their borders.
class WorldsTest : public QObject {
    Q_OBJECT

    static Outlines outlinesOf(const Map& map) { return traceOutlines(merge(map)); }

    /// Each quarter's cells start at (0, 0), and the first has all the objects.
    static Map quartered(const Map& whole)
    {
        const CellRect all = whole.cellBounds();
        const Cell cut{(all.left + all.right) / 2, (all.top + all.bottom) / 2};
        std::vector<Shared<Map>> quarters;
        for (const Cell quarter : {Cell{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const Cell first{quarter.x * cut.x, quarter.y * cut.y};
            Map level = whole;
            level.origin = whole.grid.anchor(first) - whole.grid.anchor({});
            for (const PlacedLayer& placed : whole.allLayers()) {
                Layer& layer = *level.findLayer(placed.layer->id);
                if (auto* tiles = layer.as<TileLayer>()) {
                    std::exchange(tiles->cells, {}).forEachTile([&](Cell cell, Gid gid) {
                        if ((cell.x >= cut.x) == (quarter.x == 1) && (cell.y >= cut.y) == (quarter.y == 1)) {
                            tiles->cells.set({cell.x - first.x, cell.y - first.y}, gid);
                        }
                    });
                } else if (layer.as<ObjectLayer>() != nullptr && !quarters.empty()) {
                    layer.as<ObjectLayer>()->objects = {};
                }
            }
            quarters.emplace_back(std::move(level));
        }
        return worldOf(std::move(quarters));
    }

    /// Of full tiles, where 2 is a one-way platform.
    static Map levelAt(const std::string& name, Vec2 origin, const std::vector<std::string>& rows,
                       int tile = 16)
    {
        MapObject platform = rectangleShape(0, 0, tile, tile);
        platform.properties = oneProperty("one_way", "true");
        Map map = mapWithTiles({{rectangleShape(0, 0, tile, tile)}, {platform}},
                               static_cast<int>(rows.back().size()), static_cast<int>(rows.size()), tile);
        addTileLayer(map, rows);
        map.path = "/" + name + ".tmx";
        map.origin = origin;
        return map;
    }

    static QStringList borderProblems(const Map& first, const Map& second)
    {
        QStringList messages;
        for (const Problem& problem : findProblems(worldOf({first, second}), {})) {
            messages << QString::fromStdString(problem.message);
        }
        return messages;
    }

    static MemoryFiles gameWith(const std::string& world)
    {
        MemoryFiles files(&diskFiles());
        files.contents[folder() / "made.world"] = world;
        for (const char* name : {"x0-y0.tmx", "x1-y0.tmx", "x-1-y2.tmx"}) {
            files.contents[folder() / name] = diskFiles().read(folder() / "a.tmx");
        }
        return files;
    }
    static std::filesystem::path folder() { return projectFile("tests/maps/faults/world-of-two-maps"); }

private slots:
    void aMapCutInFourWeldsAsItDidWhole()
    {
        std::vector<Map> maps{readMap(projectFile("resources/samples/platformer.tmx")).map};
        for (unsigned seed = 1; maps.size() < scaledByEffort(20); ++seed) {
            Map map = RandomMaps(seed, seed % 2 == 0 ? Roughness::Blocks : Roughness::Rough).makeMap();
            if (map.grid.orientation == Orientation::Orthogonal && !hasBorder(map)) {
                maps.push_back(std::move(map));
            }
        }
        for (const Map& map : maps) {
            QVERIFY(outlinesOf(quartered(map)) == outlinesOf(map));
        }
    }

    void aSeamlessFloorRunsOnOverTheNextLevelsPlatform()
    {
        const Map world = worldOf({levelAt("a", {}, {"11"}), levelAt("b", {32, 0}, {"22"})});
        const ExportOptions options{.format = "box2d"};
        const ExportGeometry geometry =
            exportGeometry(*world.levels[0], seamlessOutlines(world, outlinesOf(world), 0), options);
        std::vector<Line> chains;
        Box2dShapes(geometry.groups, options).forEachOf(geometry.groups.at(0), [&](const Box2dShape& shape) {
            chains.push_back(shape.points);
        });
        const auto hasGhostOnThePlatform = [](const Line& chain) {
            return chain.back() == toLattice(Vec2{64, 0});
        };
        QCOMPARE(std::ranges::count_if(chains, hasGhostOnThePlatform), 1);
    }

    void onlyTheLevelsThatHaveAGroupSayWhetherItSenses()
    {
        Map walled = levelAt("a", {}, {"11"});
        walled.layers[0].properties = oneProperty("collision_group", "water");
        walled.properties = oneProperty("collision_sensors", "acid");
        Map world = worldOf({walled, levelAt("b", {32, 0}, {"11"})});
        QVERIFY(settleDisagreements(world).empty());
        QVERIFY(!outlinesOf(world).at(1).sensor);
        walled.levels = {world.levels[1]};
        QVERIFY(!outlinesOf(walled).at(1).sensor);
    }

    void aStepIsFoundWhereLevelsOverlap()
    {
        QCOMPARE(borderProblems(levelAt("a", {}, {"..", "11"}), levelAt("b", {16, 2}, {"..", "11"}))
                     .filter("step of 2 px")
                     .size(),
                 1);
    }

    void levelsMayDifferInGridAndOverlap()
    {
        const Map world = worldOf({levelAt("a", {0, 0}, {"11"}), levelAt("b", {25, 0}, {"111", "111"}, 8)});
        QCOMPARE(totalsOf(outlinesOf(world)).vertices, 4U);
        QCOMPARE(totalsOf(outlinesOf(world)).area, 49.0 * 16);
        QCOMPARE(totalsOf(outlinesOf(withOverrides(world, {.border = true}))).area, 81.0 * 48);
    }

    void anEditBesideNeighboursEqualsAMergeFromScratch()
    {
        Map map = levelAt("a", {}, {"..", "11"});
        map.levels = {levelAt("b", {32, 0}, {"1.", "11"})};
        Merger merger;
        merger.update(map);
        map.layers[0].as<TileLayer>()->cells.set({1, 0}, 1);
        QVERIFY(!merger.update(map).everywhere);
        QVERIFY(traceOutlines(merger.collision()) == outlinesOf(map));
        map.levels = {levelAt("b", {48, 0}, {"1.", "11"})};
        merger.update(map);
        QCOMPARE(totalsOf(traceOutlines(merger.collision())).polygons, 2U);
    }

    void seamlessLevelsShareOutTheWorldsOutline()
    {
        const Map world = worldOf({levelAt("a", {0, 0}, {"111"}), levelAt("b", {32, 0}, {"1122.1"})});
        const auto chainsOf = [&](std::size_t level) {
            std::vector<std::vector<Vec2>> chains;
            const Outlines outlines = seamlessOutlines(world, outlinesOf(world), level);
            for (const Line& chain : outlines.at(0).chains) {
                std::ranges::transform(chain, std::back_inserter(chains.emplace_back()),
                                       [](Point point) { return toPixels(point); });
            }
            return chains;
        };
        using Chains = std::vector<std::vector<Vec2>>;
        QVERIFY(chainsOf(0) == (Chains{{{64, 16}, {48, 16}, {0, 16}, {0, 0}, {48, 0}, {64, 0}}}));
        QVERIFY(chainsOf(1) == (Chains{{{-32, 0}, {16, 0}, {32, 0}, {32, 16}, {16, 16}, {-32, 16}},
                                       {{80, 16}, {80, 0}, {96, 0}, {96, 16}, {80, 16}, {80, 0}, {96, 0}}}));

        // The floor also runs on to the platform.
        const ExportOptions options{.format = "box2d"};
        const ExportGeometry geometry =
            exportGeometry({}, seamlessOutlines(world, outlinesOf(world), 1), options);
        std::vector<Line> shapes;
        Box2dShapes(geometry.groups, options).forEachOf(geometry.groups.at(0), [&](const Box2dShape& shape) {
            shapes.push_back(shape.points);
        });
        QCOMPARE(shapes.size(), 4U);
        QVERIFY(shapes[0] ==
                (Line{toLattice({-32, 0}), toLattice({16, 0}), toLattice({32, 0}), toLattice({64, 0})}));
    }

    void checkFindsWhatIsWrongWhereLevelsMeet()
    {
        const Map room = levelAt("a", {}, {"111", "1..", "1..", "111"});
        const std::vector<std::string> mirrored{"111", "..1", "..1", "111"};
        QCOMPARE(borderProblems(room, levelAt("b", {48, 0}, mirrored)), QStringList());
        QCOMPARE(borderProblems(room, levelAt("b", {51, 0}, mirrored)),
                 QStringList{"\"a\" and \"b\" lie 3 px apart: 2 places"});
        QCOMPARE(borderProblems(room, levelAt("b", {48, 2}, mirrored)),
                 QStringList{"\"a\" and \"b\" meet with a step of 2 px: 2 places"});
        QCOMPARE(borderProblems(room, levelAt("b", {48, 0}, {"111", "1.1", "1.1", "111"})),
                 QStringList{"\"a\" opens into a wall of \"b\": 1 opening"});
        QCOMPARE(borderProblems(room, levelAt("b", {48, 0}, {"111", "..1", "1.1", "111"})), QStringList());
    }

    void patternsPlaceMapsByTheirNames()
    {
        const MemoryFiles files = gameWith(diskFiles().read(folder() / "patterns.world"));
        const LoadedMap world = readMapOrWorld(folder() / "made.world", {.files = &files});
        QCOMPARE(world.levels.size(), 3U);
        QVERIFY(world.levels[0].map.origin == (Vec2{500, 0}));
        QVERIFY(world.levels[1].map.origin == (Vec2{-32, 40}));
        QVERIFY(world.levels[2].map.origin == (Vec2{32, 8}));
        QCOMPARE(world.warnings.size(), 1U);
    }

    void aWorldKeepsItsBytesButForWhatMoves()
    {
        for (const char* name : {"game.world", "patterns.world"}) {
            ProjectFile world = readProjectFile(folder() / name, diskFiles());
            QString text = QString::fromStdString(diskFiles().read(world.path));
            QCOMPARE(QString::fromStdString(serializeWorld(world, world.path)), text);
            world.levels.front().origin.y = 7;
            QCOMPARE(QString::fromStdString(serializeWorld(world, world.path)),
                     text.replace(text.indexOf("\"y\": 0"), 6, "\"y\": 7"));
        }
    }

    void realWorldsKeepTheirBytesAndWeld()
    {
        SKIP_WITHOUT_SHARED_MAPS()
        for (const char* name : {"worlds/themanaworld/maps/4.world",
                                 "worlds/tiled/examples/sticker-knight/sticker-knight.world"}) {
            const std::filesystem::path file = sharedMapFile(name);
            QVERIFY(serializeWorld(readProjectFile(file, diskFiles()), file) == diskFiles().read(file));
            const Map world = preparedMap(readMapOrWorld(file, {}), {}, [](const Message&) {});
            double area = 0;
            for (const Shared<Map>& level : world.levels) {
                area += totalsOf(outlinesOf(*level)).area;
            }
            // A few levels overlap at their borders.
            const double whole = totalsOf(outlinesOf(world)).area;
            QVERIFY(whole <= area + 1 && whole >= 0.99 * area);
        }
    }
};

TILEWELD_TEST(WorldsTest)
#include "WorldsTest.moc"
