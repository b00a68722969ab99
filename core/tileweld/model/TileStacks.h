#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/grid/Chunks.h"

#include <span>
#include <vector>

namespace tileweld {

/// A tile of an LDtk layer. It belongs to one cell, wherever it is drawn.
struct StackedTile {
    Cell cell;
    Cell shift; ///< Pixels from the cell's top-left corner.
    int id = 0;
    int rule = -1; ///< The uid of the one that drew it, if any.
    double alpha = 1;
    std::uint8_t flips = 0; ///< Bit 0 mirrors x, and bit 1 y.

    bool operator==(const StackedTile&) const = default;
};

/// Any number of tiles in each cell from (0, 0) on. Copies share the chunks that neither has written to.
class TileStacks {
public:
    /// Cell by cell and row by row, and in each cell from the bottom up.
    using Tiles = std::vector<StackedTile>;

    TileStacks() = default;
    /// The tiles of one cell keep their order.
    explicit TileStacks(Tiles tiles);

    std::span<const StackedTile> at(Cell cell) const;
    /// Gives the cells of `area`, which lies in one chunk, those tiles and no others.
    void replace(const CellRect& area, Tiles tiles);

    std::span<const StackedTile> chunk(Cell position) const;
    /// The positions within which chunks may have tiles.
    CellRect chunkBounds() const;

    /// Chunk by chunk.
    Tiles tilesIn(const CellRect& area) const;
    Tiles all() const;
    /// In pixels. No tile is shifted further, in any direction.
    int reach() const { return m_reach; }

    /// Rectangles, at most one per chunk, around the cells that differ.
    std::vector<CellRect> differences(const TileStacks& other) const;
    bool operator==(const TileStacks& other) const { return differences(other).empty(); }

private:
    using Row = std::vector<std::shared_ptr<const Tiles>>;

    Shared<std::vector<Shared<Row>>> m_rows;
    int m_reach = 0;
};

} // namespace tileweld
