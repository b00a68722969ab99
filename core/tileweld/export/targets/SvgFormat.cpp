#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

constexpr PointSyntax svgPoints{"", ",", "", " "};

/// Around the map and whatever juts out of it.
Bounds svgCanvas(const ExportJob& job)
{
    Bounds bounds = job.map.bounds();
    for (const ExportGroup& group : job.groups) {
        for (const Polygon polygon : group.polygons) {
            bounds.include(boundsOf(polygon.outer()));
        }
        for (const std::vector<Line>* lines : {&group.lines, &group.oneWayLines}) {
            for (const Line& line : *lines) {
                bounds.include(boundsOf(line));
            }
        }
    }
    return bounds.isEmpty() ? Bounds{0, 0, 1, 1} : bounds;
}

void writeSvgGroup(TextWriter& out, const ExportGroup& group)
{
    const std::string_view color = group.sensor ? "#00b478" : "#0096ff";
    out << "<g class=\"" << (group.sensor ? "sensor" : "blocking") << "\" data-group=\""
        << xmlText(group.name) << "\" fill=\"" << color << "\" stroke=\"" << color << "\">\n";
    for (const Polygon polygon : group.polygons) {
        out << " <path d=\"";
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            (out << "M").points(polygon.ring(index), svgPoints) << "Z";
        }
        out << "\"/>\n";
    }
    for (const Line& line : group.lines) {
        (out << R"( <polyline class="line" fill="none" points=")").points(line, svgPoints) << "\"/>\n";
    }
    for (const Line& line : group.oneWayLines) {
        (out << R"( <polyline class="one-way" fill="none" stroke-dasharray=")").length(3) << "\" points=\"";
        out.points(line, svgPoints) << "\"/>\n";
    }
    out << "</g>\n";
}

std::string writeSvg(const ExportJob& job)
{
    const Bounds canvas = svgCanvas(job);
    TextWriter out = job.writer();
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " << exportMarker
        << ". -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"";
    (out.length(canvas.width()) << "\" height=\"").length(canvas.height()) << "\" viewBox=\"";
    Separator space(" ");
    for (const double pixels : {canvas.left, canvas.top, canvas.width(), canvas.height()}) {
        (out << space()).length(pixels);
    }
    out << "\"\n fill-rule=\"evenodd\" fill-opacity=\"0.6\" stroke-linejoin=\"round\" stroke-width=\"";
    out.length(0.5) << "\">\n";
    for (const ExportGroup& group : job.groups) {
        writeSvgGroup(out, group);
    }
    return (out << "</svg>\n").take();
}

} // namespace

ExportFormat svgFormat()
{
    return {.name = "svg",
            .title = "SVG",
            .extensions = {".svg"},
            .isForEngine = false,
            .holdsObjects = false,
            .write = writeSvg};
}

} // namespace tileweld
