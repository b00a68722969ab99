#include "tileweld/base/Text.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/JsonParts.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/SourceTable.h"

#include <utility>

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

/// A line for each polygon and hole, so that an edit of the map makes a small diff.
void writeJsonPolygons(TextWriter& out, const GroupOutline& group, SourceTable* sources)
{
    for (std::size_t index = 0; index < group.polygons.size(); ++index) {
        const Polygon polygon = group.polygons[index];
        writeJsonPoints(out << (index == 0 ? "{\"outer\": " : ",\n  {\"outer\": "), polygon.outer());
        out << ", \"holes\": [";
        for (std::size_t hole = 0; hole < polygon.holeCount(); ++hole) {
            writeJsonPoints(out << (hole == 0 ? "" : ",\n   "), polygon.hole(hole));
        }
        out << "]";
        if (sources != nullptr) {
            writePolygonSources(out, group, polygon, *sources);
        }
        out << "}";
    }
}

void writeJsonLines(TextWriter& out, const std::vector<Line>& lines)
{
    Separator nextLine(",\n  ");
    out << "[";
    for (const Line& line : lines) {
        writeJsonPoints(out << nextLine(), line);
    }
    out << "]";
}

void writeJsonChains(TextWriter& out, const std::vector<Line>& chains)
{
    constexpr PointSyntax ghost{"[", ",", "]", ""};
    Separator nextChain(",\n  ");
    out << "[";
    for (const Line& chain : chains) {
        writeJsonPoints(out << nextChain() << "{\"points\": ", std::span(chain).subspan(1, chain.size() - 2));
        (out << ", \"before\": ").point(chain.front(), ghost) << ", \"after\": ";
        out.point(chain.back(), ghost) << "}";
    }
    out << "]";
}

void writeJsonStretches(TextWriter& out, const ExportGroup& group, bool oneWay)
{
    Separator nextStretch(",\n  ");
    bool hasAny = false;
    for (const MaterialStretch& stretch : group.materialStretches) {
        if ((stretch.surface == Surface::OneWayLine) == oneWay) {
            out << (std::exchange(hasAny, true) ? "" : ",\n             \"stretches\": [") << nextStretch()
                << "[";
            out.points(std::array{stretch.edge.from, stretch.edge.to}, {"", ",", "", ","})
                << "," << stretch.material << "]";
        }
    }
    out << (hasAny ? "]" : "");
}

void writeJsonEntry(TextWriter& out, const ExportGroup& group, bool oneWay, SourceTable* sources)
{
    out << "{\"name\": " << jsonString(group.name) << ", \"oneWay\": " << boolText(oneWay)
        << ", \"sensor\": " << boolText(group.sensor) << ",\n             \"polygons\": [";
    if (!oneWay) {
        writeJsonPolygons(out, group, sources);
    }
    writeJsonLines(out << "],\n             \"lines\": ", oneWay ? group.oneWayLines : group.lines);
    if (sources != nullptr) {
        writeLineSources(out, group, oneWay, *sources);
    }
    if (!oneWay && !group.chains.empty()) {
        writeJsonChains(out << ",\n             \"chains\": ", group.chains);
    }
    writeJsonStretches(out, group, oneWay);
    out << "}";
}

void writeJsonPart(TextWriter& out, const ExportGroup& part)
{
    out << "\"group\": " << jsonString(part.name) << ", \"sensor\": " << boolText(part.sensor)
        << ", \"polygons\": [";
    writeJsonPolygons(out, part, nullptr);
    writeJsonLines(out << "], \"lines\": ", part.lines);
    writeJsonLines(out << ", \"oneWayLines\": ", part.oneWayLines);
}

void writeJsonObject(TextWriter& out, const ExportObject& object)
{
    writeJsonFacts(out << "{", object);
    if (!object.parts.empty()) {
        writeJsonPart(out << ",\n              ", object.parts.front());
    }
    for (std::size_t index = 1; index < object.parts.size(); ++index) {
        writeJsonPart(out << (index == 1 ? ", \"otherParts\": [{" : "}, {"), object.parts[index]);
    }
    out << (object.parts.size() > 1 ? "}]}" : "}");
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
        if (!group.polygons.empty() || !group.lines.empty() || !group.chains.empty()) {
            writeJsonEntry(out << nextEntry(), group, false, sources ? &*sources : nullptr);
        }
        if (!group.oneWayLines.empty()) {
            writeJsonEntry(out << nextEntry(), group, true, sources ? &*sources : nullptr);
        }
    }
    out << "],\n \"objects\": [";
    Separator nextObject(",\n             ");
    for (const ExportObject& object : job.objects) {
        writeJsonObject(out << nextObject(), object);
    }
    out << "]";
    if (!job.materials.empty()) {
        Separator nextMaterial(", ");
        out << ",\n \"materials\": [";
        for (const Material& material : job.materials) {
            out << nextMaterial() << jsonOfMaterial(material);
        }
        out << "]";
    }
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
            .holdsChains = true,
            .isForEngine = false,
            .marker = R"("format": "tileweld-collision")",
            .write = writeJson};
}

} // namespace tileweld
