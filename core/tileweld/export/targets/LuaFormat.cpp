#include "tileweld/base/Text.h"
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

using PointLists = std::vector<std::span<const Point>>;

void writeLuaLists(TextWriter& out, std::string_view key, const PointLists& lists)
{
    constexpr std::size_t batchSize = 10000;
    const bool isBatched = lists.size() > batchSize;
    out << "    " << key << (isBatched ? " = join{function() return {" : " = {");
    for (std::size_t index = 0; index < lists.size(); ++index) {
        if (index > 0 && index % batchSize == 0) {
            out << "} end, function() return {";
        }
        (out << "\n      {").points(lists[index], {"", ",", "", ", "}) << "},";
    }
    out << (isBatched ? "} end},\n" : "},\n");
}

std::string writeLua(const ExportJob& job)
{
    // LÖVE takes pixels, and divides them by its meter itself.
    TextWriter out = job.writer({});
    out << luaPreamble << "return {meter = " << formatNumber(job.pixelsPerUnit) << ", groups = join{\n";
    for (const ExportGroup& group : job.groups) {
        PointLists rings;
        for (const Polygon polygon : group.polygons) {
            for (std::size_t index = 0; index < polygon.ringCount(); ++index) {
                rings.push_back(polygon.ring(index));
            }
        }
        out << "  function() return {{\n    name = " << luaString(group.name)
            << ", category = " << std::to_string(group.category + 1)
            << ", sensor = " << boolText(group.sensor) << ",\n";
        writeLuaLists(out, "loops", isConvex(group.shape) ? PointLists() : rings);
        writeLuaLists(out, "polygons", isConvex(group.shape) ? rings : PointLists());
        writeLuaLists(out, "lines", {group.lines.begin(), group.lines.end()});
        writeLuaLists(out, "oneWayLines", {group.oneWayLines.begin(), group.oneWayLines.end()});
        out << "  }} end,\n";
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
            .limits = {.polygonVertices = 8,
                       .polygonSpacing = 0.0025,
                       .cornerHeight = 0.001,
                       .chainEdge = 0.005,
                       .worldSize = 2000,
                       .categories = 16,
                       .hasHollowOutlines = true},
            .write = writeLua};
}

} // namespace tileweld
