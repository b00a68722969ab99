#include "tileweld/base/Text.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/SceneParts.h"

namespace tileweld {
namespace {

constexpr PointSyntax matterPoints{"{\"x\":", ",\"y\":", "}", ","};

/// Loaders take every value at the top of the file for a body, so all else is written inside the bodies.
class MatterBodies {
public:
    explicit MatterBodies(const ExportJob& job) : m_job(&job), m_out(job.writer()) {}

    std::string text()
    {
        m_out << "{";
        for (const ExportGroup& group : m_job->groups) {
            addGroup(group, nullptr);
        }
        for (const ExportObject& object : m_job->objects) {
            for (const ExportGroup& part : object.parts) {
                addGroup(part, &object);
            }
        }
        if (m_bodyCount == 0 && !m_job->objects.empty()) {
            m_job->warnings.push_back(
                {.cause = "nothing collides, so there is no body to list the objects in"});
        }
        return (m_out << "}\n").take();
    }

private:
    void addGroup(const ExportGroup& group, const ExportObject* object)
    {
        const PolygonSet strips = stripsAlong(group.lines);
        const PolygonSet oneWayStrips = stripsAlong(group.oneWayLines);
        const bool hasPlainBody = !group.polygons.empty() || !strips.empty();
        if (!strips.empty()) {
            m_job->warn(group, "Matter has no lines, so each becomes a strip 1 px wide");
        }
        if (hasPlainBody) {
            startBody(group, object, false, true);
            addFixtures(group, {&group.polygons, &strips});
        }
        if (!oneWayStrips.empty()) {
            m_job->warn(group, "Matter has no one-way platforms. They are strips 1 px thick in a body marked "
                               "oneWay, which blocks from both sides unless the game lets bodies through");
            startBody(group, object, true, !hasPlainBody);
            addFixtures(group, {&oneWayStrips});
        }
    }

    static std::string labelAndSensor(const ExportGroup& group)
    {
        return "\"label\": " + jsonString(group.name) +
               ", \"isSensor\": " + std::string(boolText(group.sensor));
    }

    void startBody(const ExportGroup& group, const ExportObject* object, bool oneWay, bool isFirstOfGroup)
    {
        // The further bodies of an object are not tied to its first, so they would fall away from it.
        const bool falls = object != nullptr && isMovingBody(*object) && object->body == "dynamic" &&
                           &group == &object->parts.front() && isFirstOfGroup;
        m_out << (m_bodyCount == 0 ? "\n " : ",\n ")
              << jsonString(m_keys.take(group.name + (oneWay ? "_one_way" : "")))
              << R"(: {"type": "fromPhysicsEditor", )"
              << (m_bodyCount == 0 ? R"("note": )" + jsonString(exportMarker) + ", " : "")
              << labelAndSensor(group) << R"(, "isStatic": )" << boolText(!falls) << R"(, "oneWay": )"
              << boolText(oneWay) << ",\n  \"collisionFilter\": {\"group\": 0, \"category\": "
              << (std::size_t{1} << group.category) << ", \"mask\": 4294967295}";
        if (object != nullptr) {
            m_out << ",\n  \"objectId\": " << std::to_string(object->id);
        }
        if (falls) {
            const Material surface = wholeSurfaceOf(*object, *m_job);
            m_out << (surface.friction ? R"(, "friction": )" + formatNumber(*surface.friction) : "")
                  << (surface.restitution ? R"(, "restitution": )" + formatNumber(*surface.restitution) : "");
        }
        if (isFirstOfGroup && !group.materialStretches.empty()) {
            writeJsonMaterials(m_out << ",\n  \"materials\": ", group, *m_job);
        }
        if (m_bodyCount++ == 0 && !m_job->objects.empty()) {
            Separator nextObject(",");
            m_out << ",\n  \"objects\": [";
            for (const ExportObject& listed : m_job->objects) {
                writeJsonObjectAlone(m_out << nextObject() << "\n   ", listed, *m_job);
            }
            m_out << "]";
        }
    }

    void addFixtures(const ExportGroup& group, const std::vector<const PolygonSet*>& sets)
    {
        // Phaser compares every two pieces of a fixture, so one long fixture would take minutes to load.
        constexpr std::size_t piecesPerFixture = 32;
        m_out << ",\n  \"fixtures\": [";
        Bounds bounds;
        std::size_t count = 0;
        for (const PolygonSet* set : sets) {
            for (const Polygon piece : *set) {
                if (count % piecesPerFixture == 0) {
                    m_out << (count == 0 ? "" : "]},") << "\n   {" << labelAndSensor(group)
                          << ", \"vertices\": [";
                }
                m_out << (count++ % piecesPerFixture == 0 ? "\n    [" : ",\n    [");
                m_out.points(piece.outer(), matterPoints) << "]";
                bounds.include(boundsOf(piece.outer()));
            }
        }
        // Matter puts the centre of mass where it is told to, so the place has to be stated apart.
        m_out << "]}],\n  \"offset\": ";
        m_out.point(toLattice(Vec2{bounds.left, bounds.top}), matterPoints) << "}";
    }

    const ExportJob* m_job;
    TextWriter m_out;
    UniqueNames m_keys;
    std::size_t m_bodyCount = 0;
};

} // namespace

ExportFormat matterFormat()
{
    using enum PieceShape;
    return {.name = "matter",
            .title = "Phaser or Matter.js (PhysicsEditor JSON)",
            .extensions = {".json"},
            .shapes = {Convex, Triangles, Rects},
            .limits = {.categories = 32, .joinsFloors = FloorJoining::Ramps},
            .write = [](const ExportJob& job) { return MatterBodies(job).text(); }};
}

} // namespace tileweld
