#include "tests/collision/Guarantees.h"

#include "tests/support/Geos.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Shapes.h"
#include "tileweld/weld/bucket/Welder.h"

#include <set>

namespace tileweld::test {
namespace {

std::string describe(Vec2 point)
{
    return "(" + formatNumber(point.x) + ", " + formatNumber(point.y) + ")";
}

const PolygonSet& polygonsOf(const Outlines& outlines, const std::string& group)
{
    static const PolygonSet none;
    const auto found = std::ranges::find(outlines, group, &GroupOutline::name);
    return found != outlines.end() ? found->polygons : none;
}

std::vector<Segment> edgesOf(const PolygonSet& polygons)
{
    std::vector<Segment> edges;
    for (const Polygon polygon : polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            const Ring ring = polygon.ring(index);
            for (std::size_t point = 0; point < ring.size(); ++point) {
                edges.push_back({ring[point], ring[(point + 1) % ring.size()]});
            }
        }
    }
    std::ranges::sort(edges);
    return edges;
}

/// Joins two edges wherever they alone meet and go straight on.
std::vector<Segment> withStraightRunsJoined(const std::vector<Segment>& parts)
{
    std::multimap<Point, Point> leaving;
    for (const Segment& part : parts) {
        leaving.emplace(part.from, part.to);
    }
    std::set<Point> straight;
    for (const Segment& part : parts) {
        if (leaving.count(part.to) == 1 &&
            orientation(part.from, part.to, leaving.find(part.to)->second) == 0) {
            straight.insert(part.to);
        }
    }
    std::vector<Segment> edges;
    for (Segment part : parts) {
        if (!straight.contains(part.from)) {
            while (straight.contains(part.to)) {
                part.to = leaving.find(part.to)->second;
            }
            edges.push_back(part);
        }
    }
    std::ranges::sort(edges);
    return edges;
}

/// Every group of the map or of the result, with the rings of its areas.
std::map<std::string, std::vector<Line>> areasByGroup(const Map& map, const Outlines& outlines)
{
    std::map<std::string, std::vector<Line>> areas;
    for (const GroupOutline& group : outlines) {
        areas[group.name];
    }
    forEachShape(map, [&](const Shape& shape) {
        if (shape.kind == ShapeKind::Area) {
            areas[shape.group].push_back(shape.points);
        }
    });
    return areas;
}

bool isRingBefore(Ring first, Ring second)
{
    return std::ranges::lexicographical_compare(first, second);
}

} // namespace

std::string faultOfForm(const PolygonSet& polygons)
{
    if (std::string reason = Geos::of(polygons).invalidReason(); !reason.empty()) {
        return reason;
    }
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        const Polygon polygon = polygons[index];
        if (index > 0 && !isRingBefore(polygons[index - 1].outer(), polygon.outer())) {
            return "the polygons are not sorted";
        }
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            const Ring points = polygon.ring(ring);
            if ((doubledArea(points) > 0) != (ring == 0) || std::ranges::min(points) != points[0] ||
                (ring > 1 && !isRingBefore(polygon.ring(ring - 1), points))) {
                return "the ring at " + describe(toPixels(points[0])) + " is not canonical";
            }
        }
    }
    const std::vector<Segment> edges = edgesOf(polygons);
    if (std::ranges::any_of(edges, [](const Segment& edge) { return edge.from == edge.to; })) {
        return "a point is repeated";
    }
    return withStraightRunsJoined(edges) == edges ? "" : "a point lies on a straight run";
}

std::string faultOfUnion(const Map& map, const Outlines& outlines)
{
    for (const auto& [group, rings] : areasByGroup(map, outlines)) {
        std::vector<Geos> parts;
        for (const Line& ring : rings) {
            parts.push_back(Geos::filledBy(ring));
        }
        const Geos expected = Geos::unionOf(parts);
        const Geos actual = Geos::of(polygonsOf(outlines, group));
        const double difference = actual.areaOfDifference(expected);
        if (difference > std::max(expected.perimeter(), actual.perimeter()) * toPixels(1) / 2) {
            return group + " differs from the union by " + formatNumber(difference) + " px²";
        }
    }
    return {};
}

std::string faultAgainstPlainMerge(const Map& map, const Outlines& outlines)
{
    constexpr Coord far = (1 << 30) + 1;
    for (const auto& [group, rings] : areasByGroup(map, outlines)) {
        std::vector<Segment> all;
        for (const Line& ring : rings) {
            std::ranges::copy(solidEdges(ring), std::back_inserter(all));
        }
        Welder welder;
        const std::span<const Segment> whole = welder.weld({{-far, -far}, {far, far}}, 0, all).edges;
        const std::vector<Segment> expected = withStraightRunsJoined({whole.begin(), whole.end()});
        const std::vector<Segment> actual = edgesOf(polygonsOf(outlines, group));
        if (const auto [ours, theirs] = std::ranges::mismatch(actual, expected); actual != expected) {
            const Segment edge = ours != actual.end() ? *ours : *theirs;
            return group + " differs from the plain merge at " + describe(toPixels(edge.from)) + " to " +
                   describe(toPixels(edge.to));
        }
    }
    return {};
}

std::string faultOfHitTest(const Collision& collision, const Outlines& outlines)
{
    for (const CollisionGroup& group : collision.groups) {
        const PolygonSet& polygons = polygonsOf(outlines, group.name());
        const std::vector<Segment> edges = edgesOf(polygons);
        const Vec2 bucket = group.bucketSize();
        constexpr std::size_t mostEdges = 60;
        for (std::size_t index = 0; index < edges.size(); index += 1 + edges.size() / mostEdges) {
            const Vec2 from = toPixels(edges[index].from);
            const Vec2 to = toPixels(edges[index].to);
            const Vec2 corner{std::round(from.x / bucket.x) * bucket.x,
                              std::round(from.y / bucket.y) * bucket.y};
            for (const Vec2 point :
                 {from, (from + to) * 0.5, from + (to - from) * (1 / 3.0), corner, Vec2{corner.x, from.y},
                  Vec2{from.x, corner.y}, Vec2{std::nextafter(from.x, -1e9), from.y},
                  Vec2{from.x, std::nextafter(from.y, -1e9)}, from + Vec2{0.3, -0.2}}) {
                int hits = 0;
                for (const Polygon polygon : polygons) {
                    hits += contains(polygon, point) ? 1 : 0;
                }
                if (hits != (group.contains(point) ? 1 : 0)) {
                    return "the hit tests of " + group.name() + " disagree at " + describe(point);
                }
            }
        }
    }
    return {};
}

std::string faultOfPatches(const Collision& collision, const Outlines& outlines)
{
    for (const CollisionGroup& group : collision.groups) {
        const PolygonSet& polygons = polygonsOf(outlines, group.name());
        const Patch patch = group.patch(group.roughBounds());
        double filled = 0;
        for (const Trapezoid& part : patch.fill) {
            filled += (part.bottom - part.top) *
                      (part.topRight - part.topLeft + part.bottomRight - part.bottomLeft) / 2;
        }
        if (std::abs(filled - area(polygons)) > 1e-7 * (1 + filled)) {
            return "the fill of " + group.name() + " is " + formatNumber(filled) + " px², not " +
                   formatNumber(area(polygons));
        }
        if (withStraightRunsJoined(patch.edges) != edgesOf(polygons) ||
            patch.vertices.size() != polygons.pointCount()) {
            return "the drawn outline of " + group.name() + " is not the traced one";
        }
    }
    return {};
}

} // namespace tileweld::test
