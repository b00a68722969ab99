#include "editor/features/maps/Resizing.h"

#include "render/Extents.h"
#include "render/QtTypes.h"
#include "tileweld/base/Limits.h"

#include "tileweld/geometry/CoordinateLimit.h"
#include <QObject>

namespace tileweld {

namespace {

TileGrid croppedCells(const TileGrid& cells, const CellRect& area, Cell shift, Progress* progress)
{
    TileGrid result;
    const std::vector<Cell> chunks = cells.chunks();
    std::array<Gid, chunkSize> row{};
    for (std::size_t index = 0; index < chunks.size(); ++index) {
        Progress::report(progress, static_cast<double>(index) / static_cast<double>(chunks.size()));
        const CellRect part = cellsOfChunk(chunks[index]).intersected(area);
        for (int y = part.top; !part.isEmpty() && y < part.bottom; ++y) {
            const std::span<Gid> gids(row.data(), part.width());
            cells.readRow({part.left, y}, gids);
            result.setRow(Cell{part.left, y} + shift, gids);
        }
    }
    return result;
}

} // namespace

Map resized(const Map& map, const CellRect& area, bool removesOutsideObjects, Progress* progress)
{
    Map result = map;
    Grid& grid = result.grid;
    const Cell shift = grid.infinite ? Cell() : Cell{-area.left, -area.top};
    if (!grid.infinite) {
        grid.width = area.width();
        grid.height = area.height();
    }
    // Moved by an odd number of rows, the ones that stuck out must still do so.
    const bool isStaggered =
        grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
    if (isStaggered && (grid.staggersColumns ? shift.x : shift.y) % 2 != 0) {
        grid.staggersEven = !grid.staggersEven;
    }
    const Vec2 pixelShift = grid.anchor(shift) - map.grid.anchor({});
    const Vec2 objectShift = grid.projection().inverted().direction(
        pixelShift - (grid.projection().origin - map.grid.projection().origin));
    const Bounds kept = map.grid.boundsOf(area);

    for (const PlacedLayer& placed : map.allLayers()) {
        Layer& layer = *result.findLayer(placed.layer->id);
        if (auto* tiles = layer.as<TileLayer>()) {
            tiles->cells = croppedCells(tiles->cells, area, shift, progress);
        } else if (layer.as<ImageLayer>() != nullptr) {
            layer.offset = layer.offset + pixelShift;
        } else if (auto* objects = layer.as<ObjectLayer>()) {
            std::erase_if(objects->objects.edit(), [&](const Shared<MapObject>& object) {
                return removesOutsideObjects &&
                       !moved(drawnBounds(map, *object), placed.offset).touches(kept);
            });
            for (Shared<MapObject>& object : objects->objects.edit()) {
                object.edit().position = object->position + objectShift;
            }
        }
    }
    return result;
}

SizeVerdict judgeSize(const Grid& grid, int tileLayers)
{
    const Bounds bounds = grid.boundsOf(grid.cells());
    if (!grid.infinite &&
        std::int64_t{grid.width} * grid.height * std::max(tileLayers, 1) > limits::storedCells) {
        return {false,
                QObject::tr("Too large: the limit is %L1 cells over all layers.").arg(limits::storedCells)};
    }
    if (!isWithinCoordinateLimit(bounds)) {
        return {false, QObject::tr("Too large: %1.").arg(toQt(coordinateLimitText()))};
    }
    return {true, grid.infinite
                      ? QObject::tr("Grows as you paint.")
                      : QObject::tr("%L1 × %L2 px").arg(qRound(bounds.width())).arg(qRound(bounds.height()))};
}

} // namespace tileweld
