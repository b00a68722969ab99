#include "tileweld/collision/query/Sources.h"
#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tests/support/TestRegistry.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/collision/query/Touching.h"

#include "tileweld/collision/Overrides.h"
#include <QTest>

using namespace tileweld;
using namespace tileweld::test;

class SourcesTest : public QObject {
    Q_OBJECT

    static QString textOf(const Source& source)
    {
        if (source.layer == nullptr) {
            return "border";
        }
        const QString place = source.object != nullptr
                                  ? QString::fromStdString(source.object->name)
                                  : QString("%1,%2").arg(source.cell.x).arg(source.cell.y);
        return QString("%1 %2 #%3.%4")
            .arg(source.layer->name.c_str(), place)
            .arg(withoutFlags(source.gid))
            .arg(source.tileShape);
    }

    static QString textOf(const std::vector<Source>& sources)
    {
        QStringList parts;
        std::ranges::transform(sources, std::back_inserter(parts),
                               [](const Source& one) { return textOf(one); });
        return parts.join("; ");
    }

    static QString textOf(const std::vector<Stretch>& stretches)
    {
        QStringList parts;
        for (const auto& [from, to, source] : stretches) {
            parts << QString("%1-%2 %3").arg(toPixels(from)).arg(toPixels(to)).arg(textOf(source));
        }
        return parts.join("; ");
    }

    static std::vector<Stretch> behind(const SourceIndex& index, Vec2 from, Vec2 to)
    {
        return index.stretchesOf("solid", {toLattice(from), toLattice(to)}, Surface::Outline);
    }

    /// Asks the rules of what collides, not the index, whether the source has a shape there.
    static bool hasShapeAt(const Map& map, const Source& source, const std::string& group,
                           const Circle& place, bool mayBeInside)
    {
        if (source.layer == nullptr) {
            const Bounds inner = grown(map.grid.boundsOf(map.cellBounds()), -place.radius);
            return !inner.touches(boundsBetween(place.centre, place.centre));
        }
        const std::vector<PlacedLayer> layers = map.allLayers();
        const LayerShapes rules(map, *std::ranges::find(layers, source.layer, &PlacedLayer::layer));
        const std::vector<Shape> shapes =
            source.object != nullptr
                ? rules.ofObject(*source.object)
                : rules.inCell(rules.ofTile(source.layer->as<TileLayer>()->cells.at(source.cell)),
                               source.cell);
        return std::ranges::any_of(shapes, [&](const Shape& shape) {
            const std::vector<Point>& points = shape.points;
            const RingRange whole{0, static_cast<std::uint32_t>(points.size())};
            bool isThere = mayBeInside && contains(Polygon(points.data(), {&whole, 1}), place.centre);
            for (std::size_t index = 0; index < points.size(); ++index) {
                isThere |= touches(Segment{points[index], points[(index + 1) % points.size()]}, place);
            }
            return isThere && shape.group == group && shape.tileShape == source.tileShape;
        });
    }

    static bool isExplained(const SourceIndex& index, const std::string& group, const Segment& edge,
                            Surface surface)
    {
        const bool isDotted = surface == Surface::Outline && methodOf(index.map()) == Method::Dots;
        const double reach = toPixels(2) + (isDotted ? index.map().grid.tileWidth / 2.0 : 0);
        const Vec2 way = toPixels(edge.to) - toPixels(edge.from);
        const double length = std::hypot(way.x, way.y) * unitsPerPixel;
        std::int64_t covered = 0;
        for (const auto& [from, to, source] : topmostStretches(index.stretchesOf(group, edge, surface))) {
            const Vec2 middle = toPixels(edge.from) + way * (static_cast<double>(from + to) / 2 / length);
            if (std::exchange(covered, to) != from ||
                !hasShapeAt(index.map(), source, group, {middle, reach}, isDotted)) {
                return false;
            }
        }
        return std::abs(static_cast<double>(covered) - length) < 0.501;
    }

    static std::size_t unexplainedEdges(const SourceIndex& index, const GroupOutline& group)
    {
        std::size_t count = 0;
        const auto check = [&](std::span<const Point> points, Surface surface) {
            for (std::size_t end = surface == Surface::Outline ? 0 : 1; end < points.size(); ++end) {
                const Segment edge{end == 0 ? points.back() : points[end - 1], points[end]};
                count += isExplained(index, group.name, edge, surface) ? 0 : 1;
            }
        };
        for (const Polygon polygon : group.polygons) {
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                check(polygon.ring(ring), Surface::Outline);
            }
        }
        std::ranges::for_each(group.lines, [&](const Line& line) { check(line, Surface::OpenLine); });
        std::ranges::for_each(group.oneWayLines, [&](const Line& line) { check(line, Surface::OneWayLine); });
        return count;
    }

