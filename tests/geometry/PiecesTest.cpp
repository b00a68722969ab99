#include "tileweld/geometry/pieces/Pieces.h"

#include "tests/geometry/PolygonSamples.h"
#include "tests/support/Geos.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <QTest>

#include <numbers>
#include <random>

using namespace tileweld;
using namespace tileweld::test;

class PiecesTest : public QObject {
    Q_OBJECT

    static bool isStrictlyConvex(Ring ring)
    {
        for (std::size_t index = 0; index < ring.size(); ++index) {
            const RingCorner corner = cornerOf(ring, index);
            const auto isInside = [&](Point point) {
                return orientation(corner.at, corner.after, point) > 0;
            };
            if (std::ranges::count_if(ring, isInside) != std::ssize(ring) - 2) {
                return false;
            }
        }
        return ring.size() >= 3;
    }

    static bool crossesItself(Ring ring)
    {
        const auto straddles = [](const RingCorner& edge, const RingCorner& line) {
            return orientation(line.at, line.after, edge.at) * orientation(line.at, line.after, edge.after) <
                   0;
        };
        for (std::size_t one = 0; one < ring.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                if (straddles(cornerOf(ring, one), cornerOf(ring, other)) &&
                    straddles(cornerOf(ring, other), cornerOf(ring, one))) {
                    return true;
                }
            }
        }
        return false;
    }

    /// An edge is locally Delaunay if the two angles that face it sum to 180° at most.
    static bool isDelaunay(const PolygonSet& triangles)
    {
        std::map<Segment, double> facingAngles;
        for (const Polygon triangle : triangles) {
            for (std::size_t index = 0; index < 3; ++index) {
                const RingCorner corner = cornerOf(triangle.outer(), index);
                const auto [from, to] = std::minmax(corner.before, corner.after);
                facingAngles[{from, to}] +=
                    std::atan2(static_cast<double>(cross(corner.before, corner.at, corner.after)),
                               static_cast<double>(dotAt(corner)));
            }
        }
        return std::ranges::all_of(facingAngles,
                                   [](const auto& entry) { return entry.second < std::numbers::pi + 1e-9; });
    }

    /// By trying every rectangle at the first cell that is left. Bit x + 8y is a cell.
    static std::size_t fewestRectangles(std::uint64_t cells, std::map<std::uint64_t, std::size_t>& known)
    {
        if (cells == 0 || known.contains(cells)) {
            return known[cells];
        }
        std::size_t fewest = 64;
        const std::uint64_t first = cells & (0 - cells);
        for (std::uint64_t row = first; (row & cells) == row; row |= row << 1) {
            for (std::uint64_t box = row; (box & cells) == box; box |= box << 8) {
                fewest = std::min(fewest, 1 + fewestRectangles(cells & ~box, known));
            }
        }
        return known[cells] = fewest;
    }

