#include "tests/edit/CellPictures.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/edit/cells/Brush.h"
#include "tileweld/edit/cells/CellSteps.h"
#include "tileweld/edit/cells/FloodFill.h"
#include "tileweld/edit/cells/StampShapes.h"
#include "tileweld/edit/tilesets/TilesetImport.h"
#include "tileweld/model/Placement.h"

#include <QTest>

#include <random>
#include <set>

using namespace tileweld;
using namespace tileweld::test;

class CellLogicTest : public QObject {
    Q_OBJECT

    /// Judged from the cells' outlines, not from the lattice that is under test.
    static int sharedCorners(const Grid& grid, Cell first, Cell second)
    {
        std::set<std::pair<double, double>> shared;
        const std::vector<Vec2> shape = grid.cellShape();
        for (const Vec2 own : shape) {
            for (const Vec2 other : shape) {
                if (grid.anchor(first) + own == grid.anchor(second) + other) {
                    shared.emplace(own.x, own.y);
                }
            }
        }
        return static_cast<int>(shared.size());
    }

    /// Where each tile lies on screen, relative to tile 1.
    static std::map<Gid, Vec2> formOf(const TileGrid& cells, const Grid& grid)
    {
        std::map<Gid, Vec2> form;
        cells.forEachTile([&](Cell cell, Gid gid) { form[withoutFlags(gid)] = grid.anchor(cell); });
        const Vec2 first = form[1];
        for (auto& entry : form) {
            entry.second = entry.second - first;
        }
        return form;
    }

    static Transform onScreen(Turn turn, bool hexagonal)
    {
        const double degrees = hexagonal ? 60 : 90;
        return std::array{Transform::scaling({-1, 1}), Transform::scaling({1, -1}),
                          Transform::rotation(degrees),
                          Transform::rotation(-degrees)}[static_cast<int>(turn)];
    }

    static bool isNear(Vec2 first, Vec2 second, double tolerance)
    {
        return std::hypot(first.x - second.x, first.y - second.y) < tolerance;
    }

    static Tileset sheet(const char* image, int tileCount)
    {
        return {.name = image,
                .tileWidth = 16,
                .tileHeight = 16,
                .tileCount = tileCount,
                .columns = tileCount,
                .image = {.path = image}};
    }

    static constexpr std::array turns{Turn::FlipHorizontally, Turn::FlipVertically, Turn::Clockwise,
                                      Turn::Anticlockwise};

private slots:
    void turnedGidsAreDrawnTurned()
    {
        const Tileset tileset = sheet("a.png", 1);
        for (const bool hexagonal : {false, true}) {
            const Grid grid{hexagonal ? Orientation::Hexagonal : Orientation::Orthogonal, 1, 1, 16, 16};
            for (Gid flags = 0; flags < 16; ++flags) {
                for (const Turn turn : turns) {
                    const Gid gid = flags << 28 | 1;
                    const Transform wanted =
                        tileInCell(grid, {&tileset}, gid).then(onScreen(turn, hexagonal));
                    const Transform drawn = tileInCell(grid, {&tileset}, turnedGid(gid, turn, hexagonal));
                    QVERIFY(isNear(drawn.xAxis, wanted.xAxis, 1e-9) &&
                            isNear(drawn.yAxis, wanted.yAxis, 1e-9));
                }
            }
        }
    }

    void stampsTurnAsTheyLookOnScreen()
    {
        for (auto [name, grid] : gridsOfEveryKind()) {
            if (grid.orientation == Orientation::Isometric || grid.orientation == Orientation::Oblique) {
                continue;
            }
            const bool hexagonal = grid.orientation == Orientation::Hexagonal;
            grid.tileHeight = hexagonal ? grid.tileHeight : grid.tileWidth;
            Stamp stamp = stampOf("123/4.5/67.");
            stamp.startsShifted = grid.staggersEven;
            for (const Turn turn : turns) {
                const Stamp turned = turnedStamp(stamp, turn, grid);
                std::map<Gid, Vec2> form = formOf(turned.cells, gridOfStamp(turned, grid));
                QVERIFY(turned.cells.usedCells() == (CellRect{0, 0, turned.width, turned.height}));
                for (const auto& [gid, place] : formOf(stamp.cells, gridOfStamp(stamp, grid))) {
                    QVERIFY2(isNear(form[gid], onScreen(turn, hexagonal)(place), 1), name);
                }
            }
        }
    }

    void stampsKeepTheirFormWhereverTheyLand()
    {
        for (const auto& [name, grid] : gridsOfEveryKind()) {
            for (const Cell from : {Cell{0, 0}, Cell{-3, -3}}) {
                TileGrid source;
                CellRegion::rectangle({0, 0, 3, 3}).copy(stampOf("123/4.5/678").cells, source, from);
                const Brush brush(captureStamp({.grid = grid}, source, CellRegion::usedIn(source)), grid);
                for (const Cell to : {Cell{4, 4}, Cell{5, 4}, Cell{4, 5}, Cell{-7, -7}}) {
                    const TileGrid painted = brush.preview({brush.dabFrom(to)}).front();
                    QVERIFY2(formOf(painted, grid) == formOf(source, grid), name);
                    QVERIFY2(painted == shiftedCells(source, grid, from, to), name);
                }
            }
        }
    }

