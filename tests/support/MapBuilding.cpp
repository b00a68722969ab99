#include "tests/support/MapBuilding.h"

namespace tileweld::test {

Properties oneProperty(const std::string& name, const std::string& value)
{
    return {{.name = name, .value = value}};
}

MapObject rectangleShape(double x, double y, double width, double height)
{
    return {.position = {x, y}, .size = {width, height}};
}

MapObject polygonShape(std::vector<Vec2> points)
{
    return {.shape = ObjectShape::Polygon, .points = std::move(points)};
}

MapObject polylineShape(std::vector<Vec2> points)
{
    return {.shape = ObjectShape::Polyline, .points = std::move(points)};
}

Map mapWithTiles(const std::vector<std::vector<MapObject>>& tiles, int width, int height, int tileSize)
{
    const auto count = static_cast<int>(tiles.size());
    Tileset tileset{
        .name = "tiles", .tileWidth = tileSize, .tileHeight = tileSize, .tileCount = count, .columns = count};
    tileset.image = {.path = "/tiles.png", .width = count * tileSize, .height = tileSize};
    for (int id = 0; id < count; ++id) {
        tileset.tiles[id].shapes = tiles[id];
    }
    Map map{.grid = {.width = width, .height = height, .tileWidth = tileSize, .tileHeight = tileSize}};
    map.tilesets.push_back({1, tileset});
    return map;
}

Layer& addTileLayer(Map& map, const std::vector<std::string>& rows, const std::string& name)
{
    TileLayer tiles;
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < std::ssize(rows[y]); ++x) {
            const char digit = rows[y][x];
            tiles.cells.set({x, y}, digit >= '1' && digit <= '9' ? digit - '0' : 0);
        }
    }
    return map.layers.emplace_back(Layer{.id = map.nextLayerId++, .name = name, .content = tiles});
}

Layer& addObjectLayer(Map& map, std::vector<MapObject> objects, const std::string& name)
{
    ObjectLayer layer;
    for (MapObject& object : objects) {
        object.id = map.nextObjectId++;
        layer.objects.edit().emplace_back(std::move(object));
    }
    return map.layers.emplace_back(Layer{.id = map.nextLayerId++, .name = name, .content = layer});
}

} // namespace tileweld::test
