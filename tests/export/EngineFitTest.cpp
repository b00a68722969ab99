#include "tests/support/Geos.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportGeometry.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/geometry/Predicates.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <QTest>

#include <random>

using namespace tileweld;
using namespace tileweld::test;

class EngineFitTest : public QObject {
    Q_OBJECT

    /// A floor with rocks sunk into it: upright for every third seed, and otherwise turned.
    static Outlines rockyFloor(unsigned seed)
    {
        std::mt19937 random(seed);
        const auto between = [&random](double low, double high) {
            return low + (high - low) * static_cast<double>(random() % 10000) / 10000;
        };
        std::vector<MapObject> shapes{rectangleShape(0, 100, 320, 32)};
        for (int rock = 0; rock < 8; ++rock) {
            shapes.push_back({.shape = rock % 4 == 3 ? ObjectShape::Ellipse : ObjectShape::Rectangle,
                              .position = {between(20, 260), between(84, 101)},
                              .size = {between(16, 48), between(20, 40)},
                              .rotation = seed % 3 == 0 ? 0 : between(-1, 1) * (seed % 3 == 1 ? 2 : 45)});
        }
        Map map = mapWithTiles({});
        addObjectLayer(map, shapes);
        return traceOutlines(merge(map));
    }

    static Geos unionOfPieces(const PolygonSet& pieces)
    {
        std::vector<Geos> parts;
        for (const Polygon piece : pieces) {
            parts.push_back(Geos::of(piece));
        }
        return Geos::unionOf(parts);
    }

    /// `scale` is in lattice units for each of the engine's.
    static bool isWithinLimits(Ring piece, const EngineLimits& limits, double scale)
    {
        for (std::size_t index = 0; index < piece.size(); ++index) {
            const auto [before, at, after] = cornerOf(piece, index);
            if (static_cast<double>(cross(before, at, after)) <=
                limits.cornerHeight * scale * distanceBetween(before, after)) {
                return false;
            }
            for (const Point other : piece.first(index)) {
                if (distanceBetween(at, other) <= limits.polygonSpacing * scale) {
                    return false;
                }
            }
        }
        return true;
    }

    static void addEngineRows()
    {
        QTest::addColumn<QString>("name");
        for (const ExportFormat& format : exportFormats()) {
            if (format.limits.categories > 0) {
                QTest::newRow(std::string(format.name).c_str()) << QString::fromUtf8(format.name);
            }
        }
    }

private slots:
    void piecesKeepTheLimitsAndMoveOnlyTheOutside_data() { addEngineRows(); }
    void piecesKeepTheLimitsAndMoveOnlyTheOutside()
    {
        QFETCH(QString, name);
        const ExportFormat& format = formatOf({.format = name.toStdString()});
        const double tolerancePx = 1.5 * format.limits.polygonSpacing * format.pixelsPerUnit + toPixels(4);
        for (unsigned seed = 1; seed <= scaledByEffort(30); ++seed) {
            const Outlines outlines = rockyFloor(seed);
            const Geos solid = Geos::of(outlines.at(0).polygons);
            const Geos inside = solid.grownBy(-tolerancePx);
            const Geos surroundings = solid.grownBy(tolerancePx);
            for (const PieceShape shape : {PieceShape::Convex, PieceShape::Triangles, PieceShape::Rects}) {
                const std::string trial = std::string(nameOf(shape)) + ", seed " + std::to_string(seed);
                const PolygonSet pieces =
                    exportGeometry({}, outlines, {.format = name.toStdString(), .shape = shape})
                        .groups.at(0)
                        .polygons;
                const Geos whole = unionOfPieces(pieces);
                QVERIFY2(inside.areaOutside(whole) < 1e-9, trial.c_str());
                QVERIFY2(whole.areaOutside(surroundings) < 1e-9, trial.c_str());
                for (const Polygon piece : pieces) {
                    QVERIFY2(piece.outer().size() <= (shape == PieceShape::Triangles ? 3U : 8U),
                             trial.c_str());
                    QVERIFY2(
                        isWithinLimits(piece.outer(), format.limits, format.pixelsPerUnit * unitsPerPixel),
                        trial.c_str());
                }
            }
        }
    }

    void twoRocksThatBarelyOverlapLeaveNoCrack_data() { addEngineRows(); }
    void twoRocksThatBarelyOverlapLeaveNoCrack()
    {
        QFETCH(QString, name);
        const Outlines outlines =
            traceOutlines(merge(readMap(projectFile("tests/maps/faults/exports/crack.tmx")).map));
        for (const PieceShape shape : {PieceShape::Convex, PieceShape::Triangles, PieceShape::Rects}) {
            const ExportGeometry geometry =
                exportGeometry({}, outlines, {.format = name.toStdString(), .shape = shape});
            QVERIFY(unionOfPieces(geometry.groups.at(0).polygons).covers({88.5, 96}));
            QVERIFY(geometry.warnings.empty());
        }
    }

    void aThinLedgeGrowsWithoutRaisingTheFloor()
    {
        Map map = mapWithTiles({});
        addObjectLayer(map, {rectangleShape(0, 0, 64, 0.25), rectangleShape(8, 0, 48, 16)});
        const Outlines outlines = traceOutlines(merge(map));
        for (const PieceShape shape : {PieceShape::Convex, PieceShape::Rects}) {
            const ExportGeometry geometry = exportGeometry({}, outlines, {.format = "box2d", .shape = shape});
            for (const Polygon piece : geometry.groups.at(0).polygons) {
                QVERIFY(boundsOf(piece.outer()).top >= 0);
            }
        }
    }
};

TILEWELD_TEST(EngineFitTest)
#include "EngineFitTest.moc"
