#include "tileweld/navigation/FreeSpace.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/query/Queries.h"
#include "tileweld/geometry/CoordinateLimit.h"
#include "tileweld/geometry/Predicates.h"

#include <algorithm>
#include <numbers>

namespace tileweld {
namespace {

/// Walls grow by at least this many pixels, so that lines too have an area.
constexpr double leastGrowth = 1.0 / 16;
/// How far a rounded corner may stand out. The rest of the quarter pixel is for the lattice.
constexpr double cornerBulge = 0.24;

/// The strip along a wall in which a disc would touch it, with a fan round the corner at its end. The fan's
/// sides are tangents, so that it holds the whole arc.
class DiscGrowth {
public:
    explicit DiscGrowth(double radius)
        : m_distance(
              toPixels(static_cast<std::int64_t>(std::ceil(std::max(radius, leastGrowth) * unitsPerPixel)))),
          m_widestTurn(std::min(2 * std::acos(m_distance / (radius + cornerBulge)), std::numbers::pi / 2))
    {
    }

    std::vector<Point> operator()(const WallEdge& wall) const
    {
        std::vector<Point> ring{wall.from};
        addCorner(wall.before, wall.from, wall.to, true, ring);
        addCorner(wall.from, wall.to, wall.after, false, ring);
        ring.push_back(wall.to);
        return ring;
    }

private:
    static Vec2 normalOf(Point from, Point to)
    {
        const Vec2 along = toPixels(to) - toPixels(from);
        return Vec2{along.y, -along.x} * (1 / distanceBetween({}, along));
    }

    void addCorner(Point before, Point at, Point after, bool onlyLast, std::vector<Point>& ring) const
    {
        const Vec2 arriving = normalOf(before, at);
        const Vec2 leaving = normalOf(at, after);
        const double cosine = dotProduct(arriving, leaving);
        const int turn = orientation(before, at, after);
        if (turn < 0 || (turn == 0 && cosine > 0)) {
            const Point end = at + toLattice(arriving * m_distance);
            const Point start = at + toLattice(leaving * m_distance);
            ring.push_back(onlyLast ? start : end);
            // Rounding can part two strips that are nearly in line.
            if (!onlyLast && cosine > 0 && orientation(at, end, start) > 0) {
                ring.push_back(start);
            }
            return;
        }
        const double angle = std::atan2(std::abs(arriving.x * leaving.y - arriving.y * leaving.x), cosine);
        const int count = std::max(static_cast<int>(std::ceil(angle / m_widestTurn - 1e-9)), 1);
        const double half = angle / count / 2;
        for (int index = onlyLast ? count - 1 : 0; index < count; ++index) {
            const double turned = half * (2 * index + 1);
            const Vec2 way = arriving * std::cos(turned) + Vec2{-arriving.y, arriving.x} * std::sin(turned);
            ring.push_back(at + toLattice(way * (m_distance / std::cos(half))));
        }
    }

