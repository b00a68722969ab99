#pragma once

#include "tileweld/base/BulkMemory.h"
#include "tileweld/geometry/Point.h"

#include <span>
#include <vector>

namespace tileweld {

/// A closed ring, whose first point is not repeated. Outer rings run clockwise on screen, holes the other
/// way.
using Ring = std::span<const Point>;

/// An open line.
using Line = std::vector<Point>;

/// Where a ring lies in a PolygonSet's points.
struct RingRange {
    std::uint32_t first;
    std::uint32_t size;
};

/// A view of one polygon of a PolygonSet.
class Polygon {
public:
    Polygon(const Point* points, std::span<const RingRange> rings) : m_points(points), m_rings(rings) {}

    /// Ring 0 is the outer one; the others are holes.
    Ring ring(std::size_t index) const { return {m_points + m_rings[index].first, m_rings[index].size}; }
    std::size_t ringCount() const { return m_rings.size(); }
    Ring outer() const { return ring(0); }
    Ring hole(std::size_t index) const { return ring(index + 1); }
    std::size_t holeCount() const { return m_rings.size() - 1; }

private:
    const Point* m_points;
    std::span<const RingRange> m_rings;
};

/// Polygons with holes in three flat arrays, so that a million rings cost no allocations of their own.
class PolygonSet {
public:
    class Iterator {
    public:
        Iterator(const PolygonSet& set, std::size_t index) : m_set(&set), m_index(index) {}
        Polygon operator*() const { return (*m_set)[m_index]; }
        Iterator& operator++()
        {
            ++m_index;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const PolygonSet* m_set;
        std::size_t m_index;
    };

    PolygonSet() = default;
    /// `firstRings` has each polygon's outer ring, whose holes follow it in `rings`.
    PolygonSet(BulkVector<Point> points, BulkVector<RingRange> rings, std::vector<std::uint32_t> firstRings);

    void addPolygon(Ring outer);
    /// Adds to the last polygon.
    void addHole(Ring hole);

    std::size_t size() const { return m_firstRings.size(); }
    bool empty() const { return m_firstRings.empty(); }
    Polygon operator[](std::size_t index) const;
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

    std::size_t holeCount() const { return m_rings.size() - size(); }
    std::size_t pointCount() const { return m_points.size(); }

    bool operator==(const PolygonSet& other) const;

private:
    BulkVector<Point> m_points;
    BulkVector<RingRange> m_rings;
    std::vector<std::uint32_t> m_firstRings;
};

/// The shoelace sum, in square lattice units: positive for a ring that runs clockwise on screen.
Wide doubledArea(Ring ring);
/// In px², less the holes.
double area(const Polygon& polygon);
double area(const PolygonSet& polygons);

/// The points at which the ring turns. Its others mark where another ring touches it.
std::size_t cornerCount(Ring ring);
std::size_t cornerCount(const PolygonSet& polygons);

Bounds boundsOf(std::span<const Point> points);

/// The plain crossing-number test over every edge. `point` is in pixels. Left and top borders are inside.
bool contains(const Polygon& polygon, Vec2 point);

} // namespace tileweld
