#include "tileweld/base/Text.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/JsonParts.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

void writeBox2dJsonShape(TextWriter& out, Separator& next, const ExportGroup& group, const Box2dShape& whole)
{
    constexpr std::array<std::string_view, 4> kindNames{"polygon", "loop", "chain", "oneWay"};
    for (const Box2dShape& shape : splitByMaterial(whole)) {
        out << next() << "\n  {\"kind\": \"" << kindNames.at(static_cast<std::size_t>(shape.kind))
            << R"(", "group": )" << jsonString(group.name)
            << ", \"categoryBits\": " << (std::size_t{1} << group.category)
            << ", \"sensor\": " << boolText(group.sensor);
        if (shape.materials.front() > 0) {
            out << ", \"material\": " << shape.materials.front() - 1;
        }
        writeJsonPoints(out << ", \"points\": ", shape.points);
        out << "}";
    }
}

std::string writeBox2dJson(const ExportJob& job)
{
    const Box2dShapes shapes(job.groups, job.options);
    TextWriter out = job.writer({job.pixelsPerUnit, true});
    out << R"({"format": "tileweld-box2d", "version": 1, "pixelsPerMeter": )"
        << formatNumber(job.pixelsPerUnit) << ",\n \"materials\": [";
    Separator nextMaterial(", ");
    for (const Material& material : job.materials) {
        out << nextMaterial() << jsonOfMaterial(material);
    }
    out << "],\n \"shapes\": [";
    Separator nextShape(",");
    for (const ExportGroup& group : job.groups) {
        Progress::report(job.progress, 1);
        shapes.forEachOf(group,
                         [&](const Box2dShape& shape) { writeBox2dJsonShape(out, nextShape, group, shape); });
    }
    out << "],\n \"objects\": [";
    Separator nextObject(",");
    for (const ExportObject& object : job.objects) {
        writeJsonFacts(out << nextObject() << "\n {", object);
        out << ", \"shapes\": [";
        Separator nextOwn(",");
        for (const ExportGroup& part : object.parts) {
            shapes.forEachOf(object, part, [&](const Box2dShape& shape) {
                writeBox2dJsonShape(out, nextOwn, part, shape);
            });
        }
        out << "]}";
    }
    return (out << "]}\n").take();
}

} // namespace

ExportFormat box2dJsonFormat()
{
    using enum PieceShape;
    return {.name = "box2d-json",
            .title = "Rapier, planck or Phaser Box2D (JSON)",
            .extensions = {".json"},
            .shapes = {Outline, Convex, Triangles, Rects},
            .pixelsPerUnit = 32,
            .holdsChains = true,
            .limits = box2dLimits,
            .marker = "tileweld-box2d",
            .write = writeBox2dJson};
}

} // namespace tileweld