private slots:
    void convexShapesCoverExactly_data()
    {
        QTest::addColumn<PieceShape>("shape");
        QTest::addColumn<int>("maxVertices");
        QTest::newRow("triangles") << PieceShape::Triangles << 3;
        QTest::newRow("convex 3") << PieceShape::Convex << 3;
        QTest::newRow("convex 5") << PieceShape::Convex << 5;
        QTest::newRow("convex 8") << PieceShape::Convex << 8;
        QTest::newRow("rects") << PieceShape::Rects << 6;
    }

    void convexShapesCoverExactly()
    {
        QFETCH(PieceShape, shape);
        QFETCH(int, maxVertices);
        for (const auto& [name, polygons] : polygonSamples()) {
            const PolygonSet pieces = cutIntoPieces(polygons, shape, maxVertices);
            QVERIFY2(haveSameBorder(pieces, polygons), name.c_str());
            QVERIFY2(pieces == inCanonicalOrder({&pieces, 1}), name.c_str());
            QCOMPARE(pieces.holeCount(), 0U);
            for (const Polygon piece : pieces) {
                QVERIFY2(isStrictlyConvex(piece.outer()), name.c_str());
                QVERIFY2(std::ssize(piece.outer()) <= maxVertices, name.c_str());
            }
        }
    }

    void geosFindsTheSameArea()
    {
        for (const auto& [name, polygons] : std::span(polygonSamples()).first(6)) {
            const Geos whole = Geos::of(polygons);
            for (const PieceShape shape : {PieceShape::Convex, PieceShape::Rects}) {
                std::vector<Geos> parts;
                double sum = 0;
                for (const Polygon piece : cutIntoPieces(polygons, shape, 8)) {
                    sum += parts.emplace_back(Geos::of(piece)).area();
                }
                QVERIFY2(std::abs(sum - whole.area()) <= 1e-9 * sum, name.c_str());
                QVERIFY2(Geos::unionOf(parts).areaOfDifference(whole) <= 1e-9 * sum, name.c_str());
            }
        }
    }

    void trianglesAreConstrainedDelaunay()
    {
        for (const auto& [name, polygons] : polygonSamples()) {
            QVERIFY2(isDelaunay(cutIntoPieces(polygons, PieceShape::Triangles, 3)), name.c_str());
        }
    }

    void keyholesAreOneRingThatNeverCrossesItself()
    {
        for (const auto& [name, polygons] : polygonSamples()) {
            const PolygonSet rings = cutIntoPieces(polygons, PieceShape::Keyhole, 8);
            QCOMPARE(rings.size(), polygons.size());
            QCOMPARE(rings.holeCount(), 0U);
            QVERIFY2(rings.pointCount() <= polygons.pointCount() + 2 * polygons.holeCount(), name.c_str());
            QVERIFY2(haveSameBorder(rings, polygons), name.c_str());
            for (const Polygon ring : rings) {
                QVERIFY2(!crossesItself(ring.outer()), name.c_str());
            }
        }
    }

    void aHoleThatTouchesNeedsNoBridge()
    {
        const PolygonSet touching = polygonsOfRows({"##.", "#.#", "###"});
        QCOMPARE(touching.holeCount(), 1U);
        QCOMPARE(cutIntoPieces(touching, PieceShape::Keyhole, 8).pointCount(), touching.pointCount());
    }

    void rectanglesAreTheFewestPossible()
    {
        std::mt19937 random(1);
        for (unsigned round = 0; round < scaledByEffort(150); ++round) {
            std::vector<std::string> rows(6, std::string(6, '.'));
            std::uint64_t cells = 0;
            for (std::size_t index = 0; index < 36; ++index) {
                if (random() % 100 < 78) {
                    rows[index / 6][index % 6] = '#';
                    cells |= std::uint64_t{1} << (index / 6 * 8 + index % 6);
                }
            }
            const PolygonSet polygons = polygonsOfRows(rows);
            const PolygonSet pieces = cutIntoPieces(polygons, PieceShape::Rects, 3);
            std::map<std::uint64_t, std::size_t> known;
            QCOMPARE(pieces.size(), fewestRectangles(cells, known));
            QVERIFY(haveSameBorder(pieces, polygons));
            for (const Polygon piece : pieces) {
                QVERIFY(isAxisRectangle(piece.outer()));
            }
        }
    }

    void aHillIsRectanglesAndItsSlopes()
    {
        const PolygonSet hill = polygonInPixels({{{32, 0}, {64, 0}, {96, 16}, {96, 48}, {0, 48}, {0, 32}}});
        double slopeArea = 0;
        for (const Polygon piece : cutIntoPieces(hill, PieceShape::Rects, 8)) {
            slopeArea += isAxisRectangle(piece.outer()) ? 0 : area(piece);
        }
        QCOMPARE(slopeArea, 32 * 32 / 2 + 32 * 16 / 2);
    }

    void convexPiecesAreFew()
    {
        QCOMPARE(cutIntoPieces(polygonsOfRows({"#..", "#..", "###"}), PieceShape::Convex, 8).size(), 2U);
        QCOMPARE(cutIntoPieces(polygonsOfRows({"###", "#.#", "###"}), PieceShape::Convex, 8).size(), 4U);
        QCOMPARE(cutIntoPieces(polygonsOfRows({".#.", "###", ".#."}), PieceShape::Convex, 8).size(), 3U);

        std::vector<Point> circle;
        for (int step = 0; step < 32; ++step) {
            const double angle = step * std::numbers::pi / 16;
            circle.push_back(
                {static_cast<Coord>(1000 * std::cos(angle)), static_cast<Coord>(1000 * std::sin(angle))});
        }
        QCOMPARE(cutIntoPieces(polygonInPixels({circle}), PieceShape::Convex, 8).size(), 5U);
    }

    void aBumpyFloorOverOneLongEdgeGivesNoNeedles()
    {
        std::string bumps;
        for (int count = 0; count < 40; ++count) {
            bumps += count % 3 == 0 ? "#." : "##";
        }
        const PolygonSet floor =
            polygonsOfRows({"#." + std::string(76, '.') + ".#", bumps, std::string(80, '#')});
        for (const Polygon piece : cutIntoPieces(floor, PieceShape::Convex, 8)) {
            QVERIFY(thicknessOf(piece.outer()) >= 4 * unitsPerPixel);
        }
    }

    void theLargestPolygonIsExact()
    {
        constexpr Coord far = 1 << 22;
        const PolygonSet frame =
            polygonInPixels({{{-far, -far}, {far, -far}, {far, far}, {-far, far}},
                             {{1 - far, 1 - far}, {1 - far, far - 1}, {far - 1, far - 2}}});
        for (const PieceShape shape :
             {PieceShape::Keyhole, PieceShape::Convex, PieceShape::Triangles, PieceShape::Rects}) {
            QVERIFY(haveSameBorder(cutIntoPieces(frame, shape, 8), frame));
        }
        QVERIFY(isDelaunay(cutIntoPieces(frame, PieceShape::Triangles, 3)));
    }

    void cuttingCanBeCancelled()
    {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 cutIntoPieces(polygonsOfRows({"#"}), PieceShape::Convex, 8, &progress));
    }
};

TILEWELD_TEST(PiecesTest)
#include "PiecesTest.moc"
