#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/BoxCover.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/export/SceneParts.h"

#include <numbers>
#include <utility>

namespace tileweld {
namespace {

// In Defold's units, at its usual physics scale of 0.02.
constexpr double defoldSkin = 0.5; ///< What its Box2D puts around every polygon.
constexpr double defoldThinnest = 0.125;

void writeDefoldPlace(TextWriter& out, Vec2 position, double rotation)
{
    const auto [z, w] = quaternionOfTurn(rotation);
    (out << "position { x: ").length(position.x) << " y: ";
    out.length(-position.y) << " z: 0 } rotation { x: 0 y: 0 z: " << z << " w: " << w << " }";
}

/// Adjacent strings join, so each line of an embedded file can have a line of its own.
void writeDefoldData(TextWriter& out, const std::string& data)
{
    out << "  data:" << (data.empty() ? " \"\"" : "");
    for (std::size_t start = 0, end = 0; start < data.size(); start = end) {
        end = data.find('\n', start) + 1;
        out << "\n  " << cString(data.substr(start, end - start));
    }
    out << "\n";
}

/// A collision object, which has one group and one type. Its shapes are either boxes or hulls.
struct DefoldObject {
    std::string group;
    std::string_view type;
    Material surface;
    std::vector<TurnedBox> boxes;
    PolygonSet hulls;

    bool isEmpty() const { return boxes.empty() && hulls.empty(); }

    void addStrips(const std::vector<Line>& lines, PieceShape shape)
    {
        for (const Polygon strip : stripsAlong(lines)) {
            const Ring ring = strip.outer();
            const std::array corners{toPixels(ring[0]), toPixels(ring[1]), toPixels(ring[2]),
                                     toPixels(ring[3])};
            if (shape == PieceShape::Rects) {
                boxes.push_back(TurnedBox::around(corners, corners[0], corners[1]));
            } else {
                hulls.addPolygon(ring);
            }
        }
    }

    void addWithLines(const ExportGroup& source, const ExportJob& job)
    {
        if (source.shape == PieceShape::Rects) {
            std::ranges::copy(boxesCovering(source.polygons, defoldSkin * job.pixelsPerUnit, job.progress),
                              std::back_inserter(boxes));
        } else {
            for (const Polygon piece : source.polygons) {
                hulls.addPolygon(piece.outer());
            }
        }
        addStrips(source.lines, source.shape);
        if (!source.lines.empty()) {
            job.warn(source, "Defold has no lines, so each becomes a strip 1 px wide");
        }
    }

