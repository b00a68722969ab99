#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace tileweld {

/// Tiled's global tile id with its flip flags. 0 is an empty cell.
using Gid = std::uint32_t;

constexpr Gid flipHorizontal = 0x80000000;
constexpr Gid flipVertical = 0x40000000;
constexpr Gid flipDiagonal = 0x20000000; ///< On hexagonal maps, a turn of 60° clockwise.
constexpr Gid turnHexagonal120 = 0x10000000;
constexpr Gid gidFlags = 0xF0000000;

constexpr Gid withoutFlags(Gid gid)
{
    return gid & ~gidFlags;
}

/// A cell's column and row, which may be negative on an infinite map. Cells order by row, then column.
struct Cell {
    int x = 0;
    int y = 0;

    constexpr bool operator==(const Cell&) const = default;
    constexpr auto operator<=>(const Cell& other) const
    {
        return y != other.y ? y <=> other.y : x <=> other.x;
    }
    constexpr Cell operator+(Cell other) const { return {x + other.x, y + other.y}; }
    constexpr Cell operator-(Cell other) const { return {x - other.x, y - other.y}; }
};

/// A rectangle of cells. `right` and `bottom` lie just outside it.
struct CellRect {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static constexpr CellRect of(Cell cell) { return {cell.x, cell.y, cell.x + 1, cell.y + 1}; }

    constexpr bool operator==(const CellRect&) const = default;
    constexpr int width() const { return right - left; }
    constexpr int height() const { return bottom - top; }
    constexpr bool isEmpty() const { return left >= right || top >= bottom; }
    constexpr bool contains(Cell cell) const
    {
        return cell.x >= left && cell.x < right && cell.y >= top && cell.y < bottom;
    }
    constexpr CellRect intersected(const CellRect& other) const
    {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    constexpr CellRect united(const CellRect& other) const
    {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : *this;
        }
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
};

} // namespace tileweld
