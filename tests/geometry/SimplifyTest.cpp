#include "tileweld/geometry/pieces/Simplify.h"

#include "tests/geometry/PolygonSamples.h"
#include "tests/support/Geos.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/geometry/pieces/Pieces.h"

#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class SimplifyTest : public QObject {
    Q_OBJECT

    static double farthestVertex(const PolygonSet& polygons, const Geos& border)
    {
        double farthest = 0;
        for (const Polygon polygon : polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                for (const Point point : polygon.ring(index)) {
                    farthest = std::max(farthest, border.distanceToBorder(toPixels(point)));
                }
            }
        }
        return farthest;
    }

private slots:
    void staysValidAndNearAndKeepsItsRings()
    {
        std::size_t dropped = 0;
        for (const auto& [name, polygons] : polygonSamples()) {
            for (const double tolerance : {0.3, 12.0, 1e6}) {
                const PolygonSet fewer = simplified(polygons, tolerance);
                QCOMPARE(fewer.size(), polygons.size());
                QCOMPARE(fewer.holeCount(), polygons.holeCount());
                const Geos referee = Geos::of(fewer);
                QVERIFY2(referee.invalidReason().empty(), (name + ": " + referee.invalidReason()).c_str());
                QVERIFY2(farthestVertex(polygons, referee) <= tolerance + 1e-6, name.c_str());
                QVERIFY2(haveSameBorder(cutIntoPieces(fewer, PieceShape::Convex, 8), fewer), name.c_str());
                dropped += polygons.pointCount() - fewer.pointCount();
            }
        }
        QVERIFY(dropped > polygonSamples().size());
    }

    void aStaircaseBecomesASlope()
    {
        std::vector<std::string> rows;
        for (std::size_t width = 1; width <= 30; ++width) {
            rows.emplace_back(width, '#');
        }
        const PolygonSet stairs = polygonsOfRows(rows);
        QCOMPARE(simplified(stairs, 7), stairs);
        QVERIFY(simplified(stairs, 12).pointCount() <= 6);
    }

    void anOutlineDoesNotJumpOverAHole()
    {
        const std::vector<Point> outer{{0, 10}, {50, 0}, {100, 10}, {100, 100}, {0, 100}};
        QCOMPARE(simplified(polygonInPixels({outer}), 11).pointCount(), 4U);
        QCOMPARE(simplified(polygonInPixels({outer, {{50, 3}, {48, 6}, {52, 6}}}), 11).pointCount(), 8U);
    }

    void linesKeepTheirEndsAndLoopsStayLoops()
    {
        const Line wavy{{0, 0}, {1000, 100}, {2000, -100}, {3000, 0}};
        const Line loop{{0, 900}, {100, 900}, {100, 1000}, {0, 1000}, {0, 900}};
        const std::vector<Line> fewer = simplified({wavy, loop}, 2);
        QCOMPARE(fewer.at(0), (Line{{0, 0}, {3000, 0}}));
        QCOMPARE(fewer.at(1).size(), 4U);
        QCOMPARE(fewer.at(1).front(), fewer.at(1).back());
    }
};

TILEWELD_TEST(SimplifyTest)
#include "SimplifyTest.moc"
