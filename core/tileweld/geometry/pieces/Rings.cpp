#include "tileweld/geometry/pieces/Rings.h"

#include "tileweld/geometry/Predicates.h"

namespace tileweld {
namespace {

/// A ring as read from its least point on.
struct RotatedRing {
    Point least;
    std::uint32_t start;
    Ring ring;

    explicit RotatedRing(Ring points)
        : start(static_cast<std::uint32_t>(std::ranges::min_element(points) - points.begin())), ring(points)
    {
        least = ring[start];
    }

    bool operator<(const RotatedRing& other) const
    {
        if (least != other.least) {
            return least < other.least;
        }
        for (std::size_t step = 1; step < std::min(ring.size(), other.ring.size()); ++step) {
            const Point ours = ring[(start + step) % ring.size()];
            const Point theirs = other.ring[(other.start + step) % other.ring.size()];
            if (ours != theirs) {
                return ours < theirs;
            }
        }
        return ring.size() < other.ring.size();
    }

    Ring copiedTo(std::vector<Point>& points) const
    {
        points.resize(ring.size());
        std::ranges::rotate_copy(ring, ring.begin() + start, points.begin());
        return points;
    }
};

} // namespace

double distanceBetween(Point a, Point b)
{
    return distanceBetween(toPixels(a), toPixels(b)) * unitsPerPixel;
}

double distanceToSegment(Point point, Segment segment)
{
    return distanceToEdge(toPixels(point), segment) * unitsPerPixel;
}

Wide dotAt(const RingCorner& corner)
{
    const auto [before, at, after] = corner;
    return Wide{(std::int64_t{before.x} - at.x) * (std::int64_t{after.x} - at.x)} +
           (std::int64_t{before.y} - at.y) * (std::int64_t{after.y} - at.y);
}

bool resolves(const RingCorner& corner, Point target)
{
    return orientation(corner.before, corner.at, target) >= 0 &&
           orientation(target, corner.at, corner.after) >= 0;
}

double thicknessOf(Ring ring)
{
    double perimeter = 0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        perimeter += distanceBetween(ring[index], cornerOf(ring, index).after);
    }
    return static_cast<double>(doubledArea(ring)) / perimeter;
}

std::vector<Point> cornersOf(Ring ring)
{
    std::vector<Point> corners;
    corners.reserve(ring.size());
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const auto [before, at, after] = cornerOf(ring, index);
        if (orientation(before, at, after) != 0) {
            corners.push_back(at);
        }
    }
    return corners;
}

bool isAxisRectangle(Ring ring)
{
    if (ring.size() != 4) {
        return false;
    }
    const Point one{ring[0].x, ring[2].y};
    const Point other{ring[2].x, ring[0].y};
    return (ring[1] == one && ring[3] == other) || (ring[1] == other && ring[3] == one);
}

PolygonSet inCanonicalOrder(std::span<const PolygonSet> sets)
{
    std::vector<std::pair<RotatedRing, Polygon>> polygons;
    for (const PolygonSet& set : sets) {
        for (const Polygon polygon : set) {
            polygons.emplace_back(RotatedRing(polygon.outer()), polygon);
        }
    }
    std::stable_sort(polygons.begin(), polygons.end(),
                     [](const auto& one, const auto& other) { return one.first < other.first; });

    PolygonSet sorted;
    std::vector<Point> points;
    std::vector<RotatedRing> holes;
    for (const auto& [outer, polygon] : polygons) {
        sorted.addPolygon(outer.copiedTo(points));
        holes.clear();
        for (std::size_t index = 0; index < polygon.holeCount(); ++index) {
            holes.emplace_back(polygon.hole(index));
        }
        std::sort(holes.begin(), holes.end());
        for (const RotatedRing& hole : holes) {
            sorted.addHole(hole.copiedTo(points));
        }
    }
    return sorted;
}

} // namespace tileweld
