#include "editor/features/play/world/PlayLevel.h"
#include "tests/editor/play/PlayedLevels.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Overrides.h"
#include "tileweld/export/Export.h"
#include "tileweld/export/ExportTargets.h"
#include "tileweld/formats/MapFile.h"

#include <QRegularExpression>
#include <QTest>
#include <box2d/box2d.h>

using namespace tileweld;
using namespace tileweld::test;

/// What the play test gives to Box2D.
class PlayLevelTest : public QObject {
    Q_OBJECT

    /// A kind and points in metres from the map's origin. A chain's have its ghosts, and a polygon's are
    /// sorted.
    using Outline = std::pair<QString, std::vector<std::pair<double, double>>>;

    static std::vector<Outline> exportedShapes(const Map& map, const ExportOptions& options)
    {
        const auto header =
            QString::fromStdString(exportCollision(map, traceOutlines(merge(map)), options).bytes);
        Outline::second_type points;
        for (const auto& match : QRegularExpression(R"(\{(\S+)f,(\S+)f\})").globalMatch(header)) {
            points.emplace_back(match.captured(1).toDouble(), match.captured(2).toDouble());
        }
        std::vector<Outline> shapes;
        for (const auto& match :
             QRegularExpression(R"(\{TILEWELD_(\w+), \d+, (\d+), (\d+), )").globalMatch(header)) {
            const auto first = points.begin() + match.captured(2).toInt();
            shapes.push_back({match.captured(1), {first, first + match.captured(3).toInt()}});
        }
        return shapes;
    }

    static std::vector<Outline> loadedShapes(PlayLevel& level, double pixelsPerMeter)
    {
        std::vector<Outline> shapes;
        for (b2Fixture* fixture = level.world().GetBodyList()->GetFixtureList(); fixture != nullptr;
             fixture = fixture->GetNext()) {
            const Box2dKind kind = level.originOf(*fixture)->kind;
            std::vector<b2Vec2> points;
            if (const auto* polygon = dynamic_cast<b2PolygonShape*>(fixture->GetShape())) {
                points.assign(polygon->m_vertices, polygon->m_vertices + polygon->m_count);
            } else if (const auto* chain = static_cast<b2ChainShape*>(fixture->GetShape());
                       kind == Box2dKind::Loop) {
                points.assign(chain->m_vertices, chain->m_vertices + chain->m_count - 1);
            } else {
                points = {chain->m_prevVertex, chain->m_nextVertex};
                points.insert(points.begin() + 1, chain->m_vertices, chain->m_vertices + chain->m_count);
            }
            shapes.push_back(
                {QStringList{"POLYGON", "LOOP", "CHAIN", "ONE_WAY"}.at(static_cast<int>(kind)), {}});
            for (const b2Vec2 point : points) {
                shapes.back().second.emplace_back(level.toMap(point).x / pixelsPerMeter,
                                                  -level.toMap(point).y / pixelsPerMeter);
            }
        }
        std::ranges::reverse(shapes);
        return shapes;
    }

    /// On the map's lattice, which hides the rounding of both the text and the floats.
    static std::vector<std::pair<QString, Line>> onLattice(const std::vector<Outline>& shapes,
                                                           double pixelsPerMeter)
    {
        std::vector<std::pair<QString, Line>> rounded;
        for (const auto& [kind, points] : shapes) {
            Line& line = rounded.emplace_back(kind, Line()).second;
            for (const auto& [x, y] : points) {
                line.push_back(toLattice(Vec2{x, -y} * pixelsPerMeter));
            }
            if (kind == "POLYGON") {
                std::ranges::rotate(line, std::ranges::min_element(line));
            }
        }
        return rounded;
    }

    static bool agreesWithExport(const Map& map, const ExportOptions& options)
    {
        const double scale = options.pixelsPerUnit.value_or(32);
        PlayLevel level(map, {10, 10});
        const auto exported = onLattice(exportedShapes(map, options), scale);
        return !exported.empty() && onLattice(loadedShapes(level, scale), scale) == exported;
    }

private slots:
    void runsOnWhatTheExportWrites()
    {
        for (const char* name :
             {"groups", "polylines", "one-way-turned", "island-in-hole", "round-and-turned", "isometric"}) {
            const Map map = readMap(projectFile("tests/maps/cases/" + std::string(name) + ".tmx")).map;
            QVERIFY2(agreesWithExport(map, {.format = "box2d"}), name);
        }
        Map sample = readMap(projectFile("resources/samples/platformer.tmx")).map;
        QVERIFY(agreesWithExport(sample, {.format = "box2d"}));
        QVERIFY(agreesWithExport(withOverrides(sample, {.method = Method::Dots, .border = true}),
                                 {.format = "box2d"}));
        QVERIFY(agreesWithExport(withOverrides(sample, {.method = Method::PerTile}),
                                 {.format = "box2d", .shape = PieceShape::Convex}));

        const ExportOptions own{.file = sample.path.parent_path() / "level.h",
                                .shape = PieceShape::Triangles,
                                .simplifyPx = 2,
                                .pixelsPerUnit = 20};
        setExportTargets(sample, {{own}});
        QVERIFY(agreesWithExport(sample, own));
    }

    void cutsAHugeRingWithItsOwnGhosts()
    {
        // A comb: one ring with four corners for every second column.
        std::vector<std::string> rows{"", std::string(600, '1')};
        for (int tooth = 0; tooth < 300; ++tooth) {
            rows[0] += tooth % 2 == 0 ? "1." : "2.";
        }
        const Map map = playedLevel(rows);
        const Line ring = onLattice(exportedShapes(map, {.format = "box2d"}), 32).at(0).second;
        PlayLevel level(map, {300 * 16, 0});
        const auto loaded = onLattice(loadedShapes(level, 32), 32);
        QCOMPARE(loaded.size(), 2U); // The teeth, and the underside.
        const auto& [kind, teeth] =
            std::ranges::max(loaded, {}, [](const auto& shape) { return shape.second.size(); });
        QCOMPARE(kind, "CHAIN");
        QVERIFY(teeth.size() > 120 && teeth.size() < ring.size() / 6);
        QVERIFY(!std::ranges::search(ring, teeth).empty());
    }

    void leavesOutAPieceThatBox2dWouldAbortOn()
    {
        Map map = mapWithTiles({});
        addObjectLayer(map, {polygonShape({{0, 0}, {4e6, 4e6}, {4e6, 4e6 - 2}})});
        QCOMPARE(PlayLevel(withOverrides(map, {.method = Method::PerTile}), {0, 0}).lostPieces(), 1U);
    }
};

TILEWELD_TEST(PlayLevelTest)
#include "PlayLevelTest.moc"