    std::string text(const ExportJob& job, std::string_view mask = "mask: \"default\"\n") const
    {
        TextWriter out({job.pixelsPerUnit});
        const bool isDynamic = type == "DYNAMIC";
        out << "type: COLLISION_OBJECT_TYPE_" << type << "\nmass: " << (isDynamic ? "1.0" : "0.0")
            << "\nfriction: " << formatNumber(surface.friction.value_or(0.1))
            << "\nrestitution: " << (surface.restitution ? formatNumber(*surface.restitution) : "0.0")
            << "\ngroup: " << cString(group) << "\n"
            << mask << (isDynamic ? "mask: " + cString(defaultGroup) + '\n' : "")
            << "embedded_collision_shape {\n";
        TextWriter data({job.pixelsPerUnit, true}, hulls.pointCount());
        std::size_t index = 0; // Like the count, in floats.
        const auto addShape = [&](std::string_view kind, Vec2 position, double rotation, std::size_t count) {
            writeDefoldPlace(out << "  shapes { shape_type: TYPE_" << kind << " ", position, rotation);
            out << " index: " << index << " count: " << count << " }\n";
            index += count;
        };
        for (TurnedBox box : boxes) {
            box.widenTo(defoldThinnest * job.pixelsPerUnit);
            addShape("BOX", box.centre(), std::atan2(box.axis.y, box.axis.x) * 180 / std::numbers::pi, 3);
            // Half of its width, height and depth.
            (data << "  data: ").length(box.reach.width() / 2) << " data: ";
            data.length(box.reach.height() / 2) << " data: 10\n";
        }
        for (const Polygon hull : hulls) {
            addShape("HULL", {}, 0, 3 * hull.outer().size());
            data.points(hull.outer(), {"  data: ", " data: ", " data: 0\n", ""});
        }
        return (out << data.take() << "}\n").take();
    }
};

std::string_view fixedDefoldType(const ExportGroup& group)
{
    return group.sensor ? "TRIGGER" : "STATIC";
}

std::string writeDefoldCollisionObject(const ExportJob& job)
{
    const std::string advice = "; a .go file holds a collision object for each";
    std::vector<const ExportGroup*> fixed;
    for (const ExportGroup& group : job.groups) {
        if (!group.isEmpty()) {
            fixed.push_back(&group);
        }
    }
    for (const ExportObject& object : job.objects) {
        for (const ExportGroup& part : object.parts) {
            if (object.body.empty()) {
                fixed.push_back(&part);
            } else {
                job.warn(part, "a collision object is one body, so those that move are left out; a "
                               ".collection file has a game object for each");
            }
        }
    }
    std::ranges::stable_sort(fixed, {}, [](const ExportGroup* group) {
        return std::pair{group->sensor, group->name != defaultGroup};
    });
    DefoldObject object{std::string(defaultGroup), "STATIC"};
    for (const ExportGroup* group : fixed) {
        if (group == fixed.front()) {
            object = {group->name, fixedDefoldType(*group), wholeSurfaceOf(*group, job)};
        } else if (fixedDefoldType(*group) != object.type) {
            job.warn(*group,
                     "a collision object that blocks cannot also sense, so this is left out" + advice);
            continue;
        } else if (group->name != object.group) {
            job.warn(*group,
                     "a collision object has one group, so this joins " + inQuotes(object.group) + advice);
        }
        if (!group->oneWayLines.empty()) {
            job.warn(*group,
                     "Defold has no one-way platforms, so they are left out; a .go file keeps them in a "
                     "group of their own");
        }
        object.addWithLines(*group, job);
    }
    if (object.isEmpty()) {
        job.warnings.push_back({.cause =
                                    "Defold refuses a collision object without shapes, so this one has a "
                                    "small box that collides with nothing"});
        object.boxes.push_back({{1, 0}, {0, 0, 1, 1}});
        return object.text(job, "");
    }
    return object.text(job);
}

/// The components of one game object.
class DefoldComponents {
public:
    explicit DefoldComponents(const ExportJob& job) : m_job(&job) {}

    void addGroups()
    {
        for (const ExportGroup& group : m_job->groups) {
            add(group, group.name, fixedDefoldType(group), wholeSurfaceOf(group, *m_job));
        }
    }

    void add(const ExportGroup& group, const std::string& name, std::string_view type,
             const Material& surface)
    {
        DefoldObject object{group.name, type, surface};
        object.addWithLines(group, *m_job);
        embed(object, name);
        DefoldObject platforms{group.name + "_one_way", type, surface};
        platforms.addStrips(group.oneWayLines, group.shape);
        embed(platforms, name + "_one_way");
        if (!platforms.isEmpty()) {
            m_job->warn(group, "Defold has no one-way platforms. They are strips 1 px thick in the group " +
                                   inQuotes(platforms.group) + ", for the game to switch on and off");
        }
    }

    std::string take() { return m_out.take(); }

private:
    void embed(DefoldObject object, const std::string& name)
    {
        if (object.isEmpty()) {
            return;
        }
        // Each dynamic component would move the game object its own way.
        if (object.type == "DYNAMIC" && std::exchange(m_isDynamic, true)) {
            object.type = "KINEMATIC";
        }
        m_out << "embedded_components {\n  id: \"" << m_ids.take(identifierFrom(name))
              << "\"\n  type: \"collisionobject\"\n";
        writeDefoldData(m_out, object.text(*m_job));
        m_out << "}\n";
    }

