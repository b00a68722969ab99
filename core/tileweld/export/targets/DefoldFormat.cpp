#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

/// Its data are half of its width, height and depth.
void writeDefoldBox(TextWriter& shape, TextWriter& data, const Bounds& box)
{
    (shape << "  shapes { shape_type: TYPE_BOX position { x: ").length((box.left + box.right) / 2) << " y: ";
    shape.length(-(box.top + box.bottom) / 2) << " z: 0 }";
    ((data << "  data: ").length(box.width() / 2) << " data: ").length(box.height() / 2) << " data: 10\n";
}

/// A collision object, which has one group and either blocks or senses.
struct DefoldObject {
    std::string group;
    bool sensor = false;
    PolygonSet hulls;

    void add(const PolygonSet& pieces)
    {
        for (const Polygon piece : pieces) {
            hulls.addPolygon(piece.outer());
        }
    }

    void addWithLines(const ExportGroup& source, const ExportJob& job)
    {
        add(source.polygons);
        add(stripsAlong(source.lines));
        if (!source.lines.empty()) {
            job.warn(source, "Defold has no lines, so each becomes a strip 1 px wide");
        }
    }

    std::string text(const ExportJob& job) const
    {
        TextWriter out({job.pixelsPerUnit});
        out << "type: COLLISION_OBJECT_TYPE_" << (sensor ? "TRIGGER" : "STATIC")
            << "\nmass: 0.0\nfriction: 0.1\nrestitution: 0.0\ngroup: " << cString(group)
            << "\nmask: \"default\"\nembedded_collision_shape {\n";
        // Defold's editor can show boxes, but not embedded hulls.
        const auto isBox = [&job](Ring piece) {
            return job.options.shape == PieceShape::Rects && isAxisRectangle(piece);
        };
        TextWriter data({job.pixelsPerUnit, true}, hulls.pointCount());
        std::size_t index = 0; // Like `count`, in floats.
        for (const Polygon hull : hulls) {
            std::size_t count = 3;
            if (isBox(hull.outer())) {
                writeDefoldBox(out, data, boundsOf(hull.outer()));
            } else {
                count *= hull.outer().size();
                out << "  shapes { shape_type: TYPE_HULL position { x: 0 y: 0 z: 0 }";
                data.points(hull.outer(), {"  data: ", " data: ", " data: 0\n", ""});
            }
            out << " rotation { x: 0 y: 0 z: 0 w: 1 } index: " << index << " count: " << count << " }\n";
            index += count;
        }
        return (out << data.take() << "}\n").take();
    }
};

std::string writeDefoldCollisionObject(const ExportJob& job)
{
    const std::string advice = "; a .go file holds a collision object for each";
    const auto rank = [](const ExportGroup& group) {
        return std::pair{group.sensor, group.name != defaultGroup};
    };
    const auto main = std::ranges::min_element(job.groups, {}, rank);
    if (main == job.groups.end()) {
        return DefoldObject{std::string(defaultGroup)}.text(job);
    }
    DefoldObject object{main->name, main->sensor};
    for (const ExportGroup& group : job.groups) {
        if (group.sensor != object.sensor) {
            job.warn(group, "a collision object that blocks cannot also sense, so this is left out" + advice);
            continue;
        }
        if (group.name != object.group) {
            job.warn(group,
                     "a collision object has one group, so this joins " + inQuotes(object.group) + advice);
        }
        if (!group.oneWayLines.empty()) {
            job.warn(group,
                     "Defold has no one-way platforms, so they are left out; a .go file keeps them in a "
                     "group of their own");
        }
        object.addWithLines(group, job);
    }
    return object.text(job);
}

std::string writeDefoldGameObject(const ExportJob& job)
{
    TextWriter out;
    UniqueNames ids;
    const auto embed = [&](const DefoldObject& object) {
        if (object.hulls.empty()) {
            return;
        }
        out << "embedded_components {\n  id: \"" << ids.take(identifierFrom(object.group))
            << "\"\n  type: \"collisionobject\"\n  data:";
        // Adjacent strings join, so each line of the component can have a line of the file.
        const std::string data = object.text(job);
        for (std::size_t start = 0, end = 0; start < data.size(); start = end) {
            end = data.find('\n', start) + 1;
            out << "\n  " << cString(data.substr(start, end - start));
        }
        out << "\n}\n";
    };
    for (const ExportGroup& group : job.groups) {
        DefoldObject object{group.name, group.sensor};
        object.addWithLines(group, job);
        embed(object);
        embed({group.name + "_one_way", group.sensor, stripsAlong(group.oneWayLines)});
        if (!group.oneWayLines.empty()) {
            job.warn(group, "Defold has no one-way platforms. They are strips 1 px thick in the group " +
                                inQuotes(group.name + "_one_way") + ", for the game to switch on and off");
        }
    }
    return out.take();
}

std::string writeDefold(const ExportJob& job)
{
    const bool isGameObject = asciiLowercase(toUtf8(job.options.file.extension())) == ".go";
    return isGameObject ? writeDefoldGameObject(job) : writeDefoldCollisionObject(job);
}

} // namespace

ExportFormat defoldFormat()
{
    using enum PieceShape;
    return {.name = "defold",
            .title = "Defold collision object",
            .extensions = {".collisionobject", ".go"},
            .shapes = {Convex, Triangles, Rects},
            // Defold passes hulls to Box2D unchecked. These keep them sound at its usual scale of 0.02.
            .limits = {.polygonVertices = 8, .polygonSpacing = 0.125, .cornerHeight = 0.05},
            .write = writeDefold};
}

} // namespace tileweld
