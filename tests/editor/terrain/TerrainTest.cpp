#include "editor/canvas/ToolSet.h"
#include "editor/features/terrain/LabelSheet.h"
#include "tests/edit/CellPictures.h"
#include "tests/editor/tilesets/PanelInput.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/terrain/MissingPatterns.h"
#include "tileweld/edit/terrain/TerrainArea.h"
#include "tileweld/edit/terrain/TerrainFill.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"
#include "tileweld/formats/MapFile.h"

#include <QListWidget>
#include <QMenu>
#include <QRandomGenerator>
#include <QToolButton>
#include <QUndoStack>

using namespace tileweld;
using namespace tileweld::test;

class TerrainTest : public QObject {
    Q_OBJECT

    /// An empty map whose set has a tile for every pattern of each pair of colours.
    static Map mapWithSet(const EditorFixture& fixture, WangType type,
                          const std::vector<std::pair<int, int>>& pairs)
    {
        Map map = smallMap(fixture);
        WangSet set{.name = "Land", .type = type, .colors = {3, {.color = "#ff0000"}}};
        for (const auto& [first, second] : pairs) {
            std::set<WangId> patterns;
            for (unsigned bits = 0; bits < 256; ++bits) {
                WangId labels{};
                for (std::size_t place = 0; place < labels.size(); ++place) {
                    labels[place] = static_cast<std::uint8_t>(!labelsPlace(type, place)  ? 0
                                                              : (bits >> place & 1) != 0 ? first
                                                                                         : second);
                }
                if (labels != WangId{} && patterns.insert(labels).second) {
                    set.tiles.emplace(set.tiles.size(), labels);
                }
            }
        }
        editTileset(map, 0).tileCount = static_cast<int>(set.tiles.size());
        editTileset(map, 0).wangSets = {set};
        return map;
    }

    static TerrainRules rulesOf(const Map& map)
    {
        return {map.tilesets[0], map.tilesets[0].tileset->wangSets[0]};
    }
    static WangId labelsAt(const Map& map, Cell cell)
    {
        return rulesOf(map).labelsOf(map.layers[0].as<TileLayer>()->cells.at(cell));
    }

    /// Corners and edges on which the cells that share them disagree.
    static int seamCount(const Map& map, const TerrainRules& rules)
    {
        const TerrainSpots spotGrid(map.grid);
        std::map<Spot, int> colors;
        int seams = 0;
        for (int y = 0; y < map.grid.height; ++y) {
            for (int x = 0; x < map.grid.width; ++x) {
                const Bounds box = map.grid.boundsOf(CellRect::of({x, y}));
                const Spot centre =
                    spotGrid.nearestCentre(Vec2{box.left + box.right, box.top + box.bottom} * 0.5);
                const WangId labels = rules.labelsOf(map.layers[0].as<TileLayer>()->cells.at({x, y}));
                for (std::size_t place = 0; place < labels.size(); ++place) {
                    seams += colors.emplace(centre + wangSpots[place], labels[place]).first->second !=
                                     labels[place]
                                 ? 1
                                 : 0;
                }
            }
        }
        return seams;
    }

    static void dabAtRandom(Map& map, int leastColor, int greatestColor, int dabs)
    {
        QRandomGenerator random(11);
        const TerrainRules rules = rulesOf(map);
        const TerrainSpots spotGrid(map.grid);
        const Bounds area = map.grid.boundsOf({1, 1, map.grid.width - 1, map.grid.height - 1});
        TileGrid& cells = map.layers[0].as<TileLayer>()->cells;
        for (int dab = 0; dab < dabs; ++dab) {
            const Vec2 pixel{area.left + random.bounded(area.width()),
                             area.top + random.bounded(area.height())};
            const Spot spot = spotGrid.nearestSpot(pixel, rules.isOnCorners(0), rules.isOnEdges(0));
            const int color = random.bounded(leastColor, greatestColor + 1);
            for (const auto& [cell, gid] :
                 fillTerrain(rules, map.grid, cells, {{spot}, color, random.generate()}).changes) {
                cells.set(cell, gid);
            }
            for (const Spot centre : TerrainSpots::centresAround(spot)) {
                if (map.grid.contains(spotGrid.cellAt(centre))) {
                    QCOMPARE(rules.labelsOf(cells.at(spotGrid.cellAt(centre)))[placeOf(spot - centre)],
                             color);
                }
            }
            QVERIFY2(seamCount(map, rules) == 0, qPrintable(QString("after dab %1").arg(dab)));
        }
    }

