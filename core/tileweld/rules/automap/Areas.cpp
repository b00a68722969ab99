#include "tileweld/rules/automap/Areas.h"

#include "tileweld/base/Limits.h"
#include "tileweld/edit/objects/PlacedObject.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace tileweld::automap {
namespace {

bool hasShiftedRows(const Grid& grid)
{
    return grid.orientation == Orientation::Staggered || grid.orientation == Orientation::Hexagonal;
}

/// On a map without shifted rows.
Vec2 storedCellSize(const Grid& grid)
{
    return {1.0 * (grid.orientation == Orientation::Isometric ? grid.tileHeight : grid.tileWidth),
            1.0 * grid.tileHeight};
}

} // namespace

CellRegion unionOf(const CellRegion& first, const CellRegion& second)
{
    std::vector<CellRun> runs;
    std::ranges::merge(first.runs(), second.runs(), std::back_inserter(runs));
    return CellRegion(std::move(runs));
}

CellRegion extended(const CellRegion& area, Cell before, Cell after)
{
    const auto shifted = [](std::vector<CellRun> runs, const CellRun& by) {
        for (CellRun& run : runs) {
            run = {run.y + by.y, run.left + by.left, run.right + by.right};
        }
        return CellRegion(std::move(runs));
    };
    CellRegion result = shifted(area.runs(), {-before.y, -before.x, after.x});
    const int rows = before.y + 1 + after.y;
    for (int done = 1; done < rows; done *= 2) {
        result = unionOf(result, shifted(result.runs(), {std::min(done, rows - done), 0, 0}));
    }
    return result;
}

std::vector<CellRect> rectanglesOf(const CellRegion& area)
{
    const auto continues = [](const CellRect& above, const CellRun& run) {
        return above.bottom == run.y && above.left == run.left && above.right == run.right;
    };
    std::vector<CellRect> rectangles;
    std::size_t bandStart = 0;
    for (std::span<const CellRun> rest = area.runs(); !rest.empty();) {
        const std::span row(rest.begin(), std::ranges::upper_bound(rest, rest.front().y, {}, &CellRun::y));
        rest = rest.subspan(row.size());
        if (const std::span band = std::span(rectangles).subspan(bandStart);
            std::ranges::equal(band, row, continues)) {
            std::ranges::for_each(band, [](CellRect& rectangle) { ++rectangle.bottom; });
            continue;
        }
        bandStart = rectangles.size();
        for (const CellRun& run : row) {
            rectangles.push_back({run.left, run.y, run.right, run.y + 1});
        }
    }
    return rectangles;
}

bool overlaps(const CellRegion& area, const CellRect& cells)
{
    return !area.clipped(cells).isEmpty();
}

CellRegion cellsThatDiffer(const TileGrid& before, const TileGrid& after)
{
    std::vector<CellRun> runs;
    for (const CellRect& area : after.differences(before)) {
        for (int y = area.top; y < area.bottom; ++y) {
            std::array<Gid, chunkSize> old{};
            std::array<Gid, chunkSize> now{};
            before.readRow({area.left, y}, std::span(old).first(area.width()));
            after.readRow({area.left, y}, std::span(now).first(area.width()));
            for (int x = area.left; x < area.right; ++x) {
                if (old[x - area.left] == now[x - area.left]) {
                    continue;
                }
                if (runs.empty() || runs.back().y != y || runs.back().right != x) {
                    runs.push_back({y, x, x});
                }
                ++runs.back().right;
            }
        }
    }
    return CellRegion(std::move(runs));
}

CellRect cellsOfObject(const Map& map, const Shared<MapObject>& object)
{
    Shared<MapObject> upright = object;
    if (object->rotation != 0) {
        upright.edit().rotation = 0;
    }
    const PlacedObject placed = PlacedObject::onMap(map, upright, {});
    // A tile's picture is not projected, and hangs from its position by its alignment.
    const Bounds box = object->shape == ObjectShape::Tile
                           ? moved(placed.frame(placed.box), object->position - placed.origin())
                           : moved(placed.box, object->position);
    if (hasShiftedRows(map.grid)) {
        return cellsBetween(map.grid.cellAt({box.left, box.top}), map.grid.cellAt({box.right, box.bottom}));
    }
    const auto whole = [](double cells) {
        return static_cast<int>(std::clamp<double>(cells, -limits::coordinatePx, limits::coordinatePx));
    };
    const Vec2 size = storedCellSize(map.grid);
    const Cell first{whole(std::floor(withoutNoise(box.left / size.x))),
                     whole(std::floor(withoutNoise(box.top / size.y)))};
    return {first.x, first.y, std::max(whole(std::ceil(withoutNoise(box.right / size.x))), first.x + 1),
            std::max(whole(std::ceil(withoutNoise(box.bottom / size.y))), first.y + 1)};
}

Vec2 storedCornerOf(const Grid& grid, Cell cell)
{
    if (hasShiftedRows(grid)) {
        return grid.anchor(cell) - Vec2{0, 1.0 * grid.tileHeight};
    }
    return {cell.x * storedCellSize(grid).x, cell.y * storedCellSize(grid).y};
}

} // namespace tileweld::automap
