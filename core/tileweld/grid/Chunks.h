#pragma once

#include "tileweld/grid/Cell.h"

// Cells, and the merge's buckets, are stored in square chunks, so that a row of one fits a machine word.
namespace tileweld {

constexpr int chunkShift = 5;
constexpr int chunkSize = 1 << chunkShift;

constexpr Cell chunkOf(Cell cell)
{
    return {cell.x >> chunkShift, cell.y >> chunkShift};
}

constexpr Cell firstCellOf(Cell chunk)
{
    return {chunk.x * chunkSize, chunk.y * chunkSize};
}

constexpr CellRect cellsOfChunk(Cell chunk)
{
    const Cell first = firstCellOf(chunk);
    return {first.x, first.y, first.x + chunkSize, first.y + chunkSize};
}

/// The chunks that hold any of those cells.
constexpr CellRect chunksOf(const CellRect& cells)
{
    const Cell first = chunkOf({cells.left, cells.top});
    const Cell last = chunkOf({cells.right - 1, cells.bottom - 1});
    return cells.isEmpty() ? CellRect{} : CellRect{first.x, first.y, last.x + 1, last.y + 1};
}

/// A cell's place in its chunk, row by row.
constexpr int indexInChunk(Cell cell)
{
    return (cell.y & (chunkSize - 1)) * chunkSize + (cell.x & (chunkSize - 1));
}

} // namespace tileweld
