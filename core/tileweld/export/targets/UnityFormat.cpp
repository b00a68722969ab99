#include "tileweld/export/Quoting.h"
#include "tileweld/export/SceneParts.h"

#include <numbers>
#include <utility>

namespace tileweld {
namespace {

/// Unity's layers 1 to 7 are taken or reserved.
constexpr int firstUserLayer = 8;

/// How far the side that a one-way line faces is turned from up: anticlockwise, in whole degrees.
int effectorAngle(const Line& line)
{
    if (std::ranges::adjacent_find(line, std::greater_equal(), &Point::x) == line.end()) {
        return 0;
    }
    const Vec2 along = toPixels(line.back()) - toPixels(line.front());
    return static_cast<int>(std::lround(std::atan2(-along.y, along.x) * 180 / std::numbers::pi));
}

/// The colliders of a group that one game object can have.
struct UnityColliders {
    const ExportGroup* group;
    std::vector<const Line*> lines;
    std::optional<int> oneWayAngle; ///< If set, it has an effector and no polygons.
};

/// Those without an effector come first.
std::vector<UnityColliders> unityCollidersOf(const ExportGroup& group)
{
    std::map<std::optional<int>, std::vector<const Line*>> linesByAngle;
    if (!group.polygons.empty() || group.isEmpty()) {
        linesByAngle[std::nullopt] = {};
    }
    for (const Line& line : group.lines) {
        linesByAngle[std::nullopt].push_back(&line);
    }
    for (const Line& line : group.oneWayLines) {
        linesByAngle[group.sensor ? std::nullopt : std::optional(effectorAngle(line))].push_back(&line);
    }
    std::vector<UnityColliders> sets;
    sets.reserve(linesByAngle.size());
    for (auto& [angle, lines] : linesByAngle) {
        sets.push_back({&group, std::move(lines), angle});
    }
    return sets;
}

struct UnityComponent {
    std::string_view classId;
    std::string_view type;
    std::size_t id;
    std::string fields;
};

/// A game object.
struct UnityNode {
    std::string name;
    std::size_t id = 0;
    std::size_t transformId = 0;
    int layer = 0;
    bool isActive = true;
    Point position{0, 0};
    double rotation = 0; ///< Degrees clockwise on screen.
    std::vector<UnityComponent> components;
    std::vector<UnityNode> children;
};

/// A scene holds on to the parts of a prefab by their file ids. So each id is a hash of what the part is and
/// whose it is, and never depends on what else the level has.
class UnityPrefab {
public:
    explicit UnityPrefab(const ExportJob& job) : m_job(&job), m_out(job.writer(axes())) {}

    std::string text()
    {
        UnityNode root{.name = m_job->title(), .id = rootId, .transformId = rootId + 1};
        for (const ExportGroup& group : m_job->groups) {
            for (const UnityColliders& colliders : unityCollidersOf(group)) {
                addColliderChild(root, colliders);
            }
        }
        addMaterials(root);
        if (!m_job->objects.empty()) {
            UnityNode& objects = addChild(root, "objects", "Objects");
            const std::vector<std::string> names =
                nodeNamesOf(m_job->objects, [](std::string_view name) { return std::string(name); });
            for (std::size_t index = 0; index < names.size(); ++index) {
                addObject(objects, m_job->objects[index], names[index]);
            }
        }
        m_out << "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
        write(root, 0);
        return m_out.take();
    }

private:
    static constexpr std::size_t rootId = 1000;

    TargetAxes axes() const { return {m_job->pixelsPerUnit, true}; }

    /// A positive number that is far above the root's.
    std::size_t newId(std::size_t owner, const std::string& key)
    {
        constexpr std::uint64_t topBit = std::uint64_t{1} << 62;
        const std::size_t id = (stableHashOf(std::to_string(owner) + ' ' + key) >> 2) | topBit;
        const int earlierUses = m_usesOfIds[id]++;
        return earlierUses == 0 ? id : newId(id, std::to_string(earlierUses));
    }

    UnityNode& addChild(UnityNode& parent, const std::string& key, const std::string& name)
    {
        const std::size_t id = newId(parent.id, key);
        return parent.children.emplace_back(
            UnityNode{.name = name, .id = id, .transformId = newId(id, "Transform")});
    }

    void addComponent(UnityNode& node, std::string_view classId, std::string_view type, std::string fields,
                      std::span<const Point> place = {})
    {
        const std::string key = TextWriter().points(place, {" ", ",", "", ""}).take();
        node.components.push_back(
            {classId, type, newId(node.id, std::string(type) + key), std::move(fields)});
    }

    /// Without a script, a name is the only text that a prefab holds and a game can read.
    void addData(UnityNode& parent, const std::string& json)
    {
        addChild(parent, "data", json).isActive = false;
    }

    void addColliderChild(UnityNode& parent, const UnityColliders& colliders)
    {
        const std::string& group = colliders.group->name;
        const std::optional<int> angle = colliders.oneWayAngle;
        const std::string kind = angle ? "one-way " + std::to_string(*angle) : "group";
        addColliders(addChild(parent, kind + ' ' + group, group + (angle ? " one-way" : "")), colliders);
    }

