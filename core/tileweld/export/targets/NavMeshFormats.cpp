#include "tileweld/base/Text.h"
#include "tileweld/export/ExportFormats.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/godot/GodotFile.h"
#include "tileweld/navigation/FreeSpace.h"

namespace tileweld {

ExportFormat svgFormat();

namespace {

double meshRadiusOf(const ExportJob& job)
{
    return job.options.radius.value_or(defaultRadiusOf(job.map)) / job.pixelsPerUnit;
}

std::string writeNavMesh(const ExportJob& job)
{
    const NavMesh& mesh = *job.mesh;
    TextWriter out = job.writer();
    out << R"({"format": "tileweld-navmesh", "version": 1, "radius": )" << formatNumber(meshRadiusOf(job))
        << R"(, "polygons": [)";
    Separator comma(",");
    for (std::uint32_t index = 0; index < mesh.size(); ++index) {
        writeJsonPoints(out << comma() << "\n {\"points\": ", mesh.polygon(index));
        out << ", \"neighbours\": [";
        Separator between(",");
        for (NavMesh::Corner corner = mesh.firstCorner(index); corner < mesh.firstCorner(index + 1);
             ++corner) {
            const NavMesh::Corner twin = mesh.twin(corner);
            out << between() << (twin == NavMesh::none ? "-1" : std::to_string(mesh.polygonOf(twin)));
        }
        out << "]}";
    }
    return (out << "\n]}\n").take();
}

std::string writeNavigationRegion(const ExportJob& job)
{
    std::map<Point, std::size_t> numbers;
    Line vertices;
    TextWriter polygons;
    Separator comma(", ");
    for (std::uint32_t index = 0; index < job.mesh->size(); ++index) {
        polygons << comma() << "PackedInt32Array(";
        Separator between(", ");
        for (const Point point : job.mesh->polygon(index)) {
            const auto [entry, isNew] = numbers.try_emplace(point, vertices.size());
            if (isNew) {
                vertices.push_back(point);
            }
            polygons << between() << entry->second;
        }
        polygons << ")";
    }
    GodotFile file(job, true);
    const std::string resource =
        file.resource("NavigationPolygon", "NavigationPolygon",
                      "vertices = " + file.vectors(vertices) + "\npolygons = Array[PackedInt32Array]([" +
                          polygons.take() + "])\nagent_radius = " + floatText(meshRadiusOf(job)) + '\n');
    file.addNode(godotNodeName(job.title()), "NavigationRegion2D", "")
        << "navigation_polygon = " << resource << "\n";
    return file.take();
}

ExportFormat asMeshFormat(ExportFormat format, std::string_view name, std::string_view title)
{
    format.name = name;
    format.title = title;
    format.shapes = {PieceShape::Convex};
    format.isForEngine = false;
    format.holdsObjects = false;
    format.canSimplify = false;
    format.isMesh = true;
    return format;
}

} // namespace

ExportFormat navMeshFormat()
{
    return asMeshFormat(
        {.extensions = {".json"}, .marker = R"("format": "tileweld-navmesh")", .write = writeNavMesh},
        "navmesh", "Navigation mesh: JSON");
}

ExportFormat navMeshGodot4Format()
{
    return asMeshFormat({.extensions = {".tscn"}, .write = writeNavigationRegion}, "navmesh-godot4",
                        "Navigation mesh: Godot 4");
}

ExportFormat navMeshSvgFormat()
{
    return asMeshFormat(svgFormat(), "navmesh-svg", "Navigation mesh: SVG");
}

} // namespace tileweld
