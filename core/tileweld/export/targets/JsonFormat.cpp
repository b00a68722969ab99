#include "tileweld/base/Text.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/SourceTable.h"

namespace tileweld {
namespace {

void writePolygonSources(TextWriter& out, const GroupOutline& group, const Polygon& polygon,
                         SourceTable& sources)
{
    sources.writeStretches(out << ",\n   \"outerSources\": ", group.name, polygon.outer(), Surface::Outline);
    out << ", \"holeSources\": [";
    for (std::size_t hole = 0; hole < polygon.holeCount(); ++hole) {
        sources.writeStretches(out << (hole == 0 ? "" : ",\n   "), group.name, polygon.hole(hole),
                               Surface::Outline);
    }
    out << "]";
}

void writeLineSources(TextWriter& out, const GroupOutline& group, bool oneWay, SourceTable& sources)
{
    out << ",\n             \"lineSources\": [";
    Separator nextLine(",\n  ");
    for (const Line& line : oneWay ? group.oneWayLines : group.lines) {
        sources.writeStretches(out << nextLine(), group.name, line,
                               oneWay ? Surface::OneWayLine : Surface::OpenLine);
    }
    out << "]";
}

void writeJsonEntry(TextWriter& out, const GroupOutline& group, bool oneWay,
                    std::optional<SourceTable>& sources)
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
        out << "]";
        if (sources) {
            writePolygonSources(out, group, polygon, *sources);
        }
        out << "}";
    }
    out << "],\n             \"lines\": [";
    Separator nextLine(",\n  ");
    for (const Line& line : oneWay ? group.oneWayLines : group.lines) {
        writeJsonPoints(out << nextLine(), line);
    }
    out << "]";
    if (sources) {
        writeLineSources(out, group, oneWay, *sources);
    }
    out << "}";
}

std::string writeJson(const ExportJob& job)
{
    std::optional<SourceTable> sources;
    if (job.options.sources) {
        sources.emplace(job);
    }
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
            writeJsonEntry(out << nextEntry(), group, false, sources);
        }
        if (!group.oneWayLines.empty()) {
            writeJsonEntry(out << nextEntry(), group, true, sources);
        }
    }
    out << "]";
    if (sources) {
        sources->writeEntries(out << ",\n \"sources\": ");
    }
    return (out << "}\n").take();
}

} // namespace

ExportFormat jsonFormat()
{
    return {.name = "json",
            .title = "Tileweld JSON",
            .extensions = {".json"},
            .holdsSources = true,
            .write = writeJson};
}

} // namespace tileweld
