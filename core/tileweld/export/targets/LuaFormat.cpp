#include "tileweld/base/Text.h"
#include "tileweld/export/Box2dShapes.h"
#include "tileweld/export/ExportJob.h"
#include "tileweld/export/Quoting.h"

namespace tileweld {
namespace {

constexpr std::string_view luaPreamble =
    R"(-- Collision for LÖVE, in pixels with y down. Exported by Tileweld.

-- LuaJIT allows 65,536 tables in one function, so long lists come in batches.
local function join(batches)
  local all = {}
  for _, batch in ipairs(batches) do
    for _, points in ipairs(batch()) do all[#all + 1] = points end
  end
  return all
end

)";

struct LuaPoints {
    Line points;
    std::string keys; ///< What follows the numbers in their table.
};

void writeLuaLists(TextWriter& out, std::string_view key, const std::vector<LuaPoints>& lists)
{
    constexpr std::size_t batchSize = 10000;
    const bool isBatched = lists.size() > batchSize;
    out << "    " << key << (isBatched ? " = join{function() return {" : " = {");
    for (std::size_t index = 0; index < lists.size(); ++index) {
        if (index > 0 && index % batchSize == 0) {
            out << "} end, function() return {";
        }
        (out << "\n      {").points(lists[index].points, {"", ",", "", ", "}) << lists[index].keys << "},";
    }
    out << (isBatched ? "} end},\n" : "},\n");
}

/// Has each ring and line whole, and beside them the chains that take the place of some.
class LuaGroup {
public:
    /// `shift` moves the group's own points to where its shapes are.
    LuaGroup(const ExportGroup& group, Point shift) : m_group(&group), m_shift(shift) {}

    void add(const Box2dShape& whole)
    {
        for (Box2dShape& shape : splitByMaterial(whole)) {
            const MaterialNumber material = shape.materials.front();
            const std::string keys = material > 0 ? ", material = " + std::to_string(material) : "";
            if (shape.kind == Box2dKind::Polygon || shape.kind == Box2dKind::Loop) {
                m_keysOfUncut.emplace(shape.source, keys);
            } else {
                m_chains.push_back({std::move(shape.points),
                                    keys + (shape.kind == Box2dKind::OneWay ? ", oneWay = true" : "")});
            }
        }
    }

    void write(TextWriter& out, std::string_view moreKeys) const
    {
        std::vector<LuaPoints> rings;
        for (const Polygon polygon : m_group->polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                const auto uncut = m_keysOfUncut.find(polygon.ring(index).data());
                rings.push_back({shifted(polygon.ring(index)),
                                 uncut != m_keysOfUncut.end() ? uncut->second : ", cut = true"});
            }
        }
        const std::vector<LuaPoints> none;
        out << "  function() return {{\n    name = " << luaString(m_group->name)
            << ", category = " << std::to_string(m_group->category + 1)
            << ", sensor = " << boolText(m_group->sensor) << ",\n";
        writeLuaLists(out, "loops", isConvex(m_group->shape) ? none : rings);
        writeLuaLists(out, "polygons", isConvex(m_group->shape) ? rings : none);
        writeLuaLists(out, "lines", shiftedLines(m_group->lines));
        writeLuaLists(out, "oneWayLines", shiftedLines(m_group->oneWayLines));
        writeLuaLists(out, "chains", m_chains);
        out << moreKeys << "  }} end,\n";
    }

private:
    Line shifted(std::span<const Point> points) const
    {
        Line line(points.size());
        std::ranges::transform(points, line.begin(), [this](Point point) { return point + m_shift; });
        return line;
    }

    std::vector<LuaPoints> shiftedLines(const std::vector<Line>& lines) const
    {
        std::vector<LuaPoints> lists(lines.size());
        std::ranges::transform(lines, lists.begin(),
                               [this](const Line& line) { return LuaPoints{shifted(line), ""}; });
        return lists;
    }

