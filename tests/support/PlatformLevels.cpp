#include "tests/support/PlatformLevels.h"

#include "tests/support/MapBuilding.h"

namespace tileweld::test {
namespace {

/// In the order of their gids. The letters are a gentle slope, a steep one, a one-way slope and a slab.
constexpr std::string_view platformTiles = "#/\\-H^gsrb";

MapObject oneWayShape(MapObject shape)
{
    shape.properties = oneProperty("one_way", "true");
    return shape;
}

MapObject shapeOfClass(MapObject shape, const std::string& name)
{
    shape.className = name;
    return shape;
}

} // namespace

Map platformLevel(const std::vector<std::string>& rows)
{
    Map map = mapWithTiles({{rectangleShape(0, 0, 16, 16)},
                            {polygonShape({{0, 16}, {16, 0}, {16, 16}})},
                            {polygonShape({{0, 0}, {16, 16}, {0, 16}})},
                            {oneWayShape(rectangleShape(0, 0, 16, 4))},
                            {shapeOfClass(rectangleShape(4, 0, 8, 16), "ladder")},
                            {shapeOfClass(rectangleShape(0, 6, 16, 10), "lava")},
                            {polygonShape({{0, 16}, {16, 11}, {16, 16}})},
                            {polygonShape({{9, 16}, {16, 0}, {16, 16}})},
                            {oneWayShape(polygonShape({{0, 16}, {16, 0}, {16, 16}}))},
                            {rectangleShape(0, 0, 16, 6.5)}},
                           static_cast<int>(rows.back().size()), static_cast<int>(rows.size()));
    map.projectFiles.emplace_back(ProjectFile{.path = std::filesystem::path("/game") / settingsFileName,
                                              .groups = {{.name = "lava", .sensor = true, .deadly = true}}});
    TileGrid& cells = addTileLayer(map).as<TileLayer>()->cells;
    std::vector<MapObject> things;
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            if (const std::size_t tile = platformTiles.find(rows[y][x]); tile != std::string_view::npos) {
                cells.set({x, y}, static_cast<Gid>(tile + 1));
            } else if (rows[y][x] == 'S') {
                things.push_back({.name = "start",
                                  .shape = ObjectShape::Point,
                                  .position = {16.0 * x + 8, 16.0 * y + 16}});
            } else if (rows[y][x] == 'G') {
                things.push_back(rectangleShape(16 * x + 4, 16 * y + 4, 8, 8));
                things.back().name = "flag";
                things.back().properties = oneProperty("must_reach", "true");
            }
        }
    }
    addObjectLayer(map, things, "things");
    return map;
}

Map randomPlatformLevel(std::mt19937& random, int width, int height)
{
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    std::vector<std::string> rows(height, '#' + std::string(width - 2, '.') + '#');
    rows.front() = rows.back() = std::string(width, '#');
    for (int count = width * height / (6 + below(14)); count > 0; --count) {
        constexpr std::string_view kinds = "######//\\--H^gsrb";
        const char kind = kinds[below(static_cast<int>(kinds.size()))];
        const bool isUpright = kind == 'H' || (kind == '#' && below(3) == 0);
        const Cell way = kind == '/' || kind == 'r' ? Cell{1, -1}
                         : kind == '\\'             ? Cell{1, 1}
                         : isUpright                ? Cell{0, 1}
                                                    : Cell{1, 0};
        Cell cell{1 + below(width - 2), 1 + below(height - 2)};
        for (int length = 1 + below(4); length > 0 && cell.x < width - 1 && cell.y > 0 && cell.y < height - 1;
             --length) {
            rows[cell.y][cell.x] = kind;
            cell = {cell.x + way.x, cell.y + way.y};
        }
    }
    const Cell start{2 + below(width - 4), 2 + below(height - 4)};
    rows[start.y][start.x] = 'S';
    rows[start.y + 1][start.x] = '#';
    Map map = platformLevel(rows);
    TileGrid& cells = map.layers.front().as<TileLayer>()->cells;
    for (int count = width * height / 5; count > 0; --count) {
        if (const Cell cell{below(width), below(height)}; cells.at(cell) != 0) {
            cells.set(cell, cells.at(cell) | static_cast<Gid>(below(8)) << 29);
        }
    }
    std::vector<MapObject> loose;
    for (int count = below(5); count > 0; --count) {
        MapObject& shape = loose.emplace_back(rectangleShape(
            below(width * 160) / 10.0, below(height * 160) / 10.0, 5 + below(40), 3 + below(20)));
        shape.rotation = below(90);
        shape.shape = below(3) == 0 ? ObjectShape::Ellipse : shape.shape;
    }
    addObjectLayer(map, loose);
    return map;
}

} // namespace tileweld::test
