#pragma once

#include "PolygonSet.h"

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
    static Geos fromGeoJson(const std::string& geometry);
    static Geos unionOf(const std::vector<Geos>& parts);

    /// Empty if it is valid by the OGC rules.
    std::string invalidReason() const;
    double area() const;
    double perimeter() const;
    /// The area that is in just one of the two.
    double areaOfDifference(const Geos& other) const;
    bool covers(Vec2 point) const;
    double distanceToBorder(Vec2 point) const;

    const GEOSGeom_t* geometry() const { return m_geometry.get(); }

private:
    explicit Geos(GEOSGeom_t* owned);

    std::shared_ptr<GEOSGeom_t> m_geometry;
};

} // namespace tileweld::test
