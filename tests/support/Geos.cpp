#include "tests/support/Geos.h"

#include <geos_c.h>

#include <stdexcept>

namespace tileweld::test {
namespace {

void startGeos()
{
    [[maybe_unused]] static const bool isStarted = (initGEOS(nullptr, nullptr), true);
}

GEOSCoordSequence* closedSequence(Ring ring)
{
    startGeos();
    GEOSCoordSequence* sequence = GEOSCoordSeq_create(static_cast<unsigned>(ring.size()) + 1, 2);
    for (unsigned index = 0; index <= ring.size(); ++index) {
        const Vec2 point = toPixels(ring[index % ring.size()]);
        GEOSCoordSeq_setXY(sequence, index, point.x, point.y);
    }
    return sequence;
}

GEOSGeometry* geosPolygon(const Polygon& polygon)
{
    std::vector<GEOSGeometry*> rings(polygon.ringCount());
    for (std::size_t index = 0; index < rings.size(); ++index) {
        rings[index] = GEOSGeom_createLinearRing(closedSequence(polygon.ring(index)));
    }
    return GEOSGeom_createPolygon(rings[0], rings.data() + 1, static_cast<unsigned>(polygon.holeCount()));
}

GEOSGeometry* geosCollection(int type, std::vector<GEOSGeometry*> parts)
{
    startGeos();
    return GEOSGeom_createCollection(type, parts.data(), static_cast<unsigned>(parts.size()));
}

} // namespace

Geos::Geos(GEOSGeom_t* owned) : m_geometry(owned, GEOSGeom_destroy)
{
    if (owned == nullptr) {
        throw std::runtime_error("GEOS failed");
    }
}

Geos Geos::of(const PolygonSet& polygons)
{
    std::vector<GEOSGeometry*> parts;
    for (const Polygon polygon : polygons) {
        parts.push_back(geosPolygon(polygon));
    }
    return Geos(geosCollection(GEOS_MULTIPOLYGON, parts));
}

Geos Geos::of(const Polygon& polygon)
{
    return Geos(geosPolygon(polygon));
}

Geos Geos::path(const std::vector<Vec2>& points)
{
    startGeos();
    if (std::ranges::all_of(points, [&](Vec2 point) { return point == points[0]; })) {
        return Geos(GEOSGeom_createPointFromXY(points[0].x, points[0].y));
    }
    GEOSCoordSequence* sequence = GEOSCoordSeq_create(static_cast<unsigned>(points.size()), 2);
    for (unsigned index = 0; index < points.size(); ++index) {
        GEOSCoordSeq_setXY(sequence, index, points[index].x, points[index].y);
    }
    return Geos(GEOSGeom_createLineString(sequence));
}

Geos Geos::box(const Bounds& bounds)
{
    const auto [left, top, right, bottom] = bounds;
    if (left == right || top == bottom) {
        return path({{left, top}, {right, bottom}});
    }
    return Geos(GEOSEnvelope(path({{left, top}, {right, bottom}}).geometry()));
}

Geos Geos::fromGeoJson(const std::string& geometry)
{
    startGeos();
    GEOSGeoJSONReader* reader = GEOSGeoJSONReader_create();
    GEOSGeometry* read = GEOSGeoJSONReader_readGeometry(reader, geometry.c_str());
    GEOSGeoJSONReader_destroy(reader);
    return Geos(read);
}

Geos Geos::filledBy(Ring ring)
{
    const RingRange whole{0, static_cast<std::uint32_t>(ring.size())};
    const Polygon polygon(ring.data(), {&whole, 1});
    if (Geos simple = of(polygon); simple.invalidReason().empty()) {
        return simple;
    }
    // The faces between the ring's edges, as far as the plain crossing test finds them inside.
    const Geos line(GEOSGeom_createLineString(closedSequence(ring)));
    const Geos noded(GEOSUnaryUnion(line.geometry()));
    const GEOSGeometry* edges = noded.geometry();
    const Geos faces(GEOSPolygonize(&edges, 1));
    std::vector<Geos> inside;
    for (int index = 0; index < GEOSGetNumGeometries(faces.geometry()); ++index) {
        const Geos face(GEOSGeom_clone(GEOSGetGeometryN(faces.geometry(), index)));
        const Geos middle(GEOSPointOnSurface(face.geometry()));
        Vec2 point;
        GEOSGeomGetX(middle.geometry(), &point.x);
        GEOSGeomGetY(middle.geometry(), &point.y);
        if (contains(polygon, point)) {
            inside.push_back(face);
        }
    }
    return unionOf(inside);
}

Geos Geos::unionOf(const std::vector<Geos>& parts)
{
    std::vector<GEOSGeometry*> copies;
    for (const Geos& part : parts) {
        if (GEOSisEmpty(part.geometry()) == 0) {
            copies.push_back(GEOSGeom_clone(part.geometry()));
        }
    }
    if (copies.empty()) {
        return of(PolygonSet());
    }
    return Geos(GEOSUnaryUnion(Geos(geosCollection(GEOS_GEOMETRYCOLLECTION, copies)).geometry()));
}

std::string Geos::invalidReason() const
{
    if (GEOSisValid(geometry()) == 1) {
        return {};
    }
    const std::unique_ptr<char, decltype(&GEOSFree)> reason(GEOSisValidReason(geometry()), GEOSFree);
    return reason ? reason.get() : "GEOS failed";
}

double Geos::area() const
{
    double area = 0;
    GEOSArea(geometry(), &area);
    return area;
}

double Geos::perimeter() const
{
    double length = 0;
    GEOSLength(geometry(), &length);
    return length;
}

double Geos::areaOfDifference(const Geos& other) const
{
    return Geos(GEOSSymDifference(geometry(), other.geometry())).area();
}

double Geos::areaOutside(const Geos& other) const
{
    return Geos(GEOSDifference(geometry(), other.geometry())).area();
}

Geos Geos::grownBy(double distance, int stepsPerQuarterTurn) const
{
    return Geos(GEOSBuffer(geometry(), distance, stepsPerQuarterTurn));
}

bool Geos::covers(Vec2 point) const
{
    return GEOSIntersects(geometry(), Geos(GEOSGeom_createPointFromXY(point.x, point.y)).geometry()) == 1;
}

bool Geos::intersects(const Geos& other) const
{
    // The plain test rounds the crossings that it finds; the prepared one only asks for orientations.
    const std::unique_ptr<const GEOSPreparedGeometry, decltype(&GEOSPreparedGeom_destroy)> prepared(
        GEOSPrepare(geometry()), GEOSPreparedGeom_destroy);
    return GEOSPreparedIntersects(prepared.get(), other.geometry()) == 1;
}

double Geos::distanceTo(Vec2 point) const
{
    double distance = HUGE_VAL;
    if (GEOSisEmpty(geometry()) == 0) {
        GEOSDistance(geometry(), path({point}).geometry(), &distance);
    }
    return distance;
}

double Geos::distanceToBorder(Vec2 point) const
{
    double distance = 0;
    GEOSDistance(Geos(GEOSBoundary(geometry())).geometry(),
                 Geos(GEOSGeom_createPointFromXY(point.x, point.y)).geometry(), &distance);
    return distance;
}

} // namespace tileweld::test
