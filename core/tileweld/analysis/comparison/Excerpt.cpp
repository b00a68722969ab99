#include "tileweld/analysis/comparison/Excerpt.h"

#include "tileweld/collision/query/Touching.h"
#include "tileweld/collision/rules/Border.h"
#include "tileweld/model/Placement.h"

namespace tileweld {
namespace {

Bounds boundsOfShapes(const std::vector<Shape>& shapes)
{
    Bounds bounds;
    for (const Shape& shape : shapes) {
        bounds.include(boundsOf(shape.points));
    }
    return bounds;
}

/// No shape of a tile, however it is flipped or turned, lies farther from its cell than this many pixels.
double reachOfTileShapes(const Map& map)
{
    double reach = 0;
    for (const MapTileset& entry : map.tilesets) {
        for (const auto& [id, tile] : entry.tileset->tiles) {
            if (tile.shapes.empty() && findSetting(tile.properties, setting::dots) == nullptr) {
                continue;
            }
            const TileRef placed{.tileset = &*entry.tileset, .id = id};
            Bounds box{0, 0, tileSize(placed).x, tileSize(placed).y};
            for (const MapObject& shape : tile.shapes) {
                const Transform toImage = objectTransform(shape, shapeProjection(*entry.tileset, id));
                for (const Vec2 point : objectOutline(shape, toImage)) {
                    box.include(point);
                }
            }
            box = tileInCell(map.grid, placed, 0)(box);
            reach = std::max(reach, std::max({-box.left, -box.top, box.right, box.bottom}) + box.width() +
                                        box.height());
        }
    }
    return reach;
}

TileGrid cellsBearingOn(const Bounds& area, const LayerShapes& layer, const Grid& grid, double reach,
                        Progress* progress)
{
    const TileGrid& all = layer.layer().as<TileLayer>()->cells;
    const CellRect near = grid.cellsTouching(moved(grown(area, reach), layer.offset() * -1));
    std::map<Gid, Bounds> known; // From a cell's anchor.
    TileGrid kept;
    for (const Cell chunk : all.chunks()) {
        const CellRect cells = cellsOfChunk(chunk).intersected(near);
        for (int y = cells.top; !cells.isEmpty() && y < cells.bottom; ++y) {
            Progress::report(progress, 0);
            std::vector<Gid> row(static_cast<std::size_t>(cells.width()));
            all.readRow({cells.left, y}, row);
            for (int x = cells.left; x < cells.right; ++x) {
                Gid& gid = row[x - cells.left];
                const auto [entry, isNew] = known.try_emplace(gid);
                if (isNew) {
                    entry->second = boundsOfShapes(layer.ofTile(gid));
                }
                gid = entry->second.touches(moved(area, grid.anchor({x, y}) * -1)) ? gid : 0;
            }
            kept.setRow({cells.left, y}, row);
        }
    }
    return kept;
}

/// As objects, since an infinite map's own border would shrink with its cells.
Layer borderWithin(const Bounds& area, const Map& map)
{
    const Transform toStored = map.grid.projection().inverted();
    ObjectLayer sides;
    for (const Shape& side : borderShapes(map)) {
        if (boundsOf(side.points).touches(area)) {
            MapObject object{.shape = ObjectShape::Polygon, .position = toStored(Vec2{})};
            for (const Point corner : side.points) {
                object.points.push_back(
                    toStored.direction({std::clamp(toPixels(corner.x), area.left, area.right),
                                        std::clamp(toPixels(corner.y), area.top, area.bottom)}));
            }
            sides.objects.edit().emplace_back(std::move(object));
        }
    }
    return {.id = map.nextLayerId, .name = "collision", .content = std::move(sides)};
}

} // namespace

Map excerptOf(const Map& map, const Bounds& area, Progress* progress)
{
    // Under the dots method, a shape changes the cell next to it.
    const Bounds near = grown(area, 2.0 * std::max(map.grid.tileWidth, map.grid.tileHeight));
    const double reach = reachOfTileShapes(map);
    Map excerpt = map;
    for (const LayerShapes& layer : ownCollidingLayers(map)) {
        Layer& copy = *excerpt.findLayer(layer.layer().id);
        if (auto* tiles = copy.as<TileLayer>()) {
            tiles->cells = cellsBearingOn(near, layer, map.grid, reach, progress);
        } else {
            std::erase_if(copy.as<ObjectLayer>()->objects.edit(), [&](const Shared<MapObject>& object) {
                Progress::report(progress, 0);
                return !boundsOfShapes(layer.ofObject(*object)).touches(near);
            });
        }
    }
    for (Shared<Map>& level : excerpt.levels) {
        removeSetting(level.edit().properties, setting::border);
        level = excerptOf(*level, area, progress);
    }
    if (!borderShapes(map).empty()) {
        removeSetting(excerpt.properties, setting::border);
        excerpt.layers.push_back(borderWithin(near, map));
    }
    return excerpt;
}

} // namespace tileweld
