#include "ExportJob.h"
#include "Quoting.h"
#include "Text.h"

namespace tileweld {
namespace {

void writeJsonEntry(TextWriter& out, const GroupOutline& group, bool oneWay)
{
    out << "{\"name\": " << jsonString(group.name) << ", \"oneWay\": " << boolText(oneWay)
        << ", \"sensor\": " << boolText(group.sensor) << ",\n             \"polygons\": [";
    // A line for each polygon and hole, so that an edit of the map makes a small diff.
    for (std::size_t index = 0; !oneWay && index < group.polygons.size(); ++index) {
        const Polygon polygon = group.polygons[index];
        writeJsonPoints(out << (index == 0 ? "{\"outer\": " : ",\n  {\"outer\": "), polygon.outer());
        out << ", \"holes\": [";
        for (std::size_t hole = 0; hole < polygon.holeCount(); ++hole) {
            writeJsonPoints(out << (hole == 0 ? "" : ",\n   "), polygon.hole(hole));
        }
        out << "]}";
    }
    out << "],\n             \"lines\": [";
    Separator nextLine(",\n  ");
    for (const Line& line : oneWay ? group.oneWayLines : group.lines) {
        writeJsonPoints(out << nextLine(), line);
    }
    out << "]}";
}

std::string writeJson(const ExportJob& job)
{
    TextWriter out = job.writer();
    out << R"({"format": "tileweld-collision", "version": 1, "unit": )";
    if (job.pixelsPerUnit == 1) {
        out << "\"px\"";
    } else {
        out << R"("scaled", "pixelsPerUnit": )" << formatNumber(job.pixelsPerUnit);
    }
    out << ",\n \"groups\": [";
    Separator nextEntry(",\n            ");
    for (const ExportGroup& group : job.groups) {
        if (!group.polygons.empty() || !group.lines.empty()) {
            writeJsonEntry(out << nextEntry(), group, false);
        }
        if (!group.oneWayLines.empty()) {
            writeJsonEntry(out << nextEntry(), group, true);
        }
    }
    return (out << "]}\n").take();
}

} // namespace

ExportFormat jsonFormat()
{
    return {.name = "json", .title = "Tileweld JSON", .extensions = {".json"}, .write = writeJson};
}

} // namespace tileweld
