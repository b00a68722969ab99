#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/analysis/comparison/DotView.h"
#include "tileweld/analysis/comparison/Excerpt.h"
#include "tileweld/analysis/comparison/MethodCost.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Unmerged.h"

#include "tileweld/collision/Overrides.h"
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

/// What the editor learns of a method without merging the whole map by it.
class MethodPartsTest : public QObject {
    Q_OBJECT

private slots:
    void anExcerptCollidesAsTheMapDoes()
    {
        std::int64_t savedShapes = 0;
        for (unsigned seed = 0; seed < scaledByEffort(40); ++seed) {
            RandomMaps maps(seed, Roughness::Rough, 24);
            const auto orientation = static_cast<Orientation>(seed % 2 == 0 ? 0 : seed / 2 % 5);
            const Method method = seed % 4 == 0   ? Method::Dots
                                  : seed % 3 == 0 ? Method::PerTile
                                                  : Method::Exact;
            const Map map = withOverrides(maps.makeMap(orientation), {.method = method, .border = true});
            const Vec2 corner{maps.between(-260, 160), maps.between(-260, 160)};
            const Collision whole = merge(map);
            const Collision part =
                merge(excerptOf(map, {corner.x, corner.y, corner.x + 100, corner.y + 100}));
            savedShapes += whole.shapeCount - part.shapeCount;
            for (int sample = 0; sample < 400; ++sample) {
                const Vec2 point = corner + Vec2{maps.between(0, 100), maps.between(0, 100)};
                QVERIFY2(part.groupsAt(point) == whole.groupsAt(point),
                         qPrintable(QString("seed %1").arg(seed)));
            }
        }
        QVERIFY(savedShapes > 0);
    }

    void anExcerptKeepsAShapeFarFromItsCell()
    {
        Map map = mapWithTiles({{rectangleShape(1600, 0, 16, 16)}});
        addTileLayer(map, {"11111111"});
        const Map excerpt = excerptOf(map, {1600, 0, 1601, 1});
        QVERIFY(merge(excerpt).contains({1601, 1}));
        QCOMPARE(excerpt.tileCount(), 3);
    }

    void showsSharedAndLoneDots()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {}});
        map.tilesets[0].tileset.edit().tiles[1].properties = oneProperty("dots", "000/010/000");
        addTileLayer(map, {"1..2"});
        const std::vector<GroupDots> groups = dotsOfCells(map, {0, 0, 4, 1});
        QCOMPARE(groups.size(), 1U);
        QCOMPARE(groups[0].cells, (std::vector<DotMask>{*parseDots("111/111/111"), *parseDots("100/100/100"),
                                                        0, *parseDots("000/010/000")}));
        QCOMPARE(groups[0].edges.size(), 4U);
    }

    void countsUnmergedShapesWithoutBuildingThem()
    {
        for (unsigned seed = 0; seed < scaledByEffort(10); ++seed) {
            const Map map = withOverrides(RandomMaps(seed, Roughness::Rough).makeMap(),
                                          {.method = Method::PerTile, .border = true});
            const OutlineTotals built = totalsOf(traceOutlines(merge(map)));
            const OutlineTotals counted = unmergedTotals(map, nullptr);
            QCOMPARE(std::tie(counted.polygons, counted.holes, counted.vertices, counted.lines),
                     std::tie(built.polygons, built.holes, built.vertices, built.lines));
            QVERIFY(std::abs(counted.area - built.area) < 1e-6);
        }
    }

    void timesOnlyAShareOfManyUnmergedShapes()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}}, 320, 2);
        addTileLayer(map, {std::string(320, '1'), std::string(320, '1')});
        const MethodCost cost = measureMethod(map, Method::PerTile, nullptr, 600);
        QCOMPARE(cost.totals.polygons, 640U);
        QCOMPARE(cost.timedShare, 0.2);
        QCOMPARE(measureMethod(map, Method::Exact, nullptr, 2).timedShare, 1);

        Progress cancelled;
        cancelled.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, measureMethod(map, Method::PerTile, &cancelled));
    }
};

TILEWELD_TEST(MethodPartsTest)
#include "MethodPartsTest.moc"
