#include "tileweld/edit/project/Replay.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/project/ProjectEdits.h"
#include "tileweld/edit/tilesets/TilesetEdits.h"

#include <QTest>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

class ReplayTest : public QObject {
    Q_OBJECT

    static constexpr int side = 16;

    static Tileset sheet(const char* path)
    {
        Tileset tileset{.path = path,
                        .name = "sheet",
                        .tileWidth = side,
                        .tileHeight = side,
                        .image = {.path = "/sheet.png"}};
        setSheetSize(tileset, 3 * side, 3 * side);
        return tileset;
    }

    /// Maps 1 and 2 share a sheet of 3 by 3, and have another above it.
    static Project twoMaps()
    {
        Map map{.grid = {.width = 8, .height = 8, .tileWidth = side, .tileHeight = side},
                .layers = {{.id = 1}}};
        map.addTileset(sheet("/shared.tsx"));
        map.addTileset(sheet("/other.tsx"));
        Project project;
        addMap(project, 1, map);
        addMap(project, 2, map);
        return project;
    }

    static ProjectDiff edit(Project& project, MapId id, const std::function<void(Map&)>& change)
    {
        const Project before = project;
        Map map = *project.maps.at(id);
        change(map);
        setMap(project, id, map);
        return {before, project};
    }
    static ProjectDiff paint(Project& project, MapId id, Cell cell, int tileset, int tile)
    {
        return edit(project, id, [&](Map& map) {
            map.layers[0].as<TileLayer>()->cells.set(cell, map.tilesets[tileset].firstGid + tile);
        });
    }
    static ProjectDiff remap(Project& project, int columns)
    {
        return edit(project, 1, [&](Map& map) { resizeSheet(map, 0, columns * side, 3 * side, true); });
    }
    static std::size_t undo(Project& project, const ProjectDiff& step)
    {
        const Replayed result = replayed(project, step, Direction::Undo);
        project = result.project;
        return result.conflicts.size();
    }

    /// The tileset's index, and the tile's column and row in it; -1 for an empty cell.
    static std::array<int, 3> shown(const Project& project, MapId id, Cell cell)
    {
        const Map& map = *project.maps.at(id);
        const TileRef tile = map.tileOf(map.layers[0].as<TileLayer>()->cells.at(cell));
        return tile.tileset == nullptr ? std::array{-1, -1, -1}
                                       : std::array{tile.tilesetIndex, tile.id % tile.tileset->columns,
                                                    tile.id / tile.tileset->columns};
    }

private slots:
    void onlyTheVerySamePartOfATileConflicts()
    {
        Project project = twoMaps();
        const auto change = [&](MapId id, const std::function<void(Tile&)>& how) {
            return edit(project, id, [&](Map& map) { how(editTileset(map, 0).tiles[4]); });
        };
        const ProjectDiff shaped = change(1, [](Tile& tile) { tile.shapes = {rectangleShape(0, 0, 8, 8)}; });
        const ProjectDiff named = change(1, [](Tile& tile) { tile.className = "ice"; });
        change(2, [](Tile& tile) { tile.className = "mud"; });
        QCOMPARE(replayed(project, named, Direction::Undo).conflicts,
                 std::set<std::string>{"tile 4 of tileset \"sheet\""});
        QCOMPARE(undo(project, shaped), 0U);
        QCOMPARE(*project.maps.at(2)->tilesets[0].tileset->findTile(4), Tile{.className = "mud"});
    }

    void undoingARemapBringsBackWhatItRemovedAndKeepsLaterWork()
    {
        Project project = twoMaps();
        paint(project, 2, {0, 0}, 0, 5);
        const ProjectDiff narrowed = remap(project, 2);
        QCOMPARE(shown(project, 2, {0, 0})[0], -1);
        const ProjectDiff later = paint(project, 2, {1, 0}, 0, 3);
        QCOMPARE(undo(project, narrowed), 0U);
        QCOMPARE(shown(project, 2, {0, 0}), (std::array{0, 2, 1}));
        QCOMPARE(shown(project, 2, {1, 0}), (std::array{0, 1, 1}));
        QCOMPARE(undo(project, later), 0U);
        QCOMPARE(shown(project, 2, {0, 0}), (std::array{0, 2, 1}));
        QCOMPARE(shown(project, 2, {1, 0})[0], -1);
    }

    void undoingARemapAsksIfItsNewColumnIsInUse()
    {
        Project project = twoMaps();
        const ProjectDiff widened = remap(project, 4);
        paint(project, 2, {0, 0}, 0, 3);
        QCOMPARE(undo(project, widened), 1U);
    }

    void aCopyOfARemappedTilesetKeepsItsOwnRecord()
    {
        Project project = twoMaps();
        remap(project, 4);
        edit(project, 1, [](Map& map) {
            Tileset copy = *map.tilesets[0].tileset;
            copy.path = "/copy.tsx";
            map.addTileset(copy);
        });
        paint(project, 1, {0, 0}, 2, 5);
        remap(project, 5);
        QVERIFY(tilesetsLeftBehind(*project.maps.at(1)).empty());
        edit(project, 1, [](Map& map) { resizeSheet(map, 2, 6 * side, 3 * side, true); });
        QCOMPARE(shown(project, 1, {0, 0}), (std::array{2, 1, 1}));
    }

    void cellsShowTheSameTilesThroughAnyOrderOfRemapsAndUndos()
    {
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            Project project = twoMaps();
            std::vector<ProjectDiff> remaps;
            std::vector<std::pair<ProjectDiff, std::array<int, 3>>>
                strokes; // In map 2, each in the next cell.
            const auto cellOf = [](std::size_t index) {
                return Cell{static_cast<int>(index % 8), static_cast<int>(index / 8)};
            };
            for (int step = 0; step < 40; ++step) {
                const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
                const int choice = below(5);
                if (choice == 0) {
                    remaps.push_back(remap(project, 3 + static_cast<int>(remaps.size()) + 1));
                } else if (choice == 1 && !remaps.empty()) {
                    QCOMPARE(undo(project, remaps.back()), 0U);
                    remaps.pop_back();
                } else if (choice == 2 && !strokes.empty()) {
                    QCOMPARE(undo(project, strokes.back().first), 0U);
                    strokes.pop_back();
                } else {
                    const std::array tile{below(2), below(3), below(3)};
                    const int columns = project.maps.at(2)->tilesets[tile[0]].tileset->columns;
                    strokes.emplace_back(
                        paint(project, 2, cellOf(strokes.size()), tile[0], tile[2] * columns + tile[1]),
                        tile);
                }
                QCOMPARE(project.maps.at(2)->tileCount(), std::ssize(strokes));
                for (std::size_t index = 0; index < strokes.size(); ++index) {
                    QCOMPARE(shown(project, 2, cellOf(index)), strokes[index].second);
                }
                QVERIFY(tilesetsLeftBehind(*project.maps.at(2)).empty());
            }
        }
    }
};

TILEWELD_TEST(ReplayTest)
#include "ReplayTest.moc"
