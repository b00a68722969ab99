#include "tests/collision/Described.h"
#include "tests/collision/Guarantees.h"
#include "tests/support/Geos.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/rules/Shapes.h"

#include "tileweld/collision/Overrides.h"
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// The dots and per-tile methods, and the border.
class MethodsTest : public QObject {
    Q_OBJECT

    static Map dottedTile(const std::string& dots, const std::vector<std::string>& rows, int width,
                          int height)
    {
        Map map = mapWithTiles({{}}, width, height);
        map.tilesets[0].tileset.edit().tiles[0].properties = oneProperty("dots", dots);
        addTileLayer(map, rows);
        return map;
    }
    static QString describedBy(const Map& map, Method method)
    {
        return described(withOverrides(map, {.method = method}));
    }

    /// The area of the dots method within some cells, from GEOS's view of which dots the shapes touch.
    static double dottedArea(const Geos& shapes, const CellRect& cells)
    {
        double sum = 0;
        std::map<Cell, int> isSet;
        for (int y = cells.top * 2; y <= cells.bottom * 2; ++y) {
            for (int x = cells.left * 2; x <= cells.right * 2; ++x) {
                isSet[{x, y}] = shapes.covers({x * 8.0, y * 8.0}) ? 1 : 0;
                const int count =
                    isSet[{x, y}] + isSet[{x - 1, y}] + isSet[{x, y - 1}] + isSet[{x - 1, y - 1}];
                sum += count == 4 ? 64 : count == 3 ? 32 : 0;
            }
        }
        return sum;
    }

private slots:
    void neighboursShareTheirBorderDots()
    {
        const Map map = dottedTile("110/110/111", {"11"}, 2, 1);
        QCOMPARE(describedBy(map, Method::Dots), "solid: [0,0 24,0 24,8 32,16 0,16]");
        QCOMPARE(describedBy(map, Method::Exact),
                 "solid: [0,0 8,0 8,8 16,16 0,16] [16,0 24,0 24,8 32,16 16,16]");
    }

    void dotsFlipWithTheTileAndReplaceItsShapes()
    {
        Map map = dottedTile("110/110/111", {}, 1, 1);
        map.layers[0].as<TileLayer>()->cells.set({0, 0}, 1 | flipVertical);
        map.tilesets[0].tileset.edit().tiles[0].shapes = {rectangleShape(0, 0, 16, 16),
                                                          polylineShape({{1, 1}, {5, 2}})};
        QCOMPARE(describedBy(map, Method::Dots), "solid: [0,0 16,0 8,8 8,16 0,16] (5,14 1,15)");
        QCOMPARE(describedBy(map, Method::Exact), "solid: [0,0 16,0 16,16 0,16] (5,14 1,15)");
    }

    void everyDotPatternGivesTheSameTileUnderEachMethod()
    {
        const unsigned step = 512 / std::min(512U, scaledByEffort(171));
        for (unsigned dots = 511 % step; dots < 512; dots += step) {
            std::string text = "000/000/000";
            for (int dot = 0; dot < 9; ++dot) {
                text[dot + dot / 3] = static_cast<char>('0' + (dots >> dot & 1));
            }
            const Map map = dottedTile(text, {"1"}, 1, 1);
            QCOMPARE(describedBy(map, Method::Exact), describedBy(map, Method::Dots));
        }
        QCOMPARE(describedBy(dottedTile("111/101/111", {"1"}, 1, 1), Method::Exact).count('['), 4);
    }

    void badSettingsAreNamed()
    {
        Map map = dottedTile("11/11", {"1"}, 1, 1);
        QCOMPARE(
            errorOf([&] { merge(map); }),
            R"(layer "ground", tile 0 of tileset "tiles": its dots are "11/11", not three rows such as 110/110/111)");
        map.properties = oneProperty("collision_method", "fast");
        QCOMPARE(errorOf([&] { merge(map); }),
                 R"(map property "collision_method": "fast" is not one of exact, dots and per-tile)");
        map.grid.orientation = Orientation::Isometric;
        QCOMPARE(errorOf([&] { describedBy(map, Method::Dots); }),
                 "the dots method is only for orthogonal maps");
    }

    void theBorderSetsOnlyDotsUnderTheDotsMethod()
    {
        const Map map = withOverrides(mapWithTiles({}, 2, 2), {.border = true});
        QCOMPARE(described(map), "solid: [-16,-16 48,-16 48,48 -16,48 / 0,0 0,32 32,32 32,0]");
        QCOMPARE(describedBy(map, Method::Dots),
                 "solid: [0,0 8,0 0,8] [24,0 32,0 32,8] [0,24 8,32 0,32] [32,24 32,32 24,32]");
    }

    void perTileKeepsEachShape()
    {
        Map map = mapWithTiles({{polygonShape({{0, 16}, {16, 16}, {16, 0}, {0, 0}})},
                                {polygonShape({{0, 0}, {16, 16}, {16, 0}, {0, 16}})},
                                {polylineShape({{16, 4}, {0, 4}})}});
        addTileLayer(map, {"112", "33"});
        map = withOverrides(map, {.method = Method::PerTile});
        QCOMPARE(described(map), "solid: [0,0 16,0 16,16 0,16] [16,0 32,0 32,16 16,16] [32,0 40,8 32,16] "
                                 "[48,0 48,16 40,8] (0,20 16,20) (16,20 32,20)");
        const CollisionGroup group = merge(map).groups[0];
        QCOMPARE(group.patch(group.roughBounds()).edges.size(), 14U);
        QVERIFY(group.contains({16, 8}));
    }

    void dotsAreThoseThatShapesTouch()
    {
        for (unsigned seed = 0; seed < scaledByEffort(15); ++seed) {
            Map map = RandomMaps(seed, Roughness::Rough, 8).makeMap();
            map.grid.infinite = false;
            std::vector<Geos> shapes;
            forEachShape(map, [&](const Shape& shape) {
                if (shape.group == "solid" && shape.kind == ShapeKind::Area) {
                    shapes.push_back(Geos::filledBy(shape.points));
                }
            });
            const Outlines outlines = traceOutlines(merge(withOverrides(map, {.method = Method::Dots})));
            QCOMPARE(area(outlines.at(0).polygons), dottedArea(Geos::unionOf(shapes), map.grid.cells()));
        }
    }

    void editsEqualAMergeFromScratch()
    {
        for (unsigned seed = 0; seed < scaledByEffort(24); ++seed) {
            RandomMaps random(seed, Roughness::Rough, 6);
            const auto method = static_cast<Method>(seed % 4 == 0 ? seed / 4 % 2 * 2 : 1);
            Map map = withOverrides(random.makeMap(),
                                    {.method = method, .border = seed % 3 == 0 || method == Method::Exact});
            map.grid.infinite = seed % 4 != 1;
            Merger merger;
            for (int step = 0; step < 12; ++step) {
                random.edit(map);
                merger.update(map);
            }
            const Outlines outlines = traceOutlines(merger.collision());
            QVERIFY2(outlines == traceOutlines(merge(map)), QByteArray::number(seed));
            if (method != Method::PerTile) {
                QCOMPARE((faultOfForm(outlines.at(0).polygons) + faultOfHitTest(merger.collision(), outlines))
                             .c_str(),
                         "");
            }
        }
    }
};

TILEWELD_TEST(MethodsTest)
#include "MethodsTest.moc"
