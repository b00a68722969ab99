#pragma once

#include "tileweld/weld/merge/Chunk.h"

#include <optional>
#include <span>

namespace tileweld {

class ContentPool;

struct ChunkSlot {
    Cell position;
    bool isSolidBeyond = false; ///< Whether the chunks up to the row's next slot are solid.
    std::shared_ptr<const Chunk> chunk;
};

/// One group's welded area over the whole plane. It stores only chunks that a tile or an edge touches, so
/// the inside of a huge shape costs nothing. It never changes; an edit makes a new one that shares its rows.
class Field {
public:
    Field(const BucketGrid& grid, std::shared_ptr<const ContentPool> pool);

    /// A copy with those slots, which are sorted. One without a chunk removes its position.
    Field with(std::span<ChunkSlot> changes) const;

    const BucketGrid& grid() const { return m_grid; }
    /// Around the stored chunks.
    CellRect storedChunks() const;
    bool isEmpty() const { return m_rows.empty(); }
    std::size_t storedCount() const;

    /// The rows from `top` up to `bottom` that store a chunk.
    std::vector<int> storedRows(int top = -everyRow, int bottom = everyRow) const;
    /// The first such row from `y` on, going down for a `step` of 1 and up for -1.
    std::optional<int> storedRowFrom(int y, int step) const;
    /// The stored rows and the row below each: those whose junctions may hold anything.
    std::vector<int> rowsWithJunctions(int top = -everyRow, int bottom = everyRow) const;

    /// The stored chunks of one row, from left to right.
    std::span<const ChunkSlot> row(int y) const
    {
        // Most maps have no gaps, between rows or within one.
        const auto guess = m_rows.empty() ? 0 : static_cast<std::size_t>(y - m_rows[0].y);
        return guess < m_rows.size() && m_rows[guess].y == y ? m_rows[guess].chunks : searchRows(y);
    }
    /// Those from column `left` up to `right`.
    std::span<const ChunkSlot> row(int y, int left, int right) const;

    const Chunk& chunkAt(Cell position) const { return mainlandAt(position).withIslands(); }
    /// As it is stored, with the islands apart.
    const Chunk& mainlandAt(Cell position) const
    {
        const std::span<const ChunkSlot> stored = row(position.y);

        const auto guess = stored.empty() ? 0 : static_cast<std::size_t>(position.x - stored[0].position.x);
        if (guess < stored.size() && stored[guess].position.x == position.x) {
            return *stored[guess].chunk;
        }
        return searchRow(stored, position.x);
    }

    /// `point` is in pixels.
    bool contains(Vec2 point) const;

private:
    struct Row {
        int y;
        std::span<const ChunkSlot> chunks;
        std::shared_ptr<const std::vector<ChunkSlot>> owner;
    };
    static constexpr int everyRow = std::numeric_limits<int>::max();

    std::span<const ChunkSlot> searchRows(int y) const;
    static const Chunk& searchRow(std::span<const ChunkSlot> stored, int x);
    void setRow(int y, std::vector<ChunkSlot> stored);

    BucketGrid m_grid;
    Cell m_bias; ///< Buckets enough to make any coordinate positive, so that a plain division floors it.
    std::vector<Row> m_rows;                   ///< Sorted. None is empty.
    std::shared_ptr<const ContentPool> m_pool; ///< Keeps the parcels alive.
};

} // namespace tileweld
