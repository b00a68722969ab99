#include "tileweld/base/Text.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/formats/files/Unicode.h"

#include <charconv>

namespace tileweld {
namespace {

// Members are only ever added at the end, where a header that lacks them leaves zeros, which mean none.
constexpr std::string_view box2dTypes = R"(#ifndef TILEWELD_COLLISION_TYPES
#define TILEWELD_COLLISION_TYPES 2
typedef struct TileweldPoint { float x, y; } TileweldPoint; /* laid out as b2Vec2 */
typedef enum TileweldKind {
    TILEWELD_POLYGON, /* convex and anticlockwise, with 3 to 8 points */
    TILEWELD_LOOP,    /* a closed chain of 4 points or more, solid on its left */
    TILEWELD_CHAIN,   /* an open chain, whose first and last points are ghosts; a line is one for each side */
    TILEWELD_ONE_WAY  /* the same for a platform, which has one side only */
} TileweldKind;
typedef enum TileweldBody { TILEWELD_STATIC, TILEWELD_KINEMATIC, TILEWELD_DYNAMIC } TileweldBody;
typedef struct TileweldMaterial { const char* name; float friction, restitution; } TileweldMaterial; /* -1 if unset */
/* A member is called "outer.inner", and an item "list.0". `number` is 1 for true, and an id for an object. */
typedef struct TileweldProperty { const char* name; const char* text; double number; } TileweldProperty;
typedef struct TileweldObject {
    int id;
    const char *name, *className, *layer, *level; /* in a world, each level has ids of its own */
    double x, y, width, height, rotation; /* degrees clockwise, by which its shapes are turned already */
    TileweldBody body;                    /* the shapes of one that moves are relative to x and y */
    int firstShape, shapeCount;
    const TileweldProperty* properties;
    int propertyCount;
} TileweldObject;
typedef struct TileweldShape {
    TileweldKind kind;
    int group, firstPoint, pointCount;
    const TileweldObject* object; /* null unless it belongs to a trigger or a body */
} TileweldShape;
typedef struct TileweldGroup { const char* name; unsigned short categoryBits; int isSensor; } TileweldGroup;
typedef struct TileweldCollision {
    const TileweldPoint* points;
    const TileweldShape* shapes; /* those of moving bodies follow the first shapeCount */
    const TileweldGroup* groups;
    int shapeCount, groupCount;
    double pixelsPerMeter;
    const int* pointMaterials; /* of the edge that starts at each point; null if there are no materials */
    const TileweldMaterial* materials; /* the first stands for none */
    const TileweldObject* objects;
    int materialCount, objectCount;
} TileweldCollision;
#elif TILEWELD_COLLISION_TYPES + 0 != 2
#error "Another version of Tileweld exported a header that is included before this one. Export both again."
#endif
)";

std::string hexDigitsOf(std::uint64_t value)
{
    std::array<char, 16> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr};
}

/// Spells out what identifierFrom() would lose of a name that is not plain ASCII.
std::string symbolOfLevel(std::string_view name)
{
    const bool hasLetters =
        identifierFrom(name) != "unnamed" || name.find("unnamed") != std::string_view::npos;
    std::string spelled;
    while (!name.empty()) {
        const auto [code, bytes] = takeCodePoint(name);
        if (code < 0x80 && hasLetters) {
            spelled += bytes;
        } else {
            spelled += "_u" + hexDigitsOf(code) + '_';
        }
    }
    return identifierFrom(spelled);
}

double numberOfProperty(const Property& property)
{
    if (const auto* number = property.as<double>()) {
        return std::isfinite(*number) ? *number : 0;
    }
    if (const auto* whole = property.as<std::int64_t>()) {
        return static_cast<double>(*whole);
    }
    if (const auto* object = property.as<ObjectValue>()) {
        return object->id;
    }
    const auto* flag = property.as<bool>();
    return flag != nullptr && *flag ? 1 : 0;
}

/// One of the header's arrays.
struct CArray {
    std::string_view type;
    std::string name;
    TextWriter rows;
    std::size_t count = 0;

