#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/export/EdgeLimits.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/geometry/Predicates.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// Where a floor passes onto another. The engines' tests slide a box over these.
class FloorJointsTest : public QObject {
    Q_OBJECT

    static Map mapCalled(const std::string& name)
    {
        return readMap(projectFile("tests/maps/faults/exports/" + name)).map;
    }

    static std::size_t openSeamsOf(const std::string& name, const ExportOptions& target)
    {
        return edgeLimitsOf({&target, 1}).at(0).openSeams(traceOutlines(merge(mapCalled(name)))).size();
    }

private slots:
    void eachGroupKeepsTheWallThatItsNeighbourHides()
    {
        const Map map = mapCalled("ice-group.tmx");
        const ExportOptions options{.format = "box2d"};
        const ExportGeometry geometry = exportGeometry(map, traceOutlines(merge(map)), options);
        std::vector<Line> chains;
        Box2dShapes(geometry.groups, options).forEachOf(geometry.groups.at(0), [&](const Box2dShape& shape) {
            chains.push_back(shape.points);
        });
        const auto has = [&](const std::vector<Vec2>& pixels) {
            return std::ranges::any_of(chains, [&](const Line& chain) {
                return std::ranges::equal(chain, pixels, {}, {}, [](Vec2 pixel) { return toLattice(pixel); });
            });
        };
        QVERIFY(has({{96, 64}, {128, 64}, {256, 64}, {288, 64}}));
        QVERIFY(has({{256, 64}, {256, 65.6}, {256, 94.4}, {256, 96}}));

        const ExportGeometry pieces = exportGeometry(map, traceOutlines(merge(map)), {.format = "godot4"});
        for (const Vec2 inside : {Vec2{128.1, 64.1}, {128.1, 80}, {255.9, 95.9}}) {
            bool isCovered = false;
            for (const Polygon piece : pieces.groups.at(0).polygons) {
                isCovered = isCovered || contains(piece, inside);
            }
            QVERIFY(isCovered);
        }
    }

    void aTargetThatCannotJoinFloorsSaysWhere()
    {
        for (const char* format : {"box2d", "box2d-json", "lua", "godot4", "matter"}) {
            QCOMPARE(openSeamsOf("bridge.tmx", {.format = format}), 0U);
        }
        QCOMPARE(openSeamsOf("bridge.tmx", {.format = "unity"}), 2U);
        QCOMPARE(openSeamsOf("bridge.tmx", {.format = "box2d", .shape = PieceShape::Convex}), 2U);
        QCOMPARE(openSeamsOf("flat-floor.tmx", {.format = "defold"}), 0U);
    }
};

TILEWELD_TEST(FloorJointsTest)
#include "FloorJointsTest.moc"