    const ExportGroup* m_group;
    Point m_shift;
    std::map<const Point*, std::string> m_keysOfUncut; ///< By Box2dShape::source.
    std::vector<LuaPoints> m_chains;
};

std::string luaTableOf(const Properties& properties, bool isList);

std::string luaValueOf(const Property& property)
{
    if (const bool isList = property.as<ListValue>() != nullptr;
        isList || property.as<ClassValue>() != nullptr) {
        return luaTableOf(property.members(), isList);
    }
    if (const auto* flag = property.as<bool>()) {
        return std::string(boolText(*flag));
    }
    const auto* number = property.as<double>();
    const bool isNumber = (number != nullptr && std::isfinite(*number)) ||
                          property.as<std::int64_t>() != nullptr || property.as<ObjectValue>() != nullptr;
    return isNumber ? property.text() : luaString(property.text());
}

std::string luaTableOf(const Properties& properties, bool isList)
{
    TextWriter out;
    Separator next(", ");
    for (const Property& property : properties) {
        out << next() << (isList ? "" : '[' + luaString(property.name) + "] = ") << luaValueOf(property);
    }
    return '{' + out.take() + '}';
}

/// The parts of either the objects that move or those that do not, as entries of a list of groups.
void writeLuaParts(TextWriter& out, const ExportJob& job, const Box2dShapes& shapes, bool moving)
{
    for (std::size_t index = 0; index < job.objects.size(); ++index) {
        const ExportObject& object = job.objects[index];
        if (object.body.empty() == moving) {
            continue;
        }
        for (const ExportGroup& part : object.parts) {
            LuaGroup entry(part, Point{0, 0} - Box2dShapes::originOf(object));
            shapes.forEachOf(object, part, [&](const Box2dShape& shape) { entry.add(shape); });
            entry.write(out, "    object = " + std::to_string(index + 1) + ",\n");
        }
    }
}

void writeLuaObject(TextWriter& out, const ExportObject& object)
{
    out << "  function() return {{id = " << std::to_string(object.id) << ", name = " << luaString(object.name)
        << ", class = " << luaString(object.className) << ", layer = " << luaString(object.layer)
        << (object.level.empty() ? "" : ", level = " + luaString(object.level));
    (out << ",\n    x = ").length(object.position.x);
    (out << ", y = ").length(object.position.y);
    (out << ", width = ").length(object.size.x);
    (out << ", height = ").length(object.size.y);
    out << ", rotation = " << formatNumber(object.rotation)
        << (object.body.empty() ? "" : ", body = " + luaString(object.body))
        << ",\n    properties = " << luaTableOf(object.properties, false) << "}} end,\n";
}

std::string writeLua(const ExportJob& job)
{
    const Box2dShapes shapes(job.groups, job.options);
    // LÖVE takes pixels, and divides them by its meter itself.
    TextWriter out = job.writer({});
    out << luaPreamble << "return {meter = " << formatNumber(job.pixelsPerUnit) << ", groups = join{\n";
    for (const ExportGroup& group : job.groups) {
        Progress::report(job.progress, 1);
        if (!group.isEmpty()) {
            LuaGroup entry(group, {0, 0});
            shapes.forEachOf(group, [&](const Box2dShape& shape) { entry.add(shape); });
            entry.write(out, "");
        }
    }
    writeLuaParts(out, job, shapes, false);
    writeLuaParts(out << "}, movingGroups = join{\n", job, shapes, true);
    out << "}, objects = join{\n";
    for (const ExportObject& object : job.objects) {
        writeLuaObject(out, object);
    }
    out << "}, materials = {\n";
    for (const auto& [name, friction, restitution] : job.materials) {
        out << "  {name = " << luaString(name) << (friction ? ", friction = " + formatNumber(*friction) : "")
            << (restitution ? ", restitution = " + formatNumber(*restitution) : "") << "},\n";
    }
    return (out << "}}\n").take();
}

} // namespace

ExportFormat luaFormat()
{
    using enum PieceShape;
    return {.name = "lua",
            .title = "LÖVE (Lua table)",
            .extensions = {".lua"},
            .shapes = {Outline, Convex, Triangles, Rects},
            .pixelsPerUnit = 30,
            .holdsChains = true,
            .limits = {.polygonVertices = 8,
                       .polygonSpacing = 0.0025,
                       .cornerHeight = 0.001,
                       .chainEdge = 0.005,
                       .worldSize = 2000,
                       .categories = 16,
                       .hasHollowOutlines = true,
                       .joinsFloors = FloorJoining::Ghosts},
            .write = writeLua};
}

} // namespace tileweld
