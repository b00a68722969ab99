#include "tileweld/export/SceneParts.h"

#include "tileweld/base/Limits.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/JsonParts.h"
#include "tileweld/export/Quoting.h"
#include "tileweld/geometry/pieces/Rings.h"

namespace tileweld {
namespace {

double lengthOfPath(std::span<const Point> points)
{
    double length = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        length += distanceBetween(points[index - 1], points[index]);
    }
    return length;
}

Bounds boundsOfShapes(const GroupOutline& part)
{
    Bounds bounds;
    for (const Polygon polygon : part.polygons) {
        bounds.include(boundsOf(polygon.outer()));
    }
    for (const auto* lines : {&part.lines, &part.oneWayLines}) {
        for (const Line& line : *lines) {
            bounds.include(boundsOf(line));
        }
    }
    return bounds;
}

} // namespace

bool coverAllOf(const std::vector<MaterialStretch>& stretches, const GroupOutline& group)
{
    if (stretches.empty()) {
        return false;
    }
    double left = 0;
    for (const Polygon polygon : group.polygons) {
        for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
            const Ring ring = polygon.ring(index);
            left += lengthOfPath(ring) + distanceBetween(ring.back(), ring.front());
        }
    }
    for (const auto* lines : {&group.lines, &group.oneWayLines}) {
        for (const Line& line : *lines) {
            left += lengthOfPath(line);
        }
    }
    for (const MaterialStretch& stretch : stretches) {
        left -= distanceBetween(stretch.edge.from, stretch.edge.to);
    }
    return left < 1;
}

Material wholeSurfaceOf(const ExportGroup& group, const ExportJob& job)
{
    if (!group.hasMaterialAllOver) {
        return {};
    }
    Material whole = job.materials[group.materialStretches.front().material];
    whole.name.clear();
    for (const MaterialStretch& stretch : group.materialStretches) {
        for (const auto figure : {&Material::friction, &Material::restitution}) {
            if (job.materials[stretch.material].*figure != whole.*figure) {
                (whole.*figure).reset();
            }
        }
    }
    return whole;
}

Material wholeSurfaceOf(const ExportObject& object, const ExportJob& job)
{
    Material whole = object.material ? job.materials[*object.material] : Material();
    whole.name.clear();
    return whole;
}

std::map<std::size_t, std::vector<Point>> stretchEndsOf(const ExportGroup& group)
{
    std::map<std::size_t, std::vector<Point>> ends;
    for (const MaterialStretch& stretch : group.materialStretches) {
        std::vector<Point>& points = ends[stretch.material];
        points.insert(points.end(), {stretch.edge.from, stretch.edge.to});
    }
    return ends;
}

void writeJsonMaterials(TextWriter& out, const ExportGroup& group, const ExportJob& job)
{
    Separator nextMaterial(", ");
    out << "[";
    for (const auto& [material, ends] : stretchEndsOf(group)) {
        std::string keys = jsonOfMaterial(job.materials[material]);
        keys.pop_back();
        (out << nextMaterial() << keys << R"(, "segments": [)").points(ends, {"", ",", "", ","}) << "]}";
    }
    out << "]";
}

void writeJsonObjectAlone(TextWriter& out, const ExportObject& object, const ExportJob& job)
{
    ObjectFacts facts = static_cast<const ObjectFacts&>(object);
    facts.material.reset();
    writeJsonFacts(out << "{", facts);
    out << (object.material ? R"(, "material": )" + jsonOfMaterial(job.materials[*object.material]) : "")
        << "}";
}

bool isMovingBody(const ExportObject& object)
{
    return !object.body.empty() && !object.parts.empty() && !object.parts.front().sensor;
}

Point originOf(const ExportObject& object)
{
    Vec2 origin = object.position;
    if (isMovingBody(object) && object.body == "dynamic") {
        const Bounds bounds = boundsOfShapes(object.parts.front());
        origin = Vec2{bounds.left + bounds.right, bounds.top + bounds.bottom} * 0.5;
    }
    // Then the way to any point of a shape fits a coordinate.
    constexpr double farthest = limits::coordinatePx - 1;
    return toLattice(
        Vec2{std::clamp(origin.x, -farthest, farthest), std::clamp(origin.y, -farthest, farthest)});
}

double nodeRotationOf(const ExportObject& object)
{
    return object.parts.empty() ? object.rotation : 0;
}

std::pair<std::string, std::string> quaternionOfTurn(double degrees)
{
    const Vec2 half = Transform::rotation(degrees / 2).xAxis;
    return {roundedNumber(-half.y), roundedNumber(half.x)};
}

std::string roundedNumber(double value)
{
    constexpr double billionths = 1e9;
    return formatNumber(std::round(value * billionths) / billionths);
}

ExportGroup seenFrom(Point origin, const ExportGroup& part)
{
    const auto shifted = [origin](std::span<const Point> points) {
        Line result;
        for (const Point point : points) {
            result.push_back(point - origin);
        }
        return result;
    };
    ExportGroup local = part;
    local.polygons = {};
    for (const Polygon polygon : part.polygons) {
        local.polygons.addPolygon(shifted(polygon.outer()));
        for (std::size_t index = 0; index < polygon.holeCount(); ++index) {
            local.polygons.addHole(shifted(polygon.hole(index)));
        }
    }
    std::ranges::transform(part.lines, local.lines.begin(), shifted);
    std::ranges::transform(part.oneWayLines, local.oneWayLines.begin(), shifted);
    return local;
}

std::vector<std::string> nodeNamesOf(const std::vector<ExportObject>& objects,
                                     std::string (*spell)(std::string_view))
{
    std::map<std::string, int> uses;
    for (const ExportObject& object : objects) {
        uses[spell(object.name)] += object.name.empty() ? 0 : 1;
    }
    UniqueNames unique;
    std::vector<std::string> names;
    for (const ExportObject& object : objects) {
        const std::string kind = object.className.empty() ? "object" : object.className;
        const std::string stem = spell(object.name.empty() ? kind : object.name);
        const bool isItsOwn = !object.name.empty() && uses[stem] == 1;
        names.push_back(unique.take(isItsOwn ? stem : stem + '_' + std::to_string(object.id)));
    }
    return names;
}

} // namespace tileweld
