#include "tileweld/export/SceneParts.h"
#include "tileweld/export/godot/GodotScenery.h"
#include "tileweld/export/godot/GodotValues.h"
#include "tileweld/geometry/pieces/Rings.h"

#include <numbers>

namespace tileweld {
namespace {

GodotFile::Entries godotEntriesOf(const Material& material)
{
    GodotFile::Entries entries{{"name", godotString(material.name)}};
    if (material.friction) {
        entries.emplace_back("friction", floatText(*material.friction));
    }
    if (material.restitution) {
        entries.emplace_back("restitution", floatText(*material.restitution));
    }
    return entries;
}

/// Writes the bodies and objects of a scene of Godot 3 or 4.
class GodotScene {
public:
    GodotScene(const ExportJob& job, bool isGodot4)
        : m_job(&job), m_file(job, isGodot4), m_scenery(job, m_file)
    {
    }

    std::string text()
    {
        m_file.addNode(m_job->options.name.empty() ? "Collision" : godotNodeName(m_job->options.name),
                       "Node2D", "");
        UniqueNames names;
        for (const ExportGroup& group : m_job->groups) {
            const std::string name = names.take(identifierFrom(group.name));
            if (!group.isEmpty()) {
                addBody(group, name);
            }
        }
        m_scenery.addLayers(names);
        m_scenery.addOccluders(names);
        if (!m_job->objects.empty()) {
            const std::string parent = names.take("Objects");
            m_file.addNode(parent, "Node2D", ".");
            const std::vector<std::string> objectNames = nodeNamesOf(m_job->objects, godotNodeName);
            for (std::size_t index = 0; index < objectNames.size(); ++index) {
                addObject(m_job->objects[index], objectNames[index], parent);
            }
        }
        return m_file.take();
    }

private:
    void addBody(const ExportGroup& group, const std::string& node)
    {
        startBody(node, group.sensor ? "Area2D" : "StaticBody2D", ".", {&group, 1});
        addPhysicsMaterial(wholeSurfaceOf(group, *m_job));
        std::string materials;
        for (const auto& [material, ends] : stretchEndsOf(group)) {
            GodotFile::Entries entries = godotEntriesOf(m_job->materials[material]);
            entries.emplace_back("segments", m_file.vectors(ends));
            materials += (materials.empty() ? "[" : ",\n") + godotDictionary(entries);
        }
        if (!materials.empty()) {
            m_file.addMetadata({{"materials", materials + ']'}});
        }
        addShapes(group);
    }

    /// Its node has all the parts that block, or else the first that senses. The others are its children.
    void addObject(const ExportObject& object, const std::string& name, const std::string& parent)
    {
        const std::span<const ExportGroup> parts = object.parts;
        const auto blocking =
            static_cast<std::size_t>(std::ranges::find_if(parts, &ExportGroup::sensor) - parts.begin());
        const auto own = parts.first(std::min(std::max<std::size_t>(blocking, 1), parts.size()));
        const std::string_view type = nodeTypeOf(object);
        const Point origin = originOf(object);
        startBody(name, type, parent, own);
        (m_file.nodes() << "position = Vector2(").point(origin, godotPoints) << ")\n";
        if (const double degrees = nodeRotationOf(object); degrees != 0) {
            m_file.nodes() << "rotation = " << roundedNumber(degrees * std::numbers::pi / 180) << "\n";
        }
        if (isMovingBody(object) && type != "KinematicBody2D") {
            addPhysicsMaterial(wholeSurfaceOf(object, *m_job));
        }
        m_file.addMetadata(metadataOf(object));
        for (const ExportGroup& part : own) {
            addShapes(seenFrom(origin, part));
        }
        const std::string path = m_body;
        m_scenery.addSprite(object, path);
        UniqueNames names;
        for (const ExportGroup& part : parts.subspan(own.size())) {
            startBody(names.take(identifierFrom(part.name) + "_area"), "Area2D", path, {&part, 1});
            addShapes(seenFrom(origin, part));
        }
    }

    std::string_view nodeTypeOf(const ExportObject& object) const
    {
        if (object.parts.empty()) {
            return m_file.isGodot4() ? "Marker2D" : "Position2D";
        }
        if (!isMovingBody(object)) {
            return "Area2D";
        }
        if (object.body == "dynamic") {
            return "RigidBody2D";
        }
        return m_file.isGodot4() ? "AnimatableBody2D" : "KinematicBody2D";
    }

    GodotFile::Entries metadataOf(const ExportObject& object) const
    {
        GodotFile::Entries entries{{"id", std::to_string(object.id)},
                                   {"name", godotString(object.name)},
                                   {"class", godotString(object.className)},
                                   {"layer", godotString(object.layer)},
                                   {"position", m_file.vector(object.position)},
                                   {"size", m_file.vector(object.size)},
                                   {"rotation", floatText(object.rotation)},
                                   {"properties", godotProperties(object.properties)}};
        if (!object.level.empty()) {
            entries.emplace_back("level", godotString(object.level));
        }
        if (object.material) {
            entries.emplace_back("material",
                                 godotDictionary(godotEntriesOf(m_job->materials[*object.material])));
        }
        return entries;
    }

    /// The node is in the Godot group and on the layer of each of those.
    void startBody(const std::string& name, std::string_view type, const std::string& parent,
                   std::span<const ExportGroup> groups)
    {
        m_body = parent == "." ? name : parent + '/' + name;
        m_childCount = 0;
        std::vector<std::string> groupNames;
        std::size_t layers = 0;
        for (const ExportGroup& group : groups) {
            groupNames.push_back(group.name);
            layers |= std::size_t{1} << group.category;
        }
        m_file.addNode(name, type, parent, groupNames)
            << (groups.empty() ? "" : "collision_layer = " + std::to_string(layers) + '\n');
    }

    void addPhysicsMaterial(const Material& surface)
    {
        const std::string properties =
            (surface.friction ? "friction = " + floatText(*surface.friction) + '\n' : "") +
            (surface.restitution ? "bounce = " + floatText(*surface.restitution) + '\n' : "");
        if (!properties.empty()) {
            m_file.nodes() << "physics_material_override = "
                           << m_file.resource("PhysicsMaterial", "Material", properties) << "\n";
        }
    }

    void addShapes(const ExportGroup& group)
    {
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
        TextWriter& node = m_file.addNode(std::string(name) + std::to_string(++m_childCount), type, m_body);
        (node << "position = Vector2(").point(position, godotPoints) << ")\n";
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
        m_file.nodes() << (isSolid ? "" : "build_mode = 1\n") << "polygon = " << m_file.vectors(local)
                       << "\n";
    }

    /// A one-way shape stops what moves along its node's y axis, so the node turns with the edge.
    void addSegment(Segment edge, bool oneWay)
    {
        const Vec2 along = toPixels(edge.to) - toPixels(edge.from);
        const Vec2 end{distanceBetween(edge.from, edge.to) / unitsPerPixel, 0};
        addChild(oneWay ? "OneWay" : "Line", "CollisionShape2D", edge.from);
        m_file.nodes() << "rotation = " << roundedNumber(std::atan2(along.y, along.x)) << "\nshape = "
                       << m_file.resource("SegmentShape2D", "Segment", "b = " + m_file.vector(end) + '\n')
                       << "\n"
                       << (oneWay ? "one_way_collision = true\n" : "");
    }

    const ExportJob* m_job;
    GodotFile m_file;
    GodotScenery m_scenery;
    std::string m_body; ///< The path of the node that shapes are added to.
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
                       .hasHollowOutlines = true,
                       .joinsFloors = FloorJoining::Ramps},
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
