#include "tests/bench/merge/Peers.h"
#include "tests/bench/merge/Timing.h"
#include "tests/support/Geos.h"

#include <geos_c.h>

namespace tileweld::bench {
namespace {

using OwnedGeometry = std::unique_ptr<GEOSGeometry, decltype(&GEOSGeom_destroy)>;

std::optional<PeerRun> uniteBy(GEOSGeometry* (*unite)(const GEOSGeometry*), const std::vector<Line>& rings)
{
    PolygonSet polygons;
    for (const Line& ring : rings) {
        polygons.addPolygon(ring);
    }
    const test::Geos shapes = test::Geos::of(polygons);
    OwnedGeometry result(nullptr, GEOSGeom_destroy);
    PeerRun run{millisecondsOf([&] { result.reset(unite(shapes.geometry())); })};
    // A coverage union of shapes that are no coverage fails, or leaves seams and so is not valid.
    if (!result || GEOSisValid(result.get()) != 1) {
        return std::nullopt;
    }
    GEOSArea(result.get(), &run.area);
    return run;
}

} // namespace

std::optional<PeerRun> uniteWithGeos(const std::vector<Line>& rings)
{
    return uniteBy(GEOSUnaryUnion, rings);
}

std::optional<PeerRun> uniteWithGeosCoverage(const std::vector<Line>& rings)
{
    return uniteBy(GEOSCoverageUnion, rings);
}

std::pair<double, std::vector<bool>> hitWithGeos(const Outlines& outlines, const std::vector<Vec2>& points)
{
    std::vector<bool> hits(points.size());
    double milliseconds = 0;
    for (const GroupOutline& group : outlines) {
        const test::Geos area = test::Geos::of(group.polygons);
        const std::unique_ptr<const GEOSPreparedGeometry, decltype(&GEOSPreparedGeom_destroy)> prepared(
            GEOSPrepare(area.geometry()), GEOSPreparedGeom_destroy);
        std::vector<OwnedGeometry> geometries;
        geometries.reserve(points.size());
        for (const Vec2 point : points) {
            geometries.emplace_back(GEOSGeom_createPointFromXY(point.x, point.y), GEOSGeom_destroy);
        }
        const auto testPoints = [&](std::size_t count) {
            for (std::size_t index = 0; index < count; ++index) {
                hits[index] =
                    hits[index] || GEOSPreparedIntersects(prepared.get(), geometries[index].get()) == 1;
            }
        };
        testPoints(std::min<std::size_t>(100, points.size())); // It builds its index on first use.
        milliseconds += millisecondsOf([&] { testPoints(points.size()); });
    }
    return {milliseconds * 1e6 / static_cast<double>(points.size()), hits};
}

} // namespace tileweld::bench
