#include "tileweld/api/Loading.h"
#include "tileweld/api/WorldState.h"
#include "tileweld/base/Text.h"
#include "tileweld/collision/rules/Settings.h"
#include "tileweld/geometry/CoordinateLimit.h"

namespace tileweld {
namespace {

void requireOfPlan(bool holds, const std::string& place, const std::string& cause)
{
    if (!holds) {
        throw Error({{}, place, cause});
    }
}

MapObject plannedShape(const TileShape& shape, const std::string& place)
{
    const bool isPolygon = shape.kind == OutlineKind::Boundary;
    requireOfPlan(isPolygon || shape.kind == OutlineKind::Polyline || shape.kind == OutlineKind::OneWay,
                  place, "there is no such kind of shape");
    requireOfPlan(shape.points.size() >= (isPolygon ? 3U : 2U), place,
                  isPolygon ? "a polygon needs three points" : "a line needs two points");
    requireOfPlan(shape.points.size() <= limits::shapePoints, place,
                  "a shape has too many points; the limit is " + std::to_string(limits::shapePoints));
    MapObject object{.shape = isPolygon ? ObjectShape::Polygon : ObjectShape::Polyline};
    for (const Vector point : shape.points) {
        if (!isWithinCoordinateLimit(Bounds::at(object.points.emplace_back(fromPublic(point))))) {
            throw Error({{}, place, "a point lies too far out; " + coordinateLimitText()});
        }
    }
    setSetting(object.properties, setting::oneWay, shape.kind == OutlineKind::OneWay);
    setSetting(object.properties, setting::group,
               shape.group.empty() ? std::string(defaultGroup) : shape.group);
    setSetting(object.properties, setting::material, shape.material);
    return object;
}

Map plannedMap(const WorldPlan& plan)
{
    Map map{.grid = {.width = plan.width,
                     .height = plan.height,
                     .tileWidth = plan.tileWidth,
                     .tileHeight = plan.tileHeight,
                     .infinite = plan.width == 0 && plan.height == 0},
            .level = "plan"};
    requireOfPlan(plan.tileWidth > 0 && plan.tileHeight > 0, "the plan",
                  "a tile must be at least 1 px wide and high");
    requireOfPlan(map.grid.infinite || (plan.width > 0 && plan.height > 0), "the plan",
                  "its width and height must both be positive, or both 0");
    requireOfPlan(map.grid.isWithinLimit({}, std::max(plan.width, 1), std::max(plan.height, 1)), "the plan",
                  "the cells reach too far from the origin; " + coordinateLimitText());
    Tileset tileset{.name = "plan", .tileWidth = plan.tileWidth, .tileHeight = plan.tileHeight};
    for (const std::vector<TileShape>& shapes : plan.tiles) {
        Tile& tile = tileset.tiles[tileset.tileCount++];
        for (const TileShape& shape : shapes) {
            tile.shapes.push_back(plannedShape(shape, "tile " + std::to_string(tileset.tileCount)));
        }
    }
    map.tilesets = {{1, std::move(tileset)}};

    const std::size_t width = plan.width;
    for (const auto& [name, cells] : plan.layers) {
        const std::string place = "layer " + inQuotes(name);
        requireOfPlan(cells.empty() || cells.size() == std::uint64_t{width} * plan.height, place,
                      "it has " + std::to_string(cells.size()) +
                          " cells, and not the map's width times its height");
        const Gid highest = cells.empty() ? 0 : withoutFlags(std::ranges::max(cells, {}, withoutFlags));
        requireOfPlan(highest <= plan.tiles.size(), place, "the plan has no tile " + std::to_string(highest));
        TileLayer layer;
        for (std::size_t start = 0; start < cells.size(); start += width) {
            layer.cells.setRow({0, static_cast<int>(start / width)}, std::span(cells).subspan(start, width));
        }
        map.layers.push_back({.id = map.nextLayerId++, .name = name, .content = std::move(layer)});
    }
    return map;
}

} // namespace

World World::fromPlan(const WorldPlan& plan, const LoadOptions& options)
{
    return World(withPublicErrors([&] {
        return std::make_unique<State>(withOptions(plannedMap(plan), options), options.startsEmpty,
                                       std::vector<std::string>());
    }));
}

} // namespace tileweld
