#include "tests/engines/Levels.h"

#include "tests/support/MapBuilding.h"
#include "tests/support/RandomMap.h"
#include "tests/support/TestFiles.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/formats/MapFile.h"
#include "tileweld/geometry/pieces/Rings.h"

#include "tileweld/collision/chains/FloorJoints.h"
#include "tileweld/export/Bits.h"
#include <random>
#include <set>

namespace tileweld::test {
namespace {

template <typename Groups>
std::vector<Segment> edgesOfGroups(const Groups& groups)
{
    std::vector<Segment> edges;
    for (const GroupOutline& group : groups) {
        for (const Polygon polygon : group.polygons) {
            for (std::size_t ring = 0; ring < polygon.ringCount(); ++ring) {
                for (std::size_t index = 0; index < polygon.ring(ring).size(); ++index) {
                    const RingCorner corner = cornerOf(polygon.ring(ring), index);
                    edges.push_back({corner.at, corner.after});
                }
            }
        }
        for (const std::vector<Line>* lines : {&group.lines, &group.oneWayLines}) {
            for (const Line& line : *lines) {
                std::ranges::transform(line, std::span(line).subspan(1), std::back_inserter(edges),
                                       [](Point from, Point to) { return Segment{from, to}; });
            }
        }
    }
    return edges;
}

std::int64_t categoriesAt(const Level& level, Vec2 point)
{
    const std::vector<std::string> hit = level.collision.groupsAt(point);
    std::int64_t categories = 0;
    std::set<std::string> names;
    for (const GroupOutline& group : level.outlines) {
        names.insert(group.name);
    }
    for (const auto& [name, proposed] : proposeBits(names, level.map, {})) {
        categories |= std::ranges::count(hit, name) << proposed.bit;
    }
    return categories;
}

} // namespace

Level::Level(std::string levelName, Map levelMap)
    : name(std::move(levelName)), map(std::move(levelMap)), collision(merge(map)),
      outlines(traceOutlines(collision))
{
}

const std::vector<Level>& manyLevels()
{
    static const std::vector<Level> levels = [] {
        std::vector<Level> all{sampleLevel()};
        const std::filesystem::directory_iterator folder(projectFile("tests/maps/cases"));
        for (const std::filesystem::path& file :
             std::set<std::filesystem::path>(begin(folder), end(folder))) {
            if (file.extension() == ".tmx") {
                all.emplace_back(file.stem().string(), readMap(file).map);
            }
        }
        for (unsigned seed = 1; seed <= 6; ++seed) {
            all.emplace_back(
                "random " + std::to_string(seed),
                RandomMaps(seed, seed % 2 == 0 ? Roughness::Blocks : Roughness::Rough).makeMap());
        }
        return all;
    }();
    return levels;
}

const Level& sampleLevel()
{
    static const Level level("sample", readMap(projectFile("resources/samples/platformer.tmx")).map);
    return level;
}

Level playground()
{
    Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)}}, 200, 11);
    std::vector<std::string> rows(8, "1........1");
    rows.front() = rows.back() = "1111111111";
    rows.insert(rows.end(), {"", "", std::string(200, '1')});
    addTileLayer(map, rows);

    const MapObject platform{.position = {200, 100}, .size = {64, 4}, .properties = {{"one_way", true}}};
    const MapObject line{.shape = ObjectShape::Polyline, .position = {300, 100}, .points = {{0, 0}, {64, 0}}};
    const MapObject water{.className = "water", .position = {400, 64}, .size = {64, 96}};
    addObjectLayer(map, {platform, line, water});
    return {"playground", map};
}