    void linesHaveNoGaps()
    {
        std::mt19937 random(1);
        std::uniform_int_distribution coordinate(-15, 15);
        for (const auto& [name, grid] : gridsOfEveryKind()) {
            for (int round = 0; round < 60; ++round) {
                const Cell from{coordinate(random), coordinate(random)};
                const Cell to{coordinate(random), coordinate(random)};
                const std::vector<Cell> line = lineOfCells(grid, from, to);
                QVERIFY(line.front() == from && line.back() == to);
                for (std::size_t index = 1; index < line.size(); ++index) {
                    QVERIFY2(sharedCorners(grid, line[index - 1], line[index]) > 0, name);
                }
            }
        }
    }

    void floodsCrossJustSharedSides()
    {
        std::mt19937 random(2);
        const CellRect limit{-6, -6, 6, 6};
        for (const auto& [name, grid] : gridsOfEveryKind()) {
            TileGrid cells;
            for (int index = 0; index < 55; ++index) {
                cells.set({static_cast<int>(random() % 12) - 6, static_cast<int>(random() % 12) - 6}, 1);
            }
            cells.set({}, 0);
            std::vector<Cell> reached{{}};
            for (std::size_t next = 0; next < reached.size(); ++next) {
                for (int index = 0; index < 9; ++index) {
                    const Cell cell = reached[next] + Cell{index % 3 - 1, index / 3 - 1};
                    if (limit.contains(cell) && cells.at(cell) == 0 &&
                        sharedCorners(grid, reached[next], cell) >= 2 &&
                        std::ranges::find(reached, cell) == reached.end()) {
                        reached.push_back(cell);
                    }
                }
            }
            const CellRegion flood = floodFrom({}, grid, cells, limit);
            QCOMPARE(flood.cellCount(), std::ssize(reached));
            QVERIFY2(std::ranges::all_of(reached, [&](Cell cell) { return flood.contains(cell); }), name);
        }
    }

    void ellipsesTouchEachSideOfTheirBox()
    {
        QCOMPARE(pictureOf(CellRegion::ellipse({0, 0, 3, 3}).toMask()), ".1./111/.1.");
        QCOMPARE(pictureOf(CellRegion::ellipse({0, 0, 5, 5}).toMask()), ".111./11111/11111/11111/.111.");
        for (int width = 1; width < 24; ++width) {
            for (int height = 1; height < 24; ++height) {
                const CellRect box{-5, 3, width - 5, height + 3};
                QVERIFY2(CellRegion::ellipse(box).bounds() == box,
                         qPrintable(QString("%1 by %2").arg(width).arg(height)));
            }
        }
    }

    void randomBrushesFollowProbabilities()
    {
        Tileset tileset = sheet("a.png", 3);
        tileset.tiles[1].probability = 3;
        tileset.tiles[2].probability = 0;
        const TileGrid cells = Brush(stampOf("123", {{1, tileset}}), {}, 7)
                                   .preview({{CellRegion::rectangle({0, 0, 40, 40})}})
                                   .front();
        const QString picture = pictureOf(cells);
        QVERIFY(std::abs(picture.count('1') - 400) < 60);
        QCOMPARE(picture.count('1') + picture.count('2'), 1600);
    }

    void importsOnlyTheTilesetsThatAreUsedAndMissing()
    {
        const std::vector<MapTileset> source{
            {1, sheet("a.png", 4)}, {5, sheet("b.png", 4)}, {9, sheet("c.png", 4)}};
        Map target{.tilesets = {{1, sheet("d.png", 10)}, {11, sheet("b.png", 4)}}};
        TilesetImport import(source, target);
        QCOMPARE(import(6 | flipVertical), 12 | flipVertical);
        QCOMPARE(target.tilesets.size(), 2);
        QCOMPARE(import(10), 16);
        QCOMPARE(import(9), 15);
        QCOMPARE(target.tilesets.size(), 3);
    }

    void addsTilesetsPastTheTilesOfAMissingOne()
    {
        Map map{.tilesets = {{1, Tileset{.path = "gone.tsx", .missing = true}}},
                .layers = {{.id = 1, .content = TileLayer{stampOf("18").cells}}}};
        QCOMPARE(map.addTileset(sheet("a.png", 4)), 9);
    }

    void variationsKeepTheirFormOnEveryGrid()
    {
        const std::vector<MapTileset> tilesets{{1, sheet("a.png", 9)}};
        for (const auto& [name, grid] : gridsOfEveryKind()) {
            Stamp stamp = stampOf("123/456/789", tilesets);
            stamp.probability = 0;
            stamp.variations = {stampOf("12/34", tilesets)};
            for (const bool startsShifted : {false, true}) {
                Stamp& variation = stamp.variations.front();
                variation.startsShifted = startsShifted;
                const Brush brush(stamp, grid);
                for (const Cell to : {Cell{4, 4}, Cell{5, 5}}) {
                    QVERIFY2(formOf(brush.preview({brush.dabAround(to, 1)}).front(), grid) ==
                                 formOf(variation.cells, gridOfStamp(variation, grid)),
                             name);
                }
            }
        }
    }
};

TILEWELD_TEST(CellLogicTest)
#include "CellLogicTest.moc"
