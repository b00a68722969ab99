#include "tileweld/geometry/PolygonSet.h"

#include "tileweld/geometry/Predicates.h"

namespace tileweld {

PolygonSet::PolygonSet(BulkVector<Point> points, BulkVector<RingRange> rings,
                       std::vector<std::uint32_t> firstRings)
    : m_points(std::move(points)), m_rings(std::move(rings)), m_firstRings(std::move(firstRings))
{
}

void PolygonSet::addPolygon(Ring outer)
{
    m_firstRings.push_back(static_cast<std::uint32_t>(m_rings.size()));
    addHole(outer);
}

void PolygonSet::addHole(Ring hole)
{
    m_rings.push_back({static_cast<std::uint32_t>(m_points.size()), static_cast<std::uint32_t>(hole.size())});
    m_points.insert(m_points.end(), hole.begin(), hole.end());
}

Polygon PolygonSet::operator[](std::size_t index) const
{
    const std::size_t first = m_firstRings[index];
    const std::size_t next = index + 1 < size() ? m_firstRings[index + 1] : m_rings.size();
    return {m_points.data(), std::span(m_rings).subspan(first, next - first)};
}

bool PolygonSet::operator==(const PolygonSet& other) const
{
    return m_firstRings == other.m_firstRings &&
           std::ranges::equal(m_rings, other.m_rings, [&](RingRange ours, RingRange theirs) {
               return std::ranges::equal(Ring(m_points).subspan(ours.first, ours.size),
                                         Ring(other.m_points).subspan(theirs.first, theirs.size));
           });
}

Wide doubledArea(Ring ring)
{
    Wide sum = 0;
    for (std::size_t index = 2; index < ring.size(); ++index) {
        sum += cross(ring[0], ring[index - 1], ring[index]);
    }
    return sum;
}

double area(const Polygon& polygon)
{
    Wide sum = 0;
    for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
        sum += doubledArea(polygon.ring(index));
    }
    return static_cast<double>(sum) / (2.0 * unitsPerPixel * unitsPerPixel);
}

double area(const PolygonSet& polygons)
{
    double sum = 0;
    for (const Polygon polygon : polygons) {
        sum += area(polygon);
    }
    return sum;
}

std::size_t cornerCount(Ring ring)
{
    if (ring.size() < 3) {
        return 0;
    }
    std::size_t count = 0;
    Point before = ring[ring.size() - 2];
    Point at = ring.back();
    for (const Point after : ring) {
        count += orientation(before, at, after) != 0 ? 1 : 0;
        before = at;
        at = after;
    }
    return count;
}

std::size_t cornerCount(const PolygonSet& polygons)
{
    std::size_t count = 0;
    for (const Polygon polygon : polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            count += cornerCount(polygon.ring(index));
        }
    }
    return count;
}

Bounds boundsOf(std::span<const Point> points)
{
    Bounds bounds;
    for (const Point point : points) {
        bounds.include(toPixels(point));
    }
    return bounds;
}

bool contains(const Polygon& polygon, Vec2 point)
{
    const Vec2 units = point * unitsPerPixel;
    bool inside = false;
    for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
        const Ring ring = polygon.ring(index);
        Point previous = ring.back();
        for (const Point current : ring) {
            inside = inside != rayCrosses(previous, current, units.x, units.y);
            previous = current;
        }
    }
    return inside;
}

} // namespace tileweld
