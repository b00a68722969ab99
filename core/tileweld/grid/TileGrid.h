#pragma once

#include "tileweld/base/Shared.h"
#include "tileweld/grid/Chunks.h"

#include <array>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace tileweld {

/// The cells of a tile layer: unbounded, sparse and cheap to copy. Copies share every chunk that neither
/// has written to, which is what keeps undo small and lets differences be found without reading the cells.
class TileGrid {
public:
    /// Those of one chunk, row by row.
    using Gids = std::array<Gid, std::size_t{chunkSize} * chunkSize>;

    Gid at(Cell cell) const;
    void set(Cell cell, Gid gid) { setRow(cell, {&gid, 1}); }

    /// The cells from `first` to its right.
    void readRow(Cell first, std::span<Gid> gids) const;
    void setRow(Cell first, std::span<const Gid> gids);

    /// Null where nothing is stored. A stored chunk may be all empty.
    const Gids* chunk(Cell position) const;
    /// The positions of the stored chunks, sorted.
    std::vector<Cell> chunks() const;
    /// Calls `visit` for each cell that holds a tile, chunk by chunk.
    void forEachTile(const std::function<void(Cell, Gid)>& visit) const;

    /// The smallest rectangle around the cells that hold a tile.
    CellRect usedCells() const;
    std::int64_t tileCount() const;

    /// Rectangles, at most one per chunk, around the cells that differ. For two copies of one grid the
    /// cost follows what was written since.
    std::vector<CellRect> differences(const TileGrid& other) const;
    /// The same in two steps: the sorted chunks that may differ, and the cells that do in one of them.
    std::vector<Cell> unsharedChunks(const TileGrid& other) const;
    CellRect differenceIn(Cell position, const TileGrid& other) const;
    bool operator==(const TileGrid& other) const { return differences(other).empty(); }

private:
    static constexpr int pageShift = 3;
    static constexpr int pageSize = 1 << pageShift; ///< In chunks.
    using Page = std::array<std::shared_ptr<Gids>, std::size_t{pageSize} * pageSize>;
    static constexpr int bookShift = 3;
    static constexpr int bookSize = 1 << bookShift; ///< In pages.
    using Book = std::array<std::shared_ptr<Page>, std::size_t{bookSize} * bookSize>;

    Gids& editChunk(Cell position);

    /// Three shallow levels, so that a write after a copy duplicates little on any size of map.
    Shared<std::map<Cell, std::shared_ptr<Book>>> m_books;
};

} // namespace tileweld
