#include "tileweld/model/TileStacks.h"

#include <algorithm>
#include <cstdlib>

namespace tileweld {
namespace {

CellRect differenceOfStacks(std::span<const StackedTile> first, std::span<const StackedTile> second)
{
    CellRect area;
    for (std::size_t one = 0, other = 0; one < first.size() || other < second.size();) {
        const bool hasFirst =
            one < first.size() && (other == second.size() || first[one].cell <= second[other].cell);
        const bool hasSecond =
            other < second.size() && (one == first.size() || second[other].cell <= first[one].cell);
        if (!hasFirst || !hasSecond || first[one] != second[other]) {
            area = area.united(CellRect::of(hasFirst ? first[one].cell : second[other].cell));
        }
        one += hasFirst ? 1 : 0;
        other += hasSecond ? 1 : 0;
    }
    return area;
}

} // namespace

TileStacks::TileStacks(Tiles tiles)
{
    std::ranges::stable_sort(
        tiles, {}, [](const StackedTile& tile) { return std::pair(chunkOf(tile.cell), tile.cell); });
    for (auto first = tiles.begin(); first != tiles.end();) {
        const Cell position = chunkOf(first->cell);
        const auto end = std::find_if(
            first, tiles.end(), [&](const StackedTile& tile) { return chunkOf(tile.cell) != position; });
        replace(cellsOfChunk(position), {first, end});
        first = end;
    }
}

std::span<const StackedTile> TileStacks::at(Cell cell) const
{
    return std::ranges::equal_range(chunk(chunkOf(cell)), cell, {}, &StackedTile::cell);
}

std::span<const StackedTile> TileStacks::chunk(Cell position) const
{
    if (position.x < 0 || position.y < 0 || position.y >= std::ssize(*m_rows)) {
        return {};
    }
    const Row& row = *(*m_rows)[position.y];
    return position.x < std::ssize(row) && row[position.x] ? *row[position.x]
                                                           : std::span<const StackedTile>();
}

void TileStacks::replace(const CellRect& area, Tiles tiles)
{
    const Cell position = chunkOf({area.left, area.top});
    const auto given = std::ssize(tiles);
    std::ranges::copy_if(chunk(position), std::back_inserter(tiles),
                         [&](const StackedTile& tile) { return !area.contains(tile.cell); });
    std::ranges::inplace_merge(tiles, tiles.begin() + given, {}, &StackedTile::cell);
    if (std::ranges::equal(tiles, chunk(position))) {
        return;
    }
    for (const StackedTile& tile : tiles) {
        m_reach = std::max({m_reach, std::abs(tile.shift.x), std::abs(tile.shift.y)});
    }
    std::vector<Shared<Row>>& rows = m_rows.edit();
    rows.resize(std::max<std::size_t>(rows.size(), position.y + 1));
    Row& row = rows[position.y].edit();
    row.resize(std::max<std::size_t>(row.size(), position.x + 1));
    row[position.x] = std::make_shared<const Tiles>(std::move(tiles));
}

CellRect TileStacks::chunkBounds() const
{
    std::size_t width = 0;
    for (const Shared<Row>& row : *m_rows) {
        width = std::max(width, row->size());
    }
    return {0, 0, static_cast<int>(width), static_cast<int>(m_rows->size())};
}

TileStacks::Tiles TileStacks::tilesIn(const CellRect& area) const
{
    Tiles tiles;
    const CellRect positions = chunksOf(area).intersected(chunkBounds());
    for (int y = positions.top; y < positions.bottom; ++y) {
        for (int x = positions.left; x < positions.right; ++x) {
            std::ranges::copy_if(chunk({x, y}), std::back_inserter(tiles),
                                 [&](const StackedTile& tile) { return area.contains(tile.cell); });
        }
    }
    return tiles;
}

TileStacks::Tiles TileStacks::all() const
{
    const CellRect positions = chunkBounds();
    return tilesIn({0, 0, positions.right * chunkSize, positions.bottom * chunkSize});
}

std::vector<CellRect> TileStacks::differences(const TileStacks& other) const
{
    std::vector<CellRect> areas;
    const CellRect positions =
        m_rows.sameAs(other.m_rows) ? CellRect() : chunkBounds().united(other.chunkBounds());
    for (int y = 0; y < positions.bottom; ++y) {
        if (y < std::min(std::ssize(*m_rows), std::ssize(*other.m_rows)) &&
            (*m_rows)[y].sameAs((*other.m_rows)[y])) {
            continue;
        }
        for (int x = 0; x < positions.right; ++x) {
            const std::span<const StackedTile> ours = chunk({x, y});
            const std::span<const StackedTile> theirs = other.chunk({x, y});
            if (const CellRect area =
                    ours.data() == theirs.data() ? CellRect() : differenceOfStacks(ours, theirs);
                !area.isEmpty()) {
                areas.push_back(area);
            }
        }
    }
    return areas;
}

} // namespace tileweld
