#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

constexpr PointSyntax matterPoints{"{\"x\":", ",\"y\":", "}", ","};

void writeMatterBody(TextWriter& out, const ExportGroup& group, const std::vector<const PolygonSet*>& sets,
                     bool oneWay)
{
    // Phaser compares every two pieces of a fixture, so one long fixture would take minutes to load.
    constexpr std::size_t piecesPerFixture = 32;
    const std::string common =
        "\"label\": " + jsonString(group.name) + ", \"isSensor\": " + std::string(boolText(group.sensor));
    out << R"({"type": "fromPhysicsEditor", )" << common << R"(, "isStatic": true, "oneWay": )"
        << boolText(oneWay)
        << ",\n  \"collisionFilter\": {\"group\": 0, \"category\": " << (std::size_t{1} << group.category)
        << ", \"mask\": 4294967295},\n  \"fixtures\": [";
    Bounds bounds;
    std::size_t count = 0;
    for (const PolygonSet* set : sets) {
        for (const Polygon piece : *set) {
            if (count % piecesPerFixture == 0) {
                out << (count == 0 ? "" : "]},") << "\n   {" << common << ", \"vertices\": [";
            }
            out << (count++ % piecesPerFixture == 0 ? "\n    [" : ",\n    [");
            out.points(piece.outer(), matterPoints) << "]";
            bounds.include(boundsOf(piece.outer()));
        }
    }
    // Matter puts the centre of mass where it is told to, so the place has to be stated apart.
    out << "]}],\n  \"offset\": ";
    out.point(toLattice(Vec2{bounds.left, bounds.top}), matterPoints) << "}";
}

std::string writeMatter(const ExportJob& job)
{
    TextWriter out = job.writer();
    UniqueNames keys;
    Separator nextBody(",");
    const auto startBody = [&](const std::string& name) -> TextWriter& {
        return out << nextBody() << "\n " << jsonString(keys.take(name)) << ": ";
    };
    out << "{";
    for (const ExportGroup& group : job.groups) {
        const PolygonSet strips = stripsAlong(group.lines);
        const PolygonSet oneWayStrips = stripsAlong(group.oneWayLines);
        if (!strips.empty()) {
            job.warn(group, "Matter has no lines, so each becomes a strip 1 px wide");
        }
        if (!group.polygons.empty() || !strips.empty()) {
            writeMatterBody(startBody(group.name), group, {&group.polygons, &strips}, false);
        }
        if (!oneWayStrips.empty()) {
            job.warn(group, "Matter has no one-way platforms. They are strips 1 px thick in a body marked "
                            "oneWay, which blocks from both sides unless the game lets bodies through");
            writeMatterBody(startBody(group.name + "_one_way"), group, {&oneWayStrips}, true);
        }
    }
    return (out << "}\n").take();
}

} // namespace

ExportFormat matterFormat()
{
    using enum PieceShape;
    return {.name = "matter",
            .title = "Phaser or Matter.js (PhysicsEditor JSON)",
            .extensions = {".json"},
            .shapes = {Convex, Triangles, Rects},
            .limits = {.categories = 32},
            .write = writeMatter};
}

} // namespace tileweld
