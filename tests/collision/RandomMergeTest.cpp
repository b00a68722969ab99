#include "tests/collision/Guarantees.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

Q_DECLARE_METATYPE(Roughness)
Q_DECLARE_METATYPE(Orientation)

#define VERIFY_NO_FAULT(fault, seed)                                                                         \
    if (const std::string text = (fault); !text.empty()) {                                                   \
        QFAIL(("seed " + std::to_string(seed) + ": " + text).c_str());                                       \
    }

class RandomMergeTest : public QObject {
    Q_OBJECT

    static std::string faultOfResult(const Map& map, const Collision& collision, Roughness roughness)
    {
        const Outlines outlines = traceOutlines(collision);
        std::string fault;
        for (const GroupOutline& group : outlines) {
            fault += faultOfForm(group.polygons);
        }
        if (!fault.empty()) {
            return fault;
        }
        // A vertex on a bucket's border does not bend the short edges beyond it, which the plain merge does
        // where they pass within half a lattice unit. Tiny maps are full of such places.
        const bool isPlain = roughness != Roughness::Tiny;
        return faultOfUnion(map, outlines) + (isPlain ? faultAgainstPlainMerge(map, outlines) : "") +
               faultOfHitTest(collision, outlines) + faultOfPatches(collision, outlines);
    }

    /// Around the edges that are in just one of the two.
    static std::vector<Vec2> changedPlaces(const Collision& before, const Collision& after)
    {
        std::map<std::pair<std::string, Segment>, int> counts;
        for (const Collision* collision : {&before, &after}) {
            for (const CollisionGroup& group : collision->groups) {
                const Patch patch = group.patch(group.roughBounds());
                for (const auto* segments : {&patch.edges, &patch.lines, &patch.oneWayLines}) {
                    for (const Segment& segment : *segments) {
                        counts[{group.name(), segment}] += collision == &before ? 1 : -1;
                    }
                }
            }
        }
        std::vector<Vec2> places;
        for (const auto& [edge, count] : counts) {
            if (count != 0) {
                places.push_back((toPixels(edge.second.from) + toPixels(edge.second.to)) * 0.5);
            }
        }
        return places;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<Roughness>("roughness");
        QTest::addColumn<Orientation>("orientation");
        QTest::addColumn<unsigned>("seeds");
        QTest::newRow("blocks") << Roughness::Blocks << Orientation::Orthogonal << 40U;
        QTest::newRow("rough") << Roughness::Rough << Orientation::Orthogonal << 40U;
        QTest::newRow("tiny") << Roughness::Tiny << Orientation::Orthogonal << 40U;
        QTest::newRow("isometric") << Roughness::Rough << Orientation::Isometric << 8U;
        QTest::newRow("staggered") << Roughness::Rough << Orientation::Staggered << 8U;
        QTest::newRow("hexagonal") << Roughness::Rough << Orientation::Hexagonal << 8U;
        QTest::newRow("oblique") << Roughness::Rough << Orientation::Oblique << 8U;
    }

    void resultIsTheValidUnion()
    {
        QFETCH_GLOBAL(Roughness, roughness);
        QFETCH_GLOBAL(Orientation, orientation);
        QFETCH_GLOBAL(unsigned, seeds);
        for (unsigned seed = 0; seed < scaledByEffort(seeds); ++seed) {
            // Some span three rows of chunks.
            const int size = roughness == Roughness::Blocks && seed % 20 == 0 ? 70 : 8;
            const Map map = RandomMaps(seed, roughness, size).makeMap(orientation);
            VERIFY_NO_FAULT(faultOfResult(map, merge(map), roughness), seed)
        }
    }

    void editsAndUndosEqualAMergeFromScratch()
    {
        QFETCH_GLOBAL(Roughness, roughness);
        QFETCH_GLOBAL(Orientation, orientation);
        QFETCH_GLOBAL(unsigned, seeds);
        for (unsigned seed = 0; seed < scaledByEffort(seeds / 4); ++seed) {
            RandomMaps random(seed + 1000, roughness, 6);
            std::vector<Map> history{random.makeMap(orientation)};
            Merger merger;
            merger.update(history.back());
            const Collision first = merger.collision();
            const Outlines firstOutlines = traceOutlines(first);

            for (int step = 0; step < 16; ++step) {
                if (history.size() > 1 && random.below(4) == 0) {
                    history.resize(1 + random.below(static_cast<int>(history.size()) - 1));
                } else {
                    history.push_back(history.back());
                    random.edit(history.back());
                }
                const Collision before = merger.collision();
                const CollisionChange change = merger.update(history.back());
                const Collision scratch = merge(history.back());
                const QByteArray where =
                    "seed " + QByteArray::number(seed) + ", step " + QByteArray::number(step);
                QVERIFY2(!change.everywhere, where);
                QVERIFY2(traceOutlines(merger.collision()) == traceOutlines(scratch), where);
                QCOMPARE(merger.collision().shapeCount, scratch.shapeCount);
                for (const Vec2 place : changedPlaces(before, merger.collision())) {
                    const Bounds point = Bounds::at(place);
                    QVERIFY2(std::ranges::any_of(change.areas,
                                                 [&](const Bounds& area) { return area.touches(point); }),
                             where);
                }
            }
            VERIFY_NO_FAULT(faultOfResult(history.back(), merger.collision(), roughness), seed)
            QVERIFY2(traceOutlines(first) == firstOutlines, "an edit changed an earlier snapshot");
        }
    }
};

TILEWELD_TEST(RandomMergeTest)
#include "RandomMergeTest.moc"