    TextWriter& addRow()
    {
        ++count;
        return rows << "    {";
    }
    /// C has no empty arrays.
    std::string address() const { return count > 0 ? name : "0"; }
};

class Box2dHeader {
public:
    Box2dHeader(const ExportJob& job, const std::string& symbol)
        : m_job(&job), m_maker(job.groups, job.options), m_symbol(symbol),
          m_points{"TileweldPoint", symbol + "_points", job.writer({job.pixelsPerUnit, true})},
          m_pointMaterials{"int", symbol + "_pointMaterials", TextWriter()},
          m_materials{"TileweldMaterial", symbol + "_materials", TextWriter()},
          m_properties{"TileweldProperty", symbol + "_properties", TextWriter()},
          m_objects{"TileweldObject", symbol + "_objects", TextWriter({job.pixelsPerUnit})},
          m_shapes{"TileweldShape", symbol + "_shapes", TextWriter()},
          m_groups{"TileweldGroup", symbol + "_groups", TextWriter()}
    {
    }

    std::string definitions()
    {
        for (const ExportGroup& group : m_job->groups) {
            Progress::report(m_job->progress, 1);
            m_maker.forEachOf(group, [&](const Box2dShape& shape) { addShape(shape, m_groups.count, "0"); });
            m_groups.addRow() << cString(group.name) << ", " << (std::size_t{1} << group.category) << ", "
                              << (group.sensor ? "1" : "0") << "},\n";
        }
        std::vector<ShapeRange> ranges(m_job->objects.size());
        addShapesOfObjects(false, ranges);
        const std::size_t fixedCount = m_shapes.count;
        addShapesOfObjects(true, ranges);
        for (std::size_t index = 0; index < ranges.size(); ++index) {
            addObject(m_job->objects[index], ranges[index]);
        }
        addMaterial({});
        for (const Material& material : m_job->materials) {
            addMaterial(material);
        }

        TextWriter out;
        for (CArray* array :
             {&m_points, &m_pointMaterials, &m_materials, &m_properties, &m_objects, &m_shapes, &m_groups}) {
            if (array->count > 0) {
                out << "static const " << array->type << " " << array->name << "[] = {\n"
                    << array->rows.take() << "};\n";
            }
        }
        out << "static const TileweldCollision " << m_symbol << "_collision = {" << m_points.address() << ", "
            << m_shapes.address() << ", " << m_groups.address() << ", " << fixedCount << ", "
            << m_groups.count << ", " << formatNumber(m_job->pixelsPerUnit) << ",\n    "
            << m_pointMaterials.address() << ", " << m_materials.address() << ", " << m_objects.address()
            << ", " << m_materials.count << ", " << m_objects.count << "};\n";
        return out.take();
    }

private:
    struct ShapeRange {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    void addShape(const Box2dShape& shape, std::size_t group, const std::string& object)
    {
        constexpr std::array<std::string_view, 4> kindNames{"POLYGON", "LOOP", "CHAIN", "ONE_WAY"};
        const std::size_t count = shape.points.size();
        m_shapes.addRow() << "TILEWELD_" << kindNames.at(static_cast<std::size_t>(shape.kind)) << ", "
                          << group << ", " << m_points.count << ", " << count << ", " << object << "},\n";
        (m_points.rows << "    ").points(shape.points, {"{", "f,", "f}", ", ", true}) << ",\n";
        m_points.count += count;
        if (!m_job->materials.empty()) {
            m_pointMaterials.rows << "    ";
            // The points are reversed, so each edge starts at what was its end.
            for (std::size_t index = 0; index < count; ++index) {
                const bool isLastGhost = index + 1 == count && shape.kind != Box2dKind::Loop;
                m_pointMaterials.rows << shape.materials[isLastGhost ? 0 : (2 * count - 2 - index) % count]
                                      << ",";
            }
            m_pointMaterials.rows << "\n";
            m_pointMaterials.count += count;
        }
    }

