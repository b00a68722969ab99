#include "tileweld/export/Box2dShapes.h"

#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

/// Box2D 3 takes no loop of three points.
std::vector<Point> withLongestEdgeHalved(Ring triangle)
{
    std::vector<Point> points(triangle.begin(), triangle.end());
    const auto lengthAfter = [&](std::size_t index) {
        return distanceBetween(triangle[index], cornerOf(triangle, index).after);
    };
    const std::size_t longest = std::ranges::max({0U, 1U, 2U}, {}, lengthAfter);
    const Vec2 middle = (toPixels(triangle[longest]) + toPixels(cornerOf(triangle, longest).after)) * 0.5;
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(longest) + 1, toLattice(middle));
    return points;
}

/// Each end goes straight on for `reachPx`, unless the line is closed.
Line withGhosts(const Line& line, double reachPx)
{
    const auto beyond = [reachPx](Point inner, Point end) {
        const double scale = reachPx * unitsPerPixel / distanceBetween(inner, end);
        return end + toLattice((toPixels(end) - toPixels(inner)) * scale);
    };
    const bool isClosed = line.front() == line.back();
    const Point second = line[1];
    const Point secondLast = line[line.size() - 2];
    Line chain{isClosed ? secondLast : beyond(second, line.front())};
    chain.insert(chain.end(), line.begin(), line.end());
    chain.push_back(isClosed ? second : beyond(secondLast, line.back()));
    return chain;
}

} // namespace

void forEachBox2dShape(const ExportGroup& group, double pixelsPerMeter, const Box2dShapeVisitor& visit)
{
    for (const Polygon polygon : group.polygons) {
        for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
            if (isConvex(group.shape)) {
                visit(Box2dKind::Polygon, polygon.ring(ring));
            } else if (polygon.ring(ring).size() == 3) {
                visit(Box2dKind::Loop, withLongestEdgeHalved(polygon.ring(ring)));
            } else {
                visit(Box2dKind::Loop, polygon.ring(ring));
            }
        }
    }
    const double ghostPx = std::max(1.0, pixelsPerMeter);
    for (const Line& line : group.lines) {
        visit(Box2dKind::Chain, withGhosts(line, ghostPx));
        visit(Box2dKind::Chain, withGhosts({line.rbegin(), line.rend()}, ghostPx));
    }
    for (const Line& line : group.oneWayLines) {
        visit(Box2dKind::OneWay, withGhosts(line, ghostPx));
    }
}

void forEachBox2dPartIn(const Bounds& area, Box2dKind kind, std::span<const Point> points,
                        const Box2dShapeVisitor& visit)
{
    if (kind == Box2dKind::Polygon) {
        if (boundsOf(points).touches(area)) {
            visit(kind, points);
        }
        return;
    }
    const auto at = [points](std::size_t index) { return points[index % points.size()]; };
    const auto isKept = [&](std::size_t edge) {
        return boundsOf(std::array{at(edge), at(edge + 1)}).touches(area);
    };
    // Edge n starts at point n. A chain's first and last edges lead to its ghosts.
    std::size_t edge = 1;
    std::size_t end = points.size() - 2;
    if (kind == Box2dKind::Loop) {
        while (edge <= points.size() && isKept(edge)) {
            ++edge;
        }
        if (edge > points.size()) {
            visit(kind, points);
            return;
        }
        end = edge + points.size();
    }
    for (; edge < end; ++edge) {
        if (isKept(edge)) {
            Line chain{at(edge - 1), at(edge)};
            for (; edge < end && isKept(edge); ++edge) {
                chain.push_back(at(edge + 1));
            }
            chain.push_back(at(edge + 1));
            visit(kind == Box2dKind::Loop ? Box2dKind::Chain : kind, chain);
        }
    }
}

} // namespace tileweld