    /// A collider is known by its first edge.
    void addColliders(UnityNode& node, const UnityColliders& colliders)
    {
        const ExportGroup& group = *colliders.group;
        node.layer = group.category == 0 ? 0 : firstUserLayer + group.category - 1;
        const std::string common = std::string("  m_Enabled: 1\n  m_IsTrigger: ") +
                                   (group.sensor ? "1" : "0") +
                                   "\n  m_UsedByEffector: " + (colliders.oneWayAngle ? "1" : "0") +
                                   "\n  m_Offset: {x: 0, y: 0}\n  m_Points:\n";
        for (std::size_t index = 0; !colliders.oneWayAngle && index < group.polygons.size(); ++index) {
            const Polygon polygon = group.polygons[index];
            TextWriter fields(axes());
            fields << common << "    m_Paths:\n";
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                (fields << "    - ").points(polygon.ring(ring), {"- {x: ", ", y: ", "}\n", "      "});
            }
            addComponent(node, "60", "PolygonCollider2D", fields.take(), polygon.outer().first(2));
        }
        for (const Line* line : colliders.lines) {
            addComponent(node, "68", "EdgeCollider2D",
                         common + TextWriter(axes()).points(*line, {"  - {x: ", ", y: ", "}\n", ""}).take(),
                         std::span(*line).first(2));
        }
        if (colliders.oneWayAngle) {
            addComponent(node, "251", "PlatformEffector2D",
                         "  m_Enabled: 1\n  m_UseColliderMask: 0\n  m_RotationalOffset: " +
                             std::to_string(*colliders.oneWayAngle) +
                             "\n  m_UseOneWay: 1\n  m_SurfaceArc: 180\n");
        }
    }

    void addMaterials(UnityNode& root)
    {
        TextWriter json(axes());
        Separator nextGroup(", ");
        for (const ExportGroup& group : m_job->groups) {
            if (!group.materialStretches.empty()) {
                json << nextGroup() << R"({"name": )" << jsonString(group.name) << R"(, "materials": )";
                writeJsonMaterials(json, group, *m_job);
                json << "}";
            }
        }
        if (const std::string groups = json.take(); !groups.empty()) {
            addData(addChild(root, "materials", "Materials"), R"({"groups": [)" + groups + "]}");
        }
    }

    void addObject(UnityNode& parent, const ExportObject& object, const std::string& name)
    {
        UnityNode& node = addChild(parent, std::to_string(object.id) + ' ' + object.level, name);
        node.position = originOf(object);
        node.rotation = nodeRotationOf(object);
        TextWriter json(axes());
        writeJsonObjectAlone(json, object, *m_job);
        addData(node, json.take());
        if (!object.body.empty() && !object.parts.empty()) {
            addComponent(node, "50", "Rigidbody2D",
                         std::string("  serializedVersion: 4\n  m_BodyType: ") +
                             (isMovingBody(object) && object.body == "dynamic" ? "0" : "1") +
                             "\n  m_Simulated: 1\n  m_Mass: 1\n  m_GravityScale: 1\n");
        }
        bool isFirst = true;
        for (const ExportGroup& part : object.parts) {
            const ExportGroup local = seenFrom(node.position, part);
            for (const UnityColliders& colliders : unityCollidersOf(local)) {
                std::exchange(isFirst, false) ? addColliders(node, colliders)
                                              : addColliderChild(node, colliders);
            }
        }
    }

    void write(const UnityNode& node, std::size_t father)
    {
        m_out << "--- !u!1 &" << node.id << "\nGameObject:\n  serializedVersion: 6\n  m_Component:\n"
              << "  - component: {fileID: " << node.transformId << "}\n";
        for (const UnityComponent& component : node.components) {
            m_out << "  - component: {fileID: " << component.id << "}\n";
        }
        m_out << "  m_Layer: " << std::to_string(node.layer) << "\n  m_Name: " << jsonString(node.name)
              << "\n  m_TagString: Untagged\n  m_IsActive: " << (node.isActive ? "1\n" : "0\n");
        const auto [z, w] = quaternionOfTurn(node.rotation);
        write(node, {"4", "Transform", node.transformId,
                     "  m_LocalRotation: {x: 0, y: 0, z: " + z + ", w: " + w + "}\n"});
        m_out.point(node.position, {"  m_LocalPosition: {x: ", ", y: ", ", z: 0}\n", ""})
            << "  m_LocalScale: {x: 1, y: 1, z: 1}\n  m_Father: {fileID: " << father
            << "}\n  m_Children:" << (node.children.empty() ? " []\n" : "\n");
        for (const UnityNode& child : node.children) {
            m_out << "  - {fileID: " << child.transformId << "}\n";
        }
        for (const UnityComponent& component : node.components) {
            write(node, component);
        }
        for (const UnityNode& child : node.children) {
            write(child, node.transformId);
        }
    }

    void write(const UnityNode& owner, const UnityComponent& component)
    {
        m_out << "--- !u!" << component.classId << " &" << component.id << "\n"
              << component.type << ":\n  m_GameObject: {fileID: " << owner.id << "}\n"
              << component.fields;
    }

    const ExportJob* m_job;
    TextWriter m_out;
    std::map<std::size_t, int> m_usesOfIds;
};

} // namespace

ExportFormat unityFormat()
{
    using enum PieceShape;
    constexpr int layerCount = 32;
    return {.name = "unity",
            .title = "Unity prefab",
            .extensions = {".prefab"},
            .shapes = {Outline, Convex, Triangles, Rects},
            .pixelsPerUnit = 100,
            // Those of the Box2D inside it.
            .limits = {.polygonSpacing = 0.0025,
                       .cornerHeight = 0.001,
                       .chainEdge = 0.005,
                       .worldSize = 2000,
                       .categories = 1 + layerCount - firstUserLayer},
            .marker = "--- !u!1 &1000\n", // Unity's YAML has no comments, but its own ids are random.
            .write = [](const ExportJob& job) { return UnityPrefab(job).text(); }};
}

} // namespace tileweld
