#include "tests/support/RandomMap.h"

#include "tests/support/MapBuilding.h"

namespace tileweld::test {

RandomMaps::RandomMaps(unsigned seed, Roughness roughness, int size)
    : m_random(seed), m_roughness(roughness), m_size(size)
{
}

double RandomMaps::between(double low, double high)
{
    return low + (high - low) * static_cast<double>(m_random()) / std::mt19937::max();
}

/// Within a tile, or up to `reach` tiles beyond it. Often on or next to a quarter of the tile.
double RandomMaps::coordinate(double reach)
{
    const double free = between(-reach, 1 + reach);
    const double quarter = std::round(free * 4) / 4 * tileSize();
    if (m_roughness == Roughness::Tiny) {
        const double near = std::round(free) + toPixels(below(7) - 3);
        return below(4) == 0 ? quarter : std::clamp(near, -reach, 1 + reach);
    }
    return below(2) == 0 ? quarter : free * tileSize();
}

MapObject RandomMaps::makeShape(double reach)
{
    MapObject shape;
    const int kind = below(10);
    if (kind < 4) {
        shape.position = {coordinate(reach), coordinate(reach)};
        shape.size = Vec2{coordinate(reach), coordinate(reach)} - shape.position;
        shape.shape = kind == 0 ? ObjectShape::Ellipse : ObjectShape::Rectangle;
        shape.rotation = kind == 1 ? between(0, 360) : 0;
    } else {
        shape.shape = kind == 4 ? ObjectShape::Polyline : ObjectShape::Polygon;
        for (int count = 3 + below(4); count > 0; --count) {
            shape.points.push_back({coordinate(reach), coordinate(reach)});
        }
    }
    shape.className = below(8) == 0 ? "water" : "";
    if (below(12) == 0) {
        shape.properties = oneProperty("one_way", "true");
    }
    return shape;
}

MapObject RandomMaps::makeObject()
{
    // Now and then one that swallows whole chunks.
    MapObject object = makeShape(below(12) == 0 ? 90 : 4);
    if (below(3) == 0) {
        object = {.shape = ObjectShape::Tile,
                  .size = Vec2{between(0.5, 3), between(0.5, 3)} * tileSize(),
                  .rotation = 15.0 * below(24),
                  .gid = makeGid()};
    }
    const Cell cell = makeCell();
    object.position = object.position + Vec2{cell.x * tileSize(), cell.y * tileSize()};
    return object;
}

Gid RandomMaps::makeGid()
{
    const Gid id = below(3) == 0 ? 1 : 1 + below(m_tileCount);
    return id | static_cast<Gid>(below(8)) * flipDiagonal;
}

Map RandomMaps::makeMap(Orientation orientation)
{
    const double side = tileSize();
    const bool isRough = m_roughness != Roughness::Blocks;
    std::vector<std::vector<MapObject>> tiles{
        {}, // Solid by its property: the whole cell.
        {polygonShape({{side, 0}, {side, side}, {0, side}})},
        {rectangleShape(0, side / 2, side, side / 2)},
        {polygonShape({{0, side}, {side, side / 2}, {side, side}})},
        {polygonShape({{side / 2, 0}, {side, side / 2}, {side / 2, side}, {0, side / 2}})},
    };
    for (int count = isRough ? 6 : 0; count > 0; --count) {
        const double reach = count % 3 == 0 ? 1.5 : 0;
        tiles.push_back({makeShape(reach)});
        if (below(2) == 0) {
            tiles.back().push_back(makeShape(reach));
        }
    }
    m_tileCount = static_cast<int>(tiles.size());

    Map map = mapWithTiles(tiles, m_size, m_size, static_cast<int>(side));
    map.tilesets[0].tileset.edit().tiles[0].properties = oneProperty("collides", "true");
    map.grid.infinite = true;
    map.grid.orientation = orientation;
    map.grid.staggersColumns = below(2) == 0;
    map.grid.staggersEven = below(2) == 0;
    map.grid.hexSideLength = static_cast<int>(side) / 2;
    map.grid.skewX = below(5) - 2;

    for (int count = isRough ? 1 + below(3) : 1; count > 0; --count) {
        Layer& layer = addTileLayer(map);
        if (count == 2) {
            layer.offset = {coordinate(1), coordinate(1)};
        }
        for (int cells = m_size * m_size * (1 + below(isRough ? 3 : 12)) / 4; cells > 0; --cells) {
            const Cell cell = makeCell();
            layer.as<TileLayer>()->cells.set(cell, makeGid());
        }
    }
    if (isRough) {
        std::vector<MapObject> objects(below(5));
        std::ranges::generate(objects, [this] { return makeObject(); });
        addObjectLayer(map, objects);
    }
    return map;
}

void RandomMaps::edit(Map& map)
{
    Layer& layer = map.layers[below(static_cast<int>(map.layers.size()))];
    if (auto* tiles = layer.as<TileLayer>()) {
        for (int count = 1 + below(3); count > 0; --count) {
            const Cell cell = makeCell();
            tiles->cells.set(cell, below(2) == 0 ? 0 : makeGid());
        }
        return;
    }
    auto& objects = layer.as<ObjectLayer>()->objects.edit();
    const int action = objects.empty() ? 0 : below(3);
    const auto chosen = objects.begin() + (objects.empty() ? 0 : below(static_cast<int>(objects.size())));
    if (action == 0) {
        objects.insert(chosen, makeObject());
    } else if (action == 1) {
        objects.erase(chosen);
    } else {
        chosen->edit().position = (*chosen)->position + Vec2{coordinate(1), coordinate(1)};
    }
}

} // namespace tileweld::test
