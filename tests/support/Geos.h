#pragma once

#include "tileweld/geometry/PolygonSet.h"

#include <memory>
#include <string>

struct GEOSGeom_t;

namespace tileweld::test {

/// A GEOS geometry in pixels: the tests' referee. Throws std::runtime_error where GEOS fails.
class Geos {
public:
    /// A multipolygon, valid or not.
    static Geos of(const PolygonSet& polygons);
    static Geos of(const Polygon& polygon);
    /// What a ring fills by the even-odd rule.
    static Geos filledBy(Ring ring);
    /// A line through those points, or a point if they are all the same.
    static Geos path(const std::vector<Vec2>& points);
    /// A rectangle, or the line or point that it shrinks to.
    static Geos box(const Bounds& bounds);
    static Geos fromGeoJson(const std::string& geometry);
    static Geos unionOf(const std::vector<Geos>& parts);

    /// Empty if it is valid by the OGC rules.
    std::string invalidReason() const;
    double area() const;
    double perimeter() const;
    /// The area that is in just one of the two.
    double areaOfDifference(const Geos& other) const;
    /// The area that is in this one alone.
    double areaOutside(const Geos& other) const;
    /// With its border moved outwards by that much, or inwards if that is negative.
    Geos grownBy(double distance, int stepsPerQuarterTurn = 8) const;
    bool covers(Vec2 point) const;
    bool intersects(const Geos& other) const;
    /// Infinite if there is nothing.
    double distanceTo(Vec2 point) const;
    double distanceToBorder(Vec2 point) const;

    const GEOSGeom_t* geometry() const { return m_geometry.get(); }

private:
    explicit Geos(GEOSGeom_t* owned);

    std::shared_ptr<GEOSGeom_t> m_geometry;
};

} // namespace tileweld::test