const std::vector<Level>& jointedFloors()
{
    static const std::vector<Level> levels = [] {
        const auto stretch = [](double x, const Properties& properties) {
            return MapObject{.position = {x, 64}, .size = {128, 32}, .properties = properties};
        };
        std::vector<Level> all;
        const auto add = [&](const std::string& name, const Properties& sides, const MapObject& middle) {
            Map map = mapWithTiles({}, 12, 3, 32);
            addObjectLayer(map, {stretch(0, sides), middle, stretch(256, sides)});
            all.emplace_back(name, map);
        };
        for (const std::string name : {"flat-floor", "bridge", "ice-group", "ice-class"}) {
            all.emplace_back(name, readMap(projectFile("tests/maps/faults/exports/" + name + ".tmx")).map);
        }
        const Properties cloud{{"collision_group", "cloud"}, {"one_way", true}};
        add("platform of another group", {}, stretch(128, cloud));
        add("line", {},
            {.shape = ObjectShape::Polyline, .position = {128, 64}, .points = {{0, 0}, {128, 0}}});
        add("overlapping group", {}, {.className = "ice", .position = {120, 64}, .size = {144, 16}});
        add("two platforms", oneProperty("one_way", "true"), stretch(128, cloud));
        add("step", {}, {.position = {128, 56}, .size = {128, 40}});
        return all;
    }();
    return levels;
}

Level furnishedLevel()
{
    Map map = readMap(projectFile("tests/maps/faults/exports/objects.tmx"), {.usesProject = false}).map;
    map.layers.front().as<TileLayer>()->cells.set({2, 2}, 2);
    map.projectFiles.emplace_back(
        ProjectFile{.path = map.path.parent_path() / settingsFileName,
                    .rules = {{Selector::parse("class:moving_platform"), {.body = "kinematic"}}}});
    return {"furnished", map};
}

Level hostileNames()
{
    const std::vector<std::string> names{
        "\"]] quoted' \\",    "*/ #error ?\?/ --[[ %s ${x}", "<a>&amp;</g> ]]>", "__proto__",
        "line\nbreak\r\ttab", "1: - {é}/日本.😀@",           "1:-{è}/中国.😀@"};
    std::vector<MapObject> objects;
    for (const std::string& name : names) {
        const double x = 32 * static_cast<double>(objects.size());
        objects.push_back({.className = name, .position = {x, 0}, .size = {16, 16}});
    }
    Map map = mapWithTiles({}, 16, 1);
    map.path = "/9 \"lives\" *\n.tmx";
    addObjectLayer(map, objects);
    return {"hostile names", map};
}

std::vector<PointQuery> queriesFor(const Level& level, double marginPx, const ExportGeometry& exported)
{
    const std::vector<Segment> edges = edgesOfGroups(level.outlines);
    const std::vector<Segment> cuts = edgesOfGroups(exported.groups);
    const std::vector<FloorJoint> joints = floorJointsOf(level.outlines);
    std::mt19937 random(static_cast<unsigned>(edges.size()));
    std::uniform_real_distribution<double> spread(-1, 1);
    std::vector<PointQuery> queries;
    for (int attempt = 0; attempt < 200 && !edges.empty(); ++attempt) {
        const double reach = attempt % 2 == 0 ? 5 : 40;
        const Vec2 point =
            toPixels(edges[random() % edges.size()].from) + Vec2{spread(random), spread(random)} * reach;
        const Point rounded = toLattice(point);
        const auto isNear = [&](const Segment& edge) {
            // Harnesses cast upright rays, which must not graze a vertex.
            return distanceToSegment(rounded, edge) <= marginPx * unitsPerPixel ||
                   std::abs(toPixels(edge.from.x) - point.x) < 0.005;
        };
        const auto isInLine = [&](const FloorJoint& joint) {
            return std::abs(toPixels(joint.at.x) - point.x) < 9;
        };
        if (std::ranges::none_of(joints, isInLine) && std::ranges::none_of(edges, isNear) &&
            std::ranges::none_of(cuts, isNear)) {
            queries.push_back({point, categoriesAt(level, point)});
        }
    }
    return queries;
}

} // namespace tileweld::test