    const ExportJob* m_job;
    TextWriter m_out;
    UniqueNames m_ids;
    bool m_isDynamic = false;
};

std::string writeDefoldGameObject(const ExportJob& job)
{
    DefoldComponents components(job);
    components.addGroups();
    const std::vector<std::string> names = nodeNamesOf(job.objects, identifierFrom);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const ExportObject& object = job.objects[index];
        for (const ExportGroup& part : object.parts) {
            components.add(part, names[index], fixedDefoldType(part), wholeSurfaceOf(object, job));
            if (!object.body.empty()) {
                job.warn(part, "a game object moves only as a whole, so its bodies stay where they are; a "
                               ".collection file has a game object for each");
            }
        }
    }
    return components.take();
}

std::string writeDefoldCollection(const ExportJob& job)
{
    TextWriter out({job.pixelsPerUnit});
    UniqueNames ids;
    const auto addInstance = [&](const std::string& name, DefoldComponents& components, Point origin,
                                 double rotation) {
        writeDefoldData(out << "embedded_instances {\n  id: \"" << ids.take(name) << "\"\n",
                        components.take());
        writeDefoldPlace(out << "  ", toPixels(origin), rotation);
        out << "\n}\n";
    };
    // The name is part of a URL, where `:`, `/` and `#` have meanings.
    std::string name = job.title();
    std::ranges::replace_if(
        name, [](char letter) { return letter == ':' || letter == '/' || letter == '#'; }, '_');
    out << "name: " << cString(name) << "\nscale_along_z: 0\n";
    DefoldComponents level(job);
    level.addGroups();
    addInstance("collision", level, {0, 0}, 0);
    const std::vector<std::string> names = nodeNamesOf(job.objects, identifierFrom);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const ExportObject& object = job.objects[index];
        const Point origin = originOf(object);
        const std::string_view bodyType = object.body == "dynamic" ? "DYNAMIC" : "KINEMATIC";
        DefoldComponents components(job);
        for (const ExportGroup& part : object.parts) {
            components.add(seenFrom(origin, part), part.name, part.sensor ? "TRIGGER" : bodyType,
                           wholeSurfaceOf(object, job));
        }
        addInstance(names[index], components, origin, nodeRotationOf(object));
    }
    return out.take();
}

std::string writeDefold(const ExportJob& job)
{
    if (job.options.shape.value_or(PieceShape::Rects) != PieceShape::Rects) {
        job.warnings.push_back({.cause =
                                    "Defold's editor cannot load hulls, only its command-line builder can; "
                                    "the shape rects writes boxes, which both take"});
    }
    constexpr std::size_t mostGroups = 16;
    if (job.groups.size() > mostGroups) {
        job.warnings.push_back({.cause = "Defold tells at most 16 groups apart, and this level has " +
                                         std::to_string(job.groups.size())});
    }
    const std::string extension = asciiLowercase(toUtf8(job.options.file.extension()));
    const auto write = extension == ".collection" ? writeDefoldCollection
                       : extension == ".go"       ? writeDefoldGameObject
                                                  : writeDefoldCollisionObject;
    return "# " + std::string(exportMarker) + ".\n" + write(job);
}

} // namespace

ExportFormat defoldFormat()
{
    using enum PieceShape;
    return {.name = "defold",
            .title = "Defold collision object",
            .extensions = {".collisionobject", ".go", ".collection"},
            .shapes = {Rects, Convex, Triangles},
            // Defold passes hulls to Box2D unchecked, and these keep them sound.
            .limits = {.polygonVertices = 8,
                       .polygonSpacing = defoldThinnest,
                       .cornerHeight = 0.05,
                       .turnsRectsIntoBoxes = true},
            .write = writeDefold};
}

} // namespace tileweld