    static void chooseTerrain(EditorFixture& fixture, int row)
    {
        fixture.editor().showDock("terrains");
        QCoreApplication::processEvents();
        auto& list = control<QListWidget>(fixture.window(), "Terrains");
        list.scrollToItem(list.item(row));
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
    }

private slots:
    void withoutASetThereIsNoTerrainToChange()
    {
        EditorFixture fixture;
        fixture.clickInNextDialog("OK");
        fixture.trigger("file.new");
        fixture.editor().showDock("terrains");
        for (const char* name : {"Remove Terrain", "Terrain Colour…", "Add Terrain", "Remove Terrain Set"}) {
            QVERIFY2(!control<QToolButton>(fixture.window(), name).isEnabled(), name);
        }
    }

    void everyKindOfSetStaysSeamlessOnEveryGrid()
    {
        const EditorFixture fixture;
        for (const WangType type : {WangType::Corner, WangType::Edge, WangType::Mixed}) {
            for (const Orientation orientation : {Orientation::Orthogonal, Orientation::Isometric,
                                                  Orientation::Staggered, Orientation::Hexagonal}) {
                Map map = mapWithSet(fixture, type, {{0, 1}, {1, 2}});
                map.grid = {.orientation = orientation,
                            .width = 8,
                            .height = 8,
                            .tileWidth = 32,
                            .tileHeight = 16,
                            .hexSideLength = 8};
                dabAtRandom(map, 0, 2, 20);
            }
        }
    }

    void desertStaysSeamless()
    {
        SKIP_WITHOUT_SHARED_MAPS();
        Map map = readMap(sharedMapFile("real/tiled/examples/desert.tmx")).map;
        map.grid.width = map.grid.height = 14;
        dabAtRandom(map, 1, 4, 300);
    }

