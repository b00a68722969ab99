#pragma once

#include "tileweld/geometry/PolygonSet.h"

// Small measures and rearrangements of rings. Lengths are in lattice units.
namespace tileweld {

/// A point of a ring with its neighbours.
struct RingCorner {
    Point before;
    Point at;
    Point after;
};

inline RingCorner cornerOf(Ring ring, std::size_t index)
{
    return {ring[index == 0 ? ring.size() - 1 : index - 1], ring[index],
            ring[index + 1 == ring.size() ? 0 : index + 1]};
}

double distanceBetween(Point a, Point b);
double distanceToSegment(Point point, Segment segment);

/// Positive if the angle at the corner is acute, zero if it is right.
Wide dotAt(const RingCorner& corner);

/// Whether a cut from a reflex corner towards `target` leaves no reflex angle on either side.
bool resolves(const RingCorner& corner, Point target);

/// Twice the area over the perimeter: the width of a long thin rectangle.
double thicknessOf(Ring ring);

/// Without the points on straight runs.
std::vector<Point> cornersOf(Ring ring);

/// Whether the four points make a rectangle with level and upright sides.
bool isAxisRectangle(Ring ring);

/// The polygons of all the sets. Each ring starts at its least point; holes and polygons sort by their
/// points.
PolygonSet inCanonicalOrder(std::span<const PolygonSet> sets);

} // namespace tileweld
