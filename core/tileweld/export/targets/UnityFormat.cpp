#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

#include <numbers>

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

/// A child of the prefab's root.
struct UnityChild {
    const ExportGroup* group;
    std::vector<const Line*> lines;
    std::optional<int> oneWayAngle; ///< If set, it has an effector and no polygons.

    std::size_t colliderCount() const { return lines.size() + (oneWayAngle ? 0 : group->polygons.size()); }
    std::size_t componentCount() const { return 1 + colliderCount() + (oneWayAngle ? 1 : 0); }
};

std::vector<UnityChild> unityChildren(const std::vector<ExportGroup>& groups)
{
    std::vector<UnityChild> children;
    for (const ExportGroup& group : groups) {
        std::map<std::optional<int>, std::vector<const Line*>> linesByAngle;
        if (!group.polygons.empty()) {
            linesByAngle[std::nullopt] = {};
        }
        for (const Line& line : group.lines) {
            linesByAngle[std::nullopt].push_back(&line);
        }
        for (const Line& line : group.oneWayLines) {
            linesByAngle[group.sensor ? std::nullopt : std::optional(effectorAngle(line))].push_back(&line);
        }
        for (auto& [angle, lines] : linesByAngle) {
            children.push_back({&group, std::move(lines), angle});
        }
    }
    return children;
}

/// Numbers the documents in the order written. An object's transform comes right after it.
class UnityPrefab {
public:
    explicit UnityPrefab(const ExportJob& job) : m_job(&job), m_out(job.writer({job.pixelsPerUnit, true})) {}

    std::string text()
    {
        const std::vector<UnityChild> children = unityChildren(m_job->groups);
        m_out << "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
        addObject(m_job->title(), 0, 1);
        m_out << "  m_Father: {fileID: 0}\n  m_Children:" << (children.empty() ? " []\n" : "\n");
        std::size_t childId = m_nextId;
        for (const UnityChild& child : children) {
            m_out << "  - {fileID: " << childId + 1 << "}\n";
            childId += 1 + child.componentCount();
        }
        for (const UnityChild& child : children) {
            addChild(child);
        }
        return m_out.take();
    }

private:
    static constexpr std::size_t rootId = 1000;

    void addObject(const std::string& name, int layer, std::size_t componentCount)
    {
        m_objectId = m_nextId++;
        m_out << "--- !u!1 &" << m_objectId << "\nGameObject:\n  serializedVersion: 6\n  m_Component:\n";
        for (std::size_t index = 0; index < componentCount; ++index) {
            m_out << "  - component: {fileID: " << m_nextId + index << "}\n";
        }
        m_out << "  m_Layer: " << std::to_string(layer) << "\n  m_Name: " << jsonString(name)
              << "\n  m_TagString: Untagged\n  m_IsActive: 1\n";
        addComponent("4", "Transform") << "  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}\n"
                                          "  m_LocalPosition: {x: 0, y: 0, z: 0}\n"
                                          "  m_LocalScale: {x: 1, y: 1, z: 1}\n";
    }

    TextWriter& addComponent(std::string_view classId, std::string_view type)
    {
        return m_out << "--- !u!" << classId << " &" << m_nextId++ << "\n"
                     << type << ":\n  m_GameObject: {fileID: " << m_objectId << "}\n";
    }

    void addChild(const UnityChild& child)
    {
        const ExportGroup& group = *child.group;
        addObject(group.name + (child.oneWayAngle ? " one-way" : ""),
                  group.category == 0 ? 0 : firstUserLayer + group.category - 1, child.componentCount());
        m_out << "  m_Father: {fileID: " << rootId + 1 << "}\n  m_Children: []\n";
        const std::string collider = std::string("  m_Enabled: 1\n  m_IsTrigger: ") +
                                     (group.sensor ? "1" : "0") +
                                     "\n  m_UsedByEffector: " + (child.oneWayAngle ? "1" : "0") +
                                     "\n  m_Offset: {x: 0, y: 0}\n  m_Points:\n";
        for (std::size_t index = 0; !child.oneWayAngle && index < group.polygons.size(); ++index) {
            addComponent("60", "PolygonCollider2D") << collider << "    m_Paths:\n";
            const Polygon polygon = group.polygons[index];
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                (m_out << "    - ").points(polygon.ring(ring), {"- {x: ", ", y: ", "}\n", "      "});
            }
        }
        for (const Line* line : child.lines) {
            (addComponent("68", "EdgeCollider2D") << collider)
                .points(*line, {"  - {x: ", ", y: ", "}\n", ""});
        }
        if (child.oneWayAngle) {
            addComponent("251", "PlatformEffector2D")
                << "  m_Enabled: 1\n  m_UseColliderMask: 0\n  m_RotationalOffset: "
                << std::to_string(*child.oneWayAngle) << "\n  m_UseOneWay: 1\n  m_SurfaceArc: 180\n";
        }
    }

    const ExportJob* m_job;
    TextWriter m_out;
    std::size_t m_nextId = rootId;
    std::size_t m_objectId = 0;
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
            .write = [](const ExportJob& job) { return UnityPrefab(job).text(); }};
}

} // namespace tileweld
