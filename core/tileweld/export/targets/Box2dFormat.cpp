#include "tileweld/base/Text.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

constexpr std::string_view box2dTypes = R"(#ifndef TILEWELD_COLLISION_TYPES
#define TILEWELD_COLLISION_TYPES
typedef struct TileweldPoint { float x, y; } TileweldPoint; /* laid out as b2Vec2 */
typedef enum TileweldKind {
    TILEWELD_POLYGON, /* convex and anticlockwise, with 3 to 8 points */
    TILEWELD_LOOP,    /* a closed chain of 4 points or more, solid on its left */
    TILEWELD_CHAIN,   /* an open chain, whose first and last points are ghosts; a line is one for each side */
    TILEWELD_ONE_WAY  /* the same for a platform, which has one side only */
} TileweldKind;
typedef struct TileweldShape { TileweldKind kind; int group, firstPoint, pointCount; } TileweldShape;
typedef struct TileweldGroup { const char* name; unsigned short categoryBits; int isSensor; } TileweldGroup;
typedef struct TileweldCollision {
    const TileweldPoint* points;
    const TileweldShape* shapes;
    const TileweldGroup* groups;
    int shapeCount, groupCount;
    double pixelsPerMeter;
} TileweldCollision;
#endif
)";

/// The header's arrays of points and of shapes, which grow side by side.
struct Box2dTables {
    TextWriter points;
    TextWriter shapes;
    std::size_t pointCount = 0;
    std::size_t shapeCount = 0;

    void add(Box2dKind kind, std::size_t group, std::span<const Point> list)
    {
        constexpr std::array<std::string_view, 4> kindNames{"POLYGON", "LOOP", "CHAIN", "ONE_WAY"};
        (points << "    ").points(list, {"{", "f,", "f}", ", ", true}) << ",\n";
        shapes << "    {TILEWELD_" << kindNames.at(static_cast<std::size_t>(kind)) << ", " << group << ", "
               << pointCount << ", " << list.size() << "},\n";
        pointCount += list.size();
        ++shapeCount;
    }
};

std::string writeBox2d(const ExportJob& job)
{
    Box2dTables tables{job.writer({job.pixelsPerUnit, true}), TextWriter()};
    TextWriter groups;
    for (std::size_t index = 0; index < job.groups.size(); ++index) {
        const ExportGroup& group = job.groups[index];
        forEachBox2dShape(group, job.pixelsPerUnit, [&](Box2dKind kind, std::span<const Point> points) {
            tables.add(kind, index, points);
        });
        groups << "    {" << cString(group.name) << ", " << (std::size_t{1} << group.category) << ", "
               << (group.sensor ? "1" : "0") << "},\n";
    }

    const std::string name = identifierFrom(job.title());
    TextWriter out;
    out << "/* Collision for Box2D 2.4 and 3, in metres with y up. Exported by Tileweld. */\n"
        << "#ifndef TILEWELD_COLLISION_OF_" << name << "\n#define TILEWELD_COLLISION_OF_" << name << "\n\n"
        << box2dTypes << "\n";
    // C has no empty arrays.
    if (!job.groups.empty()) {
        out << "static const TileweldPoint " << name << "_points[] = {\n"
            << tables.points.take() << "};\n"
            << "static const TileweldShape " << name << "_shapes[] = {\n"
            << tables.shapes.take() << "};\n"
            << "static const TileweldGroup " << name << "_groups[] = {\n"
            << groups.take() << "};\n";
    }
    out << "static const TileweldCollision " << name << "_collision = {";
    for (const std::string_view array : {"_points, ", "_shapes, ", "_groups, "}) {
        out << (job.groups.empty() ? "0, " : name + std::string(array));
    }
    return (out << tables.shapeCount << ", " << job.groups.size() << ", " << formatNumber(job.pixelsPerUnit)
                << "};\n\n#endif\n")
        .take();
}

} // namespace

ExportFormat box2dFormat()
{
    using enum PieceShape;
    return {.name = "box2d",
            .title = "Box2D or Chipmunk (C header)",
            .extensions = {".h", ".hpp"},
            .shapes = {Outline, Convex, Triangles, Rects},
            .pixelsPerUnit = 32,
            // The stricter of each limit of 2.4 and 3.
            .limits = {.polygonVertices = 8,
                       .polygonSpacing = 0.02,
                       .cornerHeight = 0.01,
                       .chainEdge = 0.005,
                       .worldSize = 2000,
                       .categories = 16,
                       .hasHollowOutlines = true},
            .write = writeBox2d};
}

} // namespace tileweld