    double m_distance;
    double m_widestTurn; ///< Radians, at one point of a fan.
};

Bounds boundsForDisc(const Map& map, double radius)
{
    checkRadius(radius);
    const Bounds bounds = map.bounds();
    if (bounds.isEmpty()) {
        throw Error({map.path, "", "the map has no cells, so there are no bounds for a navigation mesh"});
    }
    if (!isWithinCoordinateLimit(bounds)) {
        throw Error({map.path, "", "the map lies too far out; " + coordinateLimitText()});
    }
    if (2 * radius >= std::min(bounds.width(), bounds.height())) {
        throw Error({map.path, "",
                     "a disc with a radius of " + formatNumber(radius) +
                         " px does not fit the map, which is " + formatNumber(bounds.width()) + " × " +
                         formatNumber(bounds.height()) + " px"});
    }
    return bounds;
}

std::vector<WallEdge> wallsWithin(const Bounds& bounds, const Outlines& outlines)
{
    std::vector<WallEdge> walls;
    for (const GroupOutline& group : outlines) {
        if (!group.sensor) {
            addWallsOf(group, walls);
            std::ranges::for_each(group.oneWayLines, [&](const Line& line) { addWallsOfLine(line, walls); });
        }
    }
    addWallsOfRing(std::array{toLattice({bounds.left, bounds.top}), toLattice({bounds.left, bounds.bottom}),
                              toLattice({bounds.right, bounds.bottom}),
                              toLattice({bounds.right, bounds.top})},
                   walls);
    return walls;
}

} // namespace

double defaultRadiusOf(const Map& map)
{
    return 0.375 * std::min(map.grid.tileWidth, map.grid.tileHeight);
}

void checkRadius(double radius)
{
    if (!(radius >= 0 && radius <= mostRadius)) {
        throw Error({.cause = "the radius is " + formatNumber(radius) + "; the limit is 0 to " +
                              formatNumber(mostRadius) + " px"});
    }
}

bool FreeSpace::isClear(Vec2 centre, double radius) const
{
    return grown(m_bounds, -radius).touches(Bounds::at(centre)) &&
           std::ranges::none_of(m_collision.groups, [&](const CollisionGroup& group) {
               return !group.isSensor() && touches(group, Circle{centre, radius});
           });
}

NavMesh FreeSpace::meshOf(const Shared<Map>& map, double radius, Progress* progress)
{
    m_merger.update(map, progress);
    return meshOf(*map, m_merger.collision(), radius, progress);
}

NavMesh FreeSpace::meshOf(const Map& map, const Collision& collision, double radius, Progress* progress)
{
    m_bounds = boundsForDisc(map, radius);
    m_collision = collision;
    m_walls = wallsWithin(m_bounds, traceOutlines(collision, progress));
    if (!m_grown || radius != m_radius) {
        m_radius = radius;
        m_grown.emplace(std::min(map.grid.tileWidth, map.grid.tileHeight), radius + cornerBulge,
                        DiscGrowth(radius));
    }
    try {
        // The strips also have rings towards the inside of the walls, and the outside of the bounds.
        std::vector<Line> rings;
        const double clearance = std::max(radius, leastGrowth) - leastGrowth / 2;
        for (const Polygon polygon : m_grown->around(m_walls, progress)) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                if (const Ring ring = polygon.ring(index); isClear(toPixels(ring.front()), clearance)) {
                    rings.emplace_back(ring.rbegin(), ring.rend());
                }
            }
        }
        return {rings, progress};
    } catch (...) {
        rethrowAbout(map.path);
    }
}

std::vector<std::array<Vec2, 2>> FreeSpace::narrowGaps(Progress* progress) const
{
    std::vector<Bounds> boxes;
    boxes.reserve(m_walls.size());
    for (const WallEdge& wall : m_walls) {
        boxes.push_back(boundsBetween(toPixels(wall.from), toPixels(wall.to)));
    }
    const BoxTree tree(boxes);
    // A gap is narrowest at a corner that juts out, and there the circle across it is empty.
    std::vector<std::array<Vec2, 2>> gaps;
    for (const WallEdge& wall : m_walls) {
        Progress::report(progress, 1);
        if (orientation(wall.from, wall.to, wall.after) <= 0 && wall.after != wall.from) {
            continue;
        }
        const Vec2 corner = toPixels(wall.to);
        const Bounds near = grown(Bounds::at(corner), 2 * m_radius);
        const auto tryAcross = [&](std::size_t index) {
            const Vec2 other =
                nearestOnSegment(corner, toPixels(m_walls[index].from), toPixels(m_walls[index].to));
            const double width = distanceBetween(corner, other);
            if (width >= std::max(1.5 * m_radius, leastGrowth) && width <= 2 * m_radius &&
                dotProduct(other - corner, toPixels(wall.from) - corner) <= 0 &&
                dotProduct(other - corner, toPixels(wall.after) - corner) <= 0 &&
                isClear((corner + other) * 0.5, width / 2 * 0.9999)) {
                const bool isFirst = std::pair(corner.y, corner.x) < std::pair(other.y, other.x);
                gaps.push_back({isFirst ? corner : other, isFirst ? other : corner});
            }
        };
        tree.forEach([&](const Bounds& box) { return box.touches(near); }, tryAcross);
    }
    std::ranges::sort(gaps, {},
                      [](const auto& gap) { return std::tuple(gap[0].y, gap[0].x, gap[1].y, gap[1].x); });
    gaps.erase(std::unique(gaps.begin(), gaps.end()), gaps.end());
    return gaps;
}

NavMesh navMeshOf(const Map& map, double radius, Progress* progress)
{
    return FreeSpace().meshOf(Shared<Map>(map), radius, progress);
}

} // namespace tileweld
