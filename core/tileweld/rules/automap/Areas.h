#pragma once

#include "tileweld/grid/CellRegion.h"
#include "tileweld/model/Map.h"

namespace tileweld::automap {

CellRegion unionOf(const CellRegion& first, const CellRegion& second);
/// By so many cells to the left and up, and so many to the right and down.
CellRegion extended(const CellRegion& area, Cell before, Cell after);
/// Rows that have the same runs make a band. Bands go from the top, and each from the left.
std::vector<CellRect> rectanglesOf(const CellRegion& area);
bool overlaps(const CellRegion& area, const CellRect& cells);
/// The cells in which two versions of a layer differ.
CellRegion cellsThatDiffer(const TileGrid& before, const TileGrid& after);

/// Its unrotated bounding box, rounded outwards. At least one cell.
CellRect cellsOfObject(const Map& map, const Shared<MapObject>& object);
/// A cell's top-left corner, in the coordinates that objects are stored in.
Vec2 storedCornerOf(const Grid& grid, Cell cell);

/// Never negative. `divisor` is positive.
constexpr int floorMod(std::int64_t value, int divisor)
{
    return static_cast<int>((value % divisor + divisor) % divisor);
}

} // namespace tileweld::automap
