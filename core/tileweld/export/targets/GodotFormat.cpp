#include "tileweld/base/Text.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

constexpr PointSyntax godotPoints{"", ", ", "", ", "};

/// Writes the scene of Godot 3 or 4, which differ only in spelling.
class GodotScene {
public:
    GodotScene(const ExportJob& job, bool isGodot4) : m_job(&job), m_isGodot4(isGodot4), m_nodes(job.writer())
    {
    }

    std::string text()
    {
        m_nodes << "\n[node name=\"Collision\" type=\"Node2D\"]\n";
        UniqueNames names;
        for (const ExportGroup& group : m_job->groups) {
            addBody(group, names.take(identifierFrom(group.name)));
        }
        TextWriter out({m_job->pixelsPerUnit});
        out << "[gd_scene load_steps=" << m_segmentIds.size() + 1 << " format=" << (m_isGodot4 ? "3" : "2")
            << "]\n";
        for (const auto& [lengthPx, id] : m_segmentIds) {
            out << "\n[sub_resource type=\"SegmentShape2D\" id=" << id << "]\nb = Vector2(";
            out.length(lengthPx) << ", 0)\n";
        }
        return (out << m_nodes.take()).take();
    }

private:
    void addBody(const ExportGroup& group, const std::string& node)
    {
        m_body = node;
        m_childCount = 0;
        m_nodes << "\n[node name=\"" << node << "\" type=\"" << (group.sensor ? "Area2D" : "StaticBody2D")
                << R"(" parent="." groups=[)" << godotString(group.name)
                << "]]\ncollision_layer = " << (std::size_t{1} << group.category) << "\n";
        for (const Polygon polygon : group.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                addRing(polygon.ring(index), isConvex(group.shape));
            }
        }
        for (const bool oneWay : {false, true}) {
            for (const Line& line : oneWay ? group.oneWayLines : group.lines) {
                for (std::size_t index = 1; index < line.size(); ++index) {
                    addSegment({line[index - 1], line[index]}, oneWay && !group.sensor);
                }
            }
        }
    }

    void addChild(std::string_view name, std::string_view type, Point position)
    {
        m_nodes << "\n[node name=\"" << name << ++m_childCount << "\" type=\"" << type << "\" parent=\""
                << m_body << "\"]\nposition = Vector2(";
        m_nodes.point(position, godotPoints) << ")\n";
    }

    /// Points are relative to the node: Godot finds a polygon's winding in single precision, which fails
    /// for a small piece far from its origin.
    void addRing(Ring ring, bool isSolid)
    {
        // The middle keeps every difference within the range of a coordinate.
        const Bounds bounds = boundsOf(ring);
        const Point origin = toLattice(
            Vec2{std::round((bounds.left + bounds.right) / 2), std::round((bounds.top + bounds.bottom) / 2)});
        std::vector<Point> local;
        for (const Point point : ring) {
            local.push_back(point - origin);
        }
        addChild("Polygon", "CollisionPolygon2D", origin);
        m_nodes << (isSolid ? "" : "build_mode = 1\n") << "polygon = " << (m_isGodot4 ? "Packed" : "Pool")
                << "Vector2Array(";
        m_nodes.points(local, godotPoints) << ")\n";
    }

    /// A one-way shape stops what moves along its node's y axis, so the node turns with the edge.
    void addSegment(Segment edge, bool oneWay)
    {
        constexpr double billionths = 1e9;
        const Vec2 along = toPixels(edge.to) - toPixels(edge.from);
        const std::string number = std::to_string(m_segmentIds.size() + 1);
        const auto [entry, isNew] = m_segmentIds.emplace(distanceBetween(edge.from, edge.to) / unitsPerPixel,
                                                         m_isGodot4 ? "\"Segment_" + number + '"' : number);
        addChild(oneWay ? "OneWay" : "Line", "CollisionShape2D", edge.from);
        m_nodes << "rotation = "
                << formatNumber(std::round(std::atan2(along.y, along.x) * billionths) / billionths)
                << "\nshape = SubResource(" << entry->second << ")\n"
                << (oneWay ? "one_way_collision = true\n" : "");
    }

    const ExportJob* m_job;
    bool m_isGodot4;
    TextWriter m_nodes;
    std::map<double, std::string> m_segmentIds; ///< By length in pixels.
    std::string m_body;
    std::size_t m_childCount = 0;
};

} // namespace

ExportFormat godot4Format()
{
    // No keyholes: a ring that touches itself breaks Godot's decomposition, often without a message.
    using enum PieceShape;
    return {.name = "godot4",
            .title = "Godot 4 scene",
            .extensions = {".tscn"},
            .shapes = {Convex, Outline, Triangles, Rects},
            .holdsScenery = true,
            .limits = {.polygonSpacing = 0.01,
                       .cornerHeight = 0.005,
                       .worldSize = 131072,
                       .categories = 32,
                       .hasHollowOutlines = true},
            .write = [](const ExportJob& job) { return GodotScene(job, true).text(); }};
}

ExportFormat godot3Format()
{
    ExportFormat format = godot4Format();
    format.name = "godot3";
    format.title = "Godot 3 scene";
    format.holdsScenery = false;
    format.limits.categories = 20;
    format.write = [](const ExportJob& job) { return GodotScene(job, false).text(); };
    return format;
}

} // namespace tileweld