    void addShapesOfObjects(bool moving, std::vector<ShapeRange>& ranges)
    {
        const std::vector<ExportGroup>& groups = m_job->groups;
        for (std::size_t index = 0; index < ranges.size(); ++index) {
            const ExportObject& object = m_job->objects[index];
            if (object.body.empty() == moving) {
                continue;
            }
            const std::size_t first = m_shapes.count;
            for (const ExportGroup& part : object.parts) {
                const auto group = std::ranges::lower_bound(groups, part.name, {}, &ExportGroup::name);
                m_maker.forEachOf(object, part, [&](const Box2dShape& shape) {
                    addShape(shape, static_cast<std::size_t>(group - groups.begin()),
                             m_objects.name + " + " + std::to_string(index));
                });
            }
            ranges[index] = {first, m_shapes.count - first};
        }
    }

    void addObject(const ExportObject& object, ShapeRange shapes)
    {
        const std::size_t firstProperty = m_properties.count;
        for (const Property& property : object.properties) {
            addProperty(property.name, property);
        }
        TextWriter& out = m_objects.addRow();
        out << std::to_string(object.id) << ", " << cString(object.name) << ", " << cString(object.className)
            << ", " << cString(object.layer) << ", " << cString(object.level) << ", ";
        for (const double pixels : {object.position.x, 0 - object.position.y, object.size.x, object.size.y}) {
            out.length(pixels) << ", ";
        }
        const std::string_view moving = object.body == "dynamic" ? "DYNAMIC" : "KINEMATIC";
        const std::size_t propertyCount = m_properties.count - firstProperty;
        out << floatText(object.rotation) << ", TILEWELD_" << (object.body.empty() ? "STATIC" : moving)
            << ", " << shapes.first << ", " << shapes.count << ", "
            << (propertyCount > 0 ? m_properties.name + " + " + std::to_string(firstProperty) : "0") << ", "
            << propertyCount << "},\n";
    }

    void addProperty(const std::string& name, const Property& property)
    {
        const bool isList = property.as<ListValue>() != nullptr;
        if (!isList && property.as<ClassValue>() == nullptr) {
            m_properties.addRow() << cString(name) << ", " << cString(property.text()) << ", "
                                  << floatText(numberOfProperty(property)) << "},\n";
        }
        std::size_t index = 0;
        for (const Property& member : property.members()) {
            addProperty(name + '.' + (isList ? std::to_string(index++) : member.name), member);
        }
    }

    void addMaterial(const Material& material)
    {
        const auto asFloat = [](std::optional<double> value) {
            constexpr double most = 1e30;
            return floatText(std::min(value.value_or(-1), most)) + 'f';
        };
        m_materials.addRow() << cString(material.name) << ", " << asFloat(material.friction) << ", "
                             << asFloat(material.restitution) << "},\n";
    }

    const ExportJob* m_job;
    Box2dShapes m_maker;
    std::string m_symbol;
    CArray m_points;
    CArray m_pointMaterials;
    CArray m_materials;
    CArray m_properties;
    CArray m_objects;
    CArray m_shapes;
    CArray m_groups;
};

std::string writeBox2d(const ExportJob& job)
{
    const std::string symbol = symbolOfLevel(job.title());
    const std::string definitions = Box2dHeader(job, symbol).definitions();
    const std::string guard = "TILEWELD_COLLISION_OF_" + symbol;
    // Short enough for any preprocessor's signed numbers.
    const std::string fingerprint = "0x" + hexDigitsOf(stableHashOf(definitions) >> 1);
    TextWriter out;
    out << "/* Collision for Box2D 2.4 and 3, in metres with y up. Exported by Tileweld. */\n"
        << "#ifndef " << guard << "\n#define " << guard << " " << fingerprint << "\n\n"
        << box2dTypes << "\n"
        << definitions << "\n#elif " << guard << " + 0 != " << fingerprint
        << "\n#error \"Two different levels are called " << symbol
        << ". Export one of them with another --name.\"\n#endif\n";
    return out.take();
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
            .holdsChains = true,
            .limits = box2dLimits,
            .write = writeBox2d};
}

} // namespace tileweld