private slots:
    void everyEdgeAndHitOfARandomMapIsExplained()
    {
        for (unsigned seed = 0; seed < scaledByEffort(45); ++seed) {
            RandomMaps random(seed, static_cast<Roughness>(seed % 3), 5);
            const auto orientation = static_cast<Orientation>(seed % 3 == 1 ? seed / 3 % 5 : 0);
            auto method = static_cast<Method>(seed / 3 % 3);
            method =
                method == Method::Dots && orientation != Orientation::Orthogonal ? Method::Exact : method;
            const SourceIndex index(withOverrides(random.makeMap(orientation), {method, seed % 4 == 0}));
            const Collision collision = merge(index.map());
            const QByteArray where = "seed " + QByteArray::number(seed);
            for (const GroupOutline& group : traceOutlines(collision)) {
                QVERIFY2(unexplainedEdges(index, group) == 0, where);
            }
            const double tile = index.map().grid.tileWidth;
            for (int probe = 0; probe < 40; ++probe) {
                const Vec2 point = Vec2{random.between(-4, 4), random.between(-4, 4)} * tile;
                const Circle place{point, toPixels(2) + (method == Method::Dots ? tile * 0.71 : 0)};
                for (const std::string& group : collision.groupsAt(point)) {
                    const std::vector<Source> sources = index.sourcesAt(group, point);
                    QVERIFY2(!sources.empty(), where);
                    for (const Source& source : sources) {
                        QVERIFY2(hasShapeAt(index.map(), source, group, place, true), where);
                    }
                }
            }
        }
    }

    void findsEachShapeOnce()
    {
        for (unsigned seed = 0; seed < scaledByEffort(10); ++seed) {
            RandomMaps random(seed, Roughness::Rough, 8);
            const SourceIndex index(random.makeMap(static_cast<Orientation>(seed % 5)));
            for (int probe = 0; probe < 5; ++probe) {
                const Vec2 corner{random.between(-70, 70), random.between(-70, 70)};
                const Bounds area = boundsBetween(corner, corner + Vec2{random.between(0, 30), 0});
                int expected = 0;
                forEachShape(index.map(),
                             [&](const Shape& shape) { expected += boundsOf(shape.points).touches(area); });
                int found = 0;
                index.forEachShapeIn(area, [&](const PlacedShape&) { ++found; });
                QCOMPARE(found, expected);
            }
        }
    }

    void aFloorNamesItsTilesAndTheTopmostWins()
    {
        Map map = mapWithTiles(
            {{rectangleShape(0, 0, 16, 16)}, {rectangleShape(0, 8, 4, 4), rectangleShape(4, 0, 8, 4)}});
        addTileLayer(map, {"11"}, "grass");
        addTileLayer(map, {".2"}, "ice");
        MapObject plank = rectangleShape(30, 0, 10, 2);
        plank.name = "plank";
        addObjectLayer(map, {plank});
        const SourceIndex index(map);
        QCOMPARE(
            textOf(behind(index, {0, 0}, {40, 0})),
            "0-16 grass 0,0 #1.0; 16-32 grass 1,0 #1.0; 20-28 ice 1,0 #2.1; 30-40 collision plank #0.-1");
        QCOMPARE(textOf(topmostStretches(behind(index, {0, 0}, {40, 0}))),
                 "0-16 grass 0,0 #1.0; 16-20 grass 1,0 #1.0; 20-28 ice 1,0 #2.1; 28-30 grass 1,0 #1.0; "
                 "30-40 collision plank #0.-1");
        QCOMPARE(textOf(index.sourcesAt("solid", {18, 10})), "ice 1,0 #2.0; grass 1,0 #1.0");
        QCOMPARE(textOf(index.sourcesAt("solid", {8, 16})), "grass 0,0 #1.0");
        QCOMPARE(textOf(index.sourcesAt("water", {8, 8})), "");
        QCOMPARE(textOf(index.sourcesAt("solid", {std::nan(""), 1e300})), "");
        QCOMPARE(index.shapesAlong({{16, 15}, 0.5}).size(), 2U);
    }

    void aFlippedTileFarFromItsCellIsFound()
    {
        Map map = mapWithTiles({{rectangleShape(1000, 0, 4, 4)}});
        addTileLayer(map).as<TileLayer>()->cells.set({2, 1}, 1 | flipHorizontal);
        const SourceIndex index(withOverrides(map, {.border = true}));
        QCOMPARE(textOf(index.sourcesAt("solid", {-954, 18})), "ground 2,1 #1.0");
        QCOMPARE(textOf(behind(index, {128, 0}, {0, 0})), "0-128 border");
    }

    void underDotsABevelComesFromWallAndFloor()
    {
        Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}, {}});
        map.tilesets[0].tileset.edit().tiles[1].properties = oneProperty("dots", "111/111/111");
        addTileLayer(map, {"1", "112"});
        const SourceIndex index(withOverrides(map, {Method::Dots}));
        QCOMPARE(textOf(behind(index, {16, 8}, {24, 16})),
                 "0-11.3125 ground 0,0 #1.0; 0-11.3125 ground 1,1 #1.0");
        QCOMPARE(textOf(behind(index, {24, 16}, {48, 16})), "0-8 ground 1,1 #1.0; 8-24 ground 2,1 #2.-1");
        QCOMPARE(textOf(index.sourcesAt("solid", {33, 20})), "ground 2,1 #2.-1");
    }
};

TILEWELD_TEST(SourcesTest)
#include "SourcesTest.moc"
