#include "tests/geometry/PolygonSamples.h"

#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tileweld/collision/Merger.h"
#include "tileweld/collision/Outlines.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <numeric>

namespace tileweld::test {
namespace {

/// Keeps every straight run straight and every touch a touch.
PolygonSet stretchedToTheLimit(const PolygonSet& polygons)
{
    Coord reach = 1;
    for (const Polygon polygon : polygons) {
        for (const Point point : polygon.outer()) {
            reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
        }
    }
    const Coord factor = (1 << 30) / reach;
    PolygonSet stretched;
    for (const Polygon polygon : polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            std::vector<Point> ring;
            for (const Point point : polygon.ring(index)) {
                ring.push_back({point.x * factor, point.y * factor});
            }
            index == 0 ? stretched.addPolygon(ring) : stretched.addHole(ring);
        }
    }
    return stretched;
}

} // namespace

const std::vector<std::pair<std::string, PolygonSet>>& polygonSamples()
{
    static const auto samples = [] {
        std::vector<std::pair<std::string, PolygonSet>> all;
        const auto addMap = [&all](const std::string& name, const Map& map, bool stretch) {
            for (const GroupOutline& group : traceOutlines(merge(map))) {
                all.emplace_back(name + ", " + group.name,
                                 stretch ? stretchedToTheLimit(group.polygons) : group.polygons);
            }
        };
        for (unsigned seed = 0; seed < scaledByEffort(36); ++seed) {
            RandomMaps maps(seed, static_cast<Roughness>(seed % 3));
            addMap("seed " + std::to_string(seed), maps.makeMap(), seed % 4 == 0);
        }
        for (const auto& entry : std::filesystem::directory_iterator(projectFile("tests/maps/cases"))) {
            if (entry.path().extension() == ".tmx") {
                addMap(entry.path().stem().string(), readMap(entry.path()).map, false);
            }
        }
        return all;
    }();
    return samples;
}

PolygonSet polygonsOfRows(std::vector<std::string> rows)
{
    Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}});
    map.grid.infinite = true;
    for (std::string& row : rows) {
        std::ranges::replace(row, '#', '1');
    }
    addTileLayer(map, rows);
    const Outlines outlines = traceOutlines(merge(map));
    return outlines.empty() ? PolygonSet() : outlines.front().polygons;
}

PolygonSet polygonInPixels(const std::vector<std::vector<Point>>& rings)
{
    PolygonSet polygons;
    for (std::vector<Point> ring : rings) {
        for (Point& point : ring) {
            point = {point.x * unitsPerPixel, point.y * unitsPerPixel};
        }
        polygons.empty() ? polygons.addPolygon(ring) : polygons.addHole(ring);
    }
    return polygons;
}

bool haveSameBorder(const PolygonSet& one, const PolygonSet& other)
{
    // Along each line, the edges that start at a point must balance those that end there.
    using PlaceOnLine = std::array<std::int64_t, 3>;
    std::array<std::vector<PlaceOnLine>, 2> places;
    const auto addEdges = [&places](const PolygonSet& polygons, std::size_t startSide) {
        for (const Polygon polygon : polygons) {
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                for (std::size_t index = 0; index < polygon.ring(ring).size(); ++index) {
                    const auto [before, from, to] = cornerOf(polygon.ring(ring), index);
                    const std::int64_t dx = std::int64_t{to.x} - from.x;
                    const std::int64_t dy = std::int64_t{to.y} - from.y;
                    const std::int64_t step = std::gcd(dx, dy) * (from < to ? 1 : -1);
                    places[startSide].push_back({from.key(), dx / step, dy / step});
                    places[1 - startSide].push_back({to.key(), dx / step, dy / step});
                }
            }
        }
    };
    addEdges(one, 0);
    addEdges(other, 1);
    std::ranges::sort(places[0]);
    std::ranges::sort(places[1]);
    return places[0] == places[1];
}

} // namespace tileweld::test
