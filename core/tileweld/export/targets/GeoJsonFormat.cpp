#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

void writeGeoJsonRings(TextWriter& out, const Polygon& polygon)
{
    std::vector<Point> closed;
    for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
        closed.assign(polygon.ring(index).begin(), polygon.ring(index).end());
        closed.push_back(closed.front());
        writeJsonPoints(out << (index == 0 ? "[" : ",\n  "), closed);
    }
    out << "]";
}

/// A feature for each polygon: pieces share edges, which the parts of a MultiPolygon may not.
std::string writeGeoJson(const ExportJob& job)
{
    TextWriter out = job.writer();
    out << R"({"type": "FeatureCollection", "generator": )" << jsonString(exportMarker)
        << R"(, "features": [)";
    Separator nextFeature(",");
    for (const ExportGroup& group : job.groups) {
        const std::string name = jsonString(group.name);
        const auto startFeature = [&](std::string_view type, bool oneWay) -> TextWriter& {
            return out << nextFeature() << "\n {\"type\": \"Feature\", \"properties\": {\"group\": " << name
                       << ", \"oneWay\": " << boolText(oneWay) << ", \"sensor\": " << boolText(group.sensor)
                       << R"(}, "geometry": {"type": ")" << type << R"(", "coordinates": )";
        };
        for (const Polygon polygon : group.polygons) {
            writeGeoJsonRings(startFeature("Polygon", false), polygon);
            out << "}}";
        }
        for (const bool oneWay : {false, true}) {
            for (const Line& line : oneWay ? group.oneWayLines : group.lines) {
                writeJsonPoints(startFeature("LineString", oneWay), line);
                out << "}}";
            }
        }
    }
    return (out << "]}\n").take();
}

} // namespace

ExportFormat geoJsonFormat()
{
    return {.name = "geojson",
            .title = "GeoJSON",
            .extensions = {".geojson"},
            .isForEngine = false,
            .holdsObjects = false,
            .write = writeGeoJson};
}

} // namespace tileweld