    void paintsAndErasesOnAnEmptyMap()
    {
        EditorFixture fixture;
        fixture.open(mapWithSet(fixture, WangType::Corner, {{0, 1}}));
        fixture.hover({32, 32});
        fixture.key(Qt::Key_T);
        fixture.drag({33, 31}, {97, 33});
        QCOMPARE(fixture.map().tileCount(), 12);
        QCOMPARE(labelsAt(fixture.map(), {3, 1}), (WangId{0, 0, 0, 1, 0, 1, 0, 0}));
        QCOMPARE(fixture.document().undoStack().count(), 1);

        fixture.click({96, 96}, Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(labelsAt(fixture.map(), {6, 4}), (WangId{0, 0, 0, 0, 0, 1, 0, 1}));

        fixture.click({200, 200}, Qt::RightButton);
        fixture.click({32, 32});
        QCOMPARE(fixture.gidAt({1, 1}), 0U);
        QCOMPARE(seamCount(fixture.map(), rulesOf(fixture.map())), 0);
    }

    void terrainWithoutAnOutsideLaysWholeTilesAndGoesThroughAThird()
    {
        EditorFixture fixture;
        fixture.open(mapWithSet(fixture, WangType::Corner, {{1, 2}, {1, 3}}));
        chooseTerrain(fixture, 1);
        fixture.clickCell({5, 5}, Qt::LeftButton, Qt::ControlModifier);
        QCOMPARE(fixture.map().tileCount(), 9);
        QCOMPARE(labelsAt(fixture.map(), {4, 4}), (WangId{0, 2, 0, 2, 0, 2, 0, 2}));

        chooseTerrain(fixture, 2);
        fixture.click({80, 80});
        QCOMPARE(labelsAt(fixture.map(), {5, 5}), (WangId{0, 1, 0, 1, 0, 1, 0, 3}));
        QCOMPARE(labelsAt(fixture.map(), {6, 6}), (WangId{0, 2, 0, 2, 0, 2, 0, 1}));
        QCOMPARE(fixture.map().tileCount(), 9);
    }

    void roadsFollowTheDragAndMirror()
    {
        EditorFixture fixture;
        fixture.open(mapWithSet(fixture, WangType::Edge, {{0, 1}}));
        chooseTerrain(fixture, 0);
        fixture.drag({30, 27}, {90, 29}, Qt::LeftButton, Qt::AltModifier);
        QCOMPARE(labelsAt(fixture.map(), {3, 1}), (WangId{0, 0, 1, 0, 0, 0, 1, 0}));
        QCOMPARE(labelsAt(fixture.map(), {16, 13}), (WangId{0, 0, 1, 0, 0, 0, 1, 0}));
        QCOMPARE(fixture.map().tileCount(), 10);
    }

    void turnsSupplyMissingTilesAndProbabilityZeroIsNeverLaid()
    {
        const EditorFixture fixture;
        Map map = mapWithSet(fixture, WangType::Corner, {{0, 1}});
        Tileset& tileset = editTileset(map, 0);
        tileset.wangSets[0].tiles = {{0, {0, 1, 0, 0, 0, 0, 0, 0}}, {1, {0, 1, 0, 0, 0, 0, 0, 0}}};
        tileset.tiles[0].probability = 0;
        QVERIFY(fillTerrain(rulesOf(map), map.grid, {}, {{{1, 1}}, 1}).lacksTile);

        tileset.transformations.rotate = true;
        const TerrainResult result = fillTerrain(rulesOf(map), map.grid, {}, {{{1, 1}}, 1});
        QVERIFY(result.changes == (std::map<Cell, Gid>{{{0, 0}, 2 | flipDiagonal | flipHorizontal},
                                                       {{1, 0}, 2 | flipHorizontal | flipVertical},
                                                       {{0, 1}, 2},
                                                       {{1, 1}, 2 | flipDiagonal | flipVertical}}));
    }

    void setsAreMadeAndLabelled()
    {
        EditorFixture fixture;
        fixture.open(smallMap(fixture));
        fixture.editor().showDock("terrains");
        QCoreApplication::processEvents();
        control<QToolButton>(fixture.window(), "Add Terrain Set").menu()->actions().front()->trigger();
        QCoreApplication::processEvents();
        auto& sheet = control<TileSheetView>(fixture.window(), "Terrain labels");
        const auto at = [&](int id, double x, double y) {
            return sheet.tileToViewport(id).map(QPointF(x, y));
        };
        const auto labels = [&] { return currentTileset(fixture).wangSets.at(0).tiles; };

        dragOn(*sheet.viewport(), at(0, 12, 12), at(1, 4, 12));
        QCOMPARE(fixture.document().undoStack().count(), 2);
        clickButton(fixture.window(), "Add Terrain");
        QVERIFY(QApplication::focusWidget()->inherits("QLineEdit"));
        fixture.key(Qt::Key_Escape);
        dragOn(*sheet.viewport(), at(2, 4, 4), at(2, 4, 4), Qt::ControlModifier);
        QTest::mouseClick(sheet.viewport(), Qt::RightButton, {}, at(2, 4, 4).toPoint());
        fixture.key(Qt::Key_Right);
        fixture.key(Qt::Key_9);
        QVERIFY(labels() == (std::map<int, WangId>{{0, {0, 0, 0, 1, 0, 0, 0, 0}},
                                                   {1, {0, 0, 0, 0, 0, 1, 0, 0}},
                                                   {2, {0, 2, 0, 2, 0, 2, 0, 0}},
                                                   {3, {0, 2, 0, 0, 0, 0, 0, 0}}}));

        chooseTerrain(fixture, 0);
        clickButton(fixture.window(), "Remove Terrain");
        QVERIFY(labels() ==
                (std::map<int, WangId>{{2, {0, 1, 0, 1, 0, 1, 0, 0}}, {3, {0, 1, 0, 0, 0, 0, 0, 0}}}));
        chooseTerrain(fixture, 0);
        fixture.key(Qt::Key_F2);
        typeOver(*QApplication::focusWidget(), "Moss");
        fixture.key(Qt::Key_Return);
        QTRY_COMPARE(currentTileset(fixture).wangSets[0].colors.at(0).name, "Moss");
        clickButton(fixture.window(), "Remove Terrain Set");
        QVERIFY(currentTileset(fixture).wangSets.empty());
    }

    void anAreaOfTerrainHasNoSeamsOnAnyGrid()
    {
        const EditorFixture fixture;
        for (const WangType type : {WangType::Corner, WangType::Edge, WangType::Mixed}) {
            for (const auto& [name, grid] : gridsOfEveryKind()) {
                Map map = mapWithSet(fixture, type, {{1, 0}});
                map.grid = grid;
                const TerrainRules rules = rulesOf(map);
                TileGrid& cells = map.layers[0].as<TileLayer>()->cells;
                QVERIFY2(!coverWithTerrain(cells, grid, CellRegion::ellipse({2, 2, 11, 11}), {&rules, 1}),
                         name);
                QVERIFY2(cells.at({6, 6}) != 0 && seamCount(map, rules) == 0, name);
                coverWithTerrain(cells, grid, CellRegion::rectangle({5, 5, 7, 7}), {&rules, 0});
                QVERIFY2(cells.at({6, 6}) == 0 && seamCount(map, rules) == 0, name);
            }
        }
    }

    void theStampAndTheBucketHaveATerrainMode()
    {
        EditorFixture fixture;
        Map map = mapWithSet(fixture, WangType::Corner, {{1, 0}});
        const Gid wall = static_cast<Gid>(++editTileset(map, 0).tileCount);
        CellRegion::rectangle({10, 0, 11, 15}).fill(map.layers[0].as<TileLayer>()->cells, wall);
        fixture.open(map);
        constexpr WangId whole{0, 1, 0, 1, 0, 1, 0, 1};
        fixture.key(Qt::Key_T, Qt::ShiftModifier);
        chooseTerrain(fixture, 0);
        QCOMPARE(fixture.editor().tools().activeSpec()->id, "stamp");
        fixture.dragCells({3, 3}, {5, 3});
        QCOMPARE(labelsAt(fixture.map(), {4, 3}), whole);
        QCOMPARE(labelsAt(fixture.map(), {4, 2}), (WangId{0, 0, 0, 1, 0, 1, 0, 0}));

        fixture.key(Qt::Key_F);
        fixture.hoverCell({15, 7});
        fixture.settle();
        fixture.clickCell({15, 7});
        QCOMPARE(labelsAt(fixture.map(), {11, 0}), whole);
        QCOMPARE(fixture.gidAt({10, 7}), wall);
        QCOMPARE(fixture.document().undoStack().count(), 2);

        pickTile(fixture, 0);
        fixture.clickCell({0, 10});
        QCOMPARE(fixture.gidAt({0, 10}), 1U);
    }

    void aMissingPatternIsShownAndGivenToATile()
    {
        EditorFixture fixture;
        Map map = mapWithSet(fixture, WangType::Corner, {{1, 0}});
        const WangId lost = editTileset(map, 0).wangSets[0].tiles.extract(2).mapped();
        fixture.open(map);
        chooseTerrain(fixture, 0);
        clickButton(fixture.window(), "Label Tiles");
        auto& missing = control<QListWidget>(fixture.window(), "Missing patterns");
        QCOMPARE(missing.count(), 1);
        QTest::mouseClick(missing.viewport(), Qt::LeftButton, {},
                          missing.visualItemRect(missing.item(0)).center());
        auto& sheet = control<TileSheetView>(fixture.window(), "Terrain labels");
        QTest::mouseClick(sheet.viewport(), Qt::LeftButton, {}, sheet.tileRect(2).center().toPoint());
        QCOMPARE(currentTileset(fixture).wangSets[0].tiles.at(2), lost);
        QCOMPARE(missing.count(), 0);
    }

    void aBlobNeedsOnlyItsOwnPatterns()
    {
        const EditorFixture fixture;
        Map map = mapWithSet(fixture, WangType::Mixed, {{1, 0}});
        WangSet& set = editTileset(map, 0).wangSets[0];
        QVERIFY(missingPatterns(rulesOf(map), set, 1).empty());
        set.tiles = {{0, {1, 0, 0, 0, 0, 0, 0, 0}}};
        QCOMPARE(missingPatterns(rulesOf(map), set, 1).size(), 45U); // Of 47, with the empty one.
        set.tiles[1] = {0, 1, 0, 0, 0, 0, 0, 0};
        QCOMPARE(missingPatterns(rulesOf(map), set, 1).size(), 253U);
    }
};

TILEWELD_TEST(TerrainTest)
#include "TerrainTest.moc"
