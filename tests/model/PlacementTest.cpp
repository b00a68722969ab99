#include "tileweld/model/Placement.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

Q_DECLARE_METATYPE(Grid)
Q_DECLARE_METATYPE(Vec2)

class PlacementTest : public QObject {
    Q_OBJECT

private slots:
    void cellsLieWhereTiledDrawsThem_data()
    {
        QTest::addColumn<Grid>("grid");
        QTest::addColumn<Vec2>("anchor"); // Of cell (3, 1).
        const auto grid = [](Orientation orientation, bool staggersColumns = false,
                             bool staggersEven = false) {
            return Grid{orientation, 5, 4, 32, 16, true, staggersColumns, staggersEven, 8, 6, -2};
        };
        QTest::newRow("orthogonal") << grid(Orientation::Orthogonal) << Vec2{96, 32};
        QTest::newRow("isometric") << grid(Orientation::Isometric) << Vec2{80, 48};
        QTest::newRow("staggered rows") << grid(Orientation::Staggered) << Vec2{112, 24};
        QTest::newRow("staggered even columns") << grid(Orientation::Staggered, true, true) << Vec2{48, 32};
        QTest::newRow("hexagonal even rows") << grid(Orientation::Hexagonal, false, true) << Vec2{96, 28};
        QTest::newRow("hexagonal columns") << grid(Orientation::Hexagonal, true) << Vec2{60, 40};
        QTest::newRow("oblique") << grid(Orientation::Oblique) << Vec2{108, 26};
    }

    void cellsLieWhereTiledDrawsThem()
    {
        QFETCH(const Grid, grid);
        QFETCH(const Vec2, anchor);
        QVERIFY(grid.anchor({3, 1}) == anchor);

        const std::vector<Vec2> shape = grid.cellShape();
        const Vec2 centre =
            std::accumulate(shape.begin(), shape.end(), Vec2{}) * (1.0 / static_cast<double>(shape.size()));
        const CellRect area{-2, -3, 3, 2};
        Bounds all;
        for (int index = 0; index < area.width() * area.height(); ++index) {
            const Cell cell{area.left + index % area.width(), area.top + index / area.width()};
            for (const Vec2 corner : shape) {
                const Vec2 inside = grid.anchor(cell) + corner * 0.95 + centre * 0.05;
                QVERIFY(grid.cellAt(inside) == cell);
                QVERIFY(grid.cellsTouching(Bounds::at(inside)).contains(cell));
                all.include(grid.anchor(cell) + corner);
            }
        }
        QVERIFY(grid.boundsOf(area) == all);
    }

    void aTileDrawnAtGridSizeKeepsItsAspect()
    {
        Map map = mapWithTiles({{}});
        Tileset& tileset = map.tilesets[0].tileset.edit();
        tileset.tileWidth = 64;
        tileset.tileHeight = 32;
        tileset.tileOffset = {4, 0};
        tileset.rendersAtGridSize = true;
        const Bounds image{0, 0, 64, 32};
        QVERIFY(tileInCell(map.grid, map.tileOf(1), 1)(image) == (Bounds{1, -16, 17, 0}));
        tileset.preservesAspect = true;
        QVERIFY(tileInCell(map.grid, map.tileOf(1), 1)(image) == (Bounds{1, -12, 17, -4}));
    }

    void aTileObjectTurnsAboutItsAlignmentPoint()
    {
        Map map = mapWithTiles({{}});
        map.tilesets[0].tileset.edit().objectAlignment = ObjectAlignment::Right;
        const MapObject object{
            .shape = ObjectShape::Tile, .position = {100, 50}, .size = {32, 8}, .rotation = 90, .gid = 1};
        QVERIFY(tileInObject(map.grid, map.tileOf(1), object)(Bounds{0, 0, 16, 16}) ==
                (Bounds{96, 18, 104, 50}));
    }

    void anIsometricTilesetProjectsItsShapes()
    {
        const Tileset tileset{
            .tileWidth = 64, .tileHeight = 80, .hasIsometricGrid = true, .gridWidth = 64, .gridHeight = 32};
        const MapObject square = rectangleShape(0, 0, 32, 32);
        const std::vector<Vec2> diamond{{32, 48}, {64, 64}, {32, 80}, {0, 64}};
        QVERIFY(objectOutline(square, objectTransform(square, shapeProjection(tileset, 0))) == diamond);
    }

    void curvesStayWithinAQuarterPixel()
    {
        for (const double radius : {0.5, 8.0, 300.0, 1e6}) {
            const MapObject capsule{.shape = ObjectShape::Capsule, .size = {2, 5}};
            const std::vector<Vec2> points = objectOutline(capsule, Transform::scaling({radius, radius}));
            for (std::size_t index = 0; index < points.size(); ++index) {
                const Vec2 middle = (points[index] + points[(index + 1) % points.size()]) * 0.5;
                const double fromSpine =
                    std::hypot(middle.x - radius, middle.y - std::clamp(middle.y, radius, 4 * radius));
                QVERIFY(fromSpine <= radius * (1 + 1e-12) && fromSpine >= radius - 0.25);
            }
        }
    }
};

TILEWELD_TEST(PlacementTest)
#include "PlacementTest.moc"
